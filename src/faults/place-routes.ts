import { type Call, distinct, isHealthy } from '../oracle/traffic.js';
import { lastKey, leavesOf } from './json.js';
import { alike, overlap, wordsOf } from './likeness.js';

/** Three views of the app: when the incident was sealed, and now to the original and to the patched check. */
export interface Traffic {
  sealed: Call[];
  original: Call[];
  patched: Call[];
  /** The original is green on the target, so nothing that it relies on has moved. */
  originalGreen: boolean;
}

export type RoutePlace =
  | { state: 'placed'; route: string }
  /** The route works, and the patched check no longer asks it. */
  | { state: 'dropped' }
  /** The route now answers with an error, and the patched check asks it and passes. */
  | { state: 'missing' }
  /** The app itself no longer uses the route. */
  | { state: 'moot' }
  | { state: 'lost'; reason: string };

export const on = (calls: Call[], route: string) => calls.filter((call) => call.route === route);
export const factsOf = (call: Call) =>
  new Set(leavesOf(call.json).flatMap(({ path, value }) => [lastKey(path), `=${value}`]));
const textOf = (call: Call) => wordsOf(call.responseBody?.toString('utf8', 0, 20_000) ?? '');
const bodiesAlike = (a: Call, b: Call) =>
  a.json === undefined || b.json === undefined ? overlap(textOf(a), textOf(b)) : overlap(factsOf(a), factsOf(b));

function routeScore(old: Call, now: Call): number {
  const path = (call: Call) => call.route.replace(/^\w+ /, '');
  return (
    alike(path(old), path(now)) * 2 +
    bodiesAlike(old, now) * 3 +
    Number(old.method === now.method) +
    Number(old.status === now.status) / 2
  );
}

/** Finds each sealed route on the target. Routes that are gone are paired one to one with routes that are new. */
export function placeRoutes({ sealed, original, patched, originalGreen }: Traffic): Map<string, RoutePlace> {
  const places = new Map<string, RoutePlace>();
  const gone: Call[] = [];
  for (const old of distinct(sealed.filter(({ status }) => status > 0).toReversed(), ({ route }) => route)) {
    const works = (call: Call) =>
      (isHealthy(call) || call.status === old.status) && call.status < 300 === old.status < 300;
    const stillThere = on(original, old.route).some(
      (call) => works(call) && (originalGreen || bodiesAlike(old, call) > 0.3),
    );
    if (on(patched, old.route).some(works)) places.set(old.route, { state: 'placed', route: old.route });
    else if (stillThere) places.set(old.route, { state: 'dropped' });
    else gone.push(old);
  }
  const fresh = distinct(
    patched.filter((call) => isHealthy(call) && on(sealed, call.route).length === 0).toReversed(),
    ({ route }) => route,
  );
  const pairs = gone
    .flatMap((old) => fresh.map((now) => ({ old, now, score: routeScore(old, now) })))
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Call>();
  for (const { old, now, score } of pairs) {
    if (score < 2 || taken.has(old) || taken.has(now)) continue;
    // Where the old route says where it went, that is the only place that it can have gone.
    const moved = on(original, old.route).find(({ status }) => status === 301 || status === 308);
    if (
      moved &&
      now.route !== original[original.indexOf(moved) + 1]?.route &&
      original.indexOf(moved) + 1 < original.length
    )
      continue;
    taken.add(old).add(now);
    places.set(old.route, { state: 'placed', route: now.route });
  }
  for (const old of gone.filter((each) => !taken.has(each))) {
    const reason = `the patched check does not ask ${old.route}, and no new route looks like it`;
    const tolerated = isHealthy(old) && on(patched, old.route).some(({ status }) => status >= 400);
    places.set(
      old.route,
      originalGreen ? { state: 'moot' } : tolerated ? { state: 'missing' } : { state: 'lost', reason },
    );
  }
  return places;
}
