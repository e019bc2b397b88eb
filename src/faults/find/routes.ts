import type { IntendedChange, Json } from '../../model/common.js';
import { lastKey, leavesOf } from '../../model/json.js';
import { distinct } from '../../support/collections.js';
import { alike, overlap, wordsOf } from '../../support/likeness.js';
import { type Call, isHealthy, isRefusal } from '../../traffic/calls.js';

/** Three views of the app: when the incident was sealed, and now to the original and to the patched check. */
export interface Traffic {
  sealed: Call[];
  original: Call[];
  patched: Call[];
  /** The original is green on the target, so nothing that it relies on has moved. */
  originalGreen: boolean;
}

export type RoutePlace =
  | { state: 'found'; route: string }
  /** The route works, and the patched check no longer asks it. */
  | { state: 'dropped' }
  /** The route now answers with an error, and the patched check asks it and passes. */
  | { state: 'missing' }
  /** The app itself no longer uses the route. */
  | { state: 'idle' }
  | { state: 'lost'; reason: string; move?: IntendedChange };

export const on = (calls: Call[], route: string) => calls.filter((call) => call.route === route);
export const factsIn = (json: Json | undefined): Set<string> =>
  new Set(leavesOf(json).flatMap(({ path, value }) => [lastKey(path), `=${value}`]));
const textOf = (body: Buffer | null) => wordsOf(body?.toString('utf8', 0, 20_000) ?? '');
const bodiesAlike = (a: Call, b: Call) =>
  a.json === undefined || b.json === undefined
    ? overlap(textOf(a.responseBody), textOf(b.responseBody))
    : overlap(factsIn(a.json), factsIn(b.json));

/** A page's write may answer with nothing, and is then known by what it carries. */
function sendsAlike(old: Call, now: Call): number {
  const hasBody = ({ write, direct, requestBody }: Call) => write && !direct && requestBody.length > 0;
  return hasBody(old) && hasBody(now) ? overlap(textOf(old.requestBody), textOf(now.requestBody)) : 0;
}

function routeScore(old: Call, now: Call): number {
  // GraphQL posts its reads too, and says itself which operations write.
  const isOperation = now.route.includes('#');
  return (
    alike(pathOf(old.route), pathOf(now.route)) * 2 +
    bodiesAlike(old, now) * 3 +
    sendsAlike(old, now) * 2 +
    (isOperation ? (old.write === now.write ? 1 : -1) : Number(old.method === now.method)) +
    Number(old.status === now.status) / 2
  );
}

/** True where the app refuses a route, and says in that answer to use this address. It may write `:id` or `{id}` in it. */
function isReferredTo({ route }: Call, refusals: Call[]): boolean {
  const said = refusals.map(({ responseHeaders, responseBody }) => `${responseHeaders} ${responseBody}`).join(' ');
  const segments = pathOf(route).split('/');
  return (said.match(/(\/[\w:{}.-]*[\w}])+/g) ?? []).some((path) => {
    const parts = path.split('/');
    return parts.length === segments.length && parts.every((part, i) => part === segments[i] || /^[:{]/.test(part));
  });
}

const VERSION = /\/v\d+(?:\.\d+)*(?=[/#]|$)/;

/** How the API version differs between two routes that differ in nothing else. */
function versionStep(from: string, to: string): string | undefined {
  const differs = from !== to && from.replace(VERSION, '') === to.replace(VERSION, '');
  return differs ? `${VERSION.exec(from)?.[0]} ${VERSION.exec(to)?.[0]}` : undefined;
}

/** A client has one API version. Where the target has retired it for one route, the other routes may move along. */
export function followsVersion(from: string, to: string, { sealed, original, patched }: Traffic): boolean {
  const step = versionStep(from, to);
  const isRetired = ({ route, status }: Call) =>
    [301, 308, 404, 405, 410].includes(status) && on(sealed, route).some((call) => call.status < 300);
  return (
    step !== undefined &&
    original.some((old) => isRetired(old) && patched.some((now) => versionStep(old.route, now.route) === step))
  );
}

/** The routes that only the patched check asks, and that answer as this one did: well, or with the same error. */
const successorsOf = (old: Call, { sealed, patched }: Traffic): Call[] =>
  patched.filter(
    (call) => (isHealthy(old) ? isHealthy(call) : call.status === old.status) && on(sealed, call.route).length === 0,
  );

const pathOf = (route: string) => route.replace(/^\w+ /, '');

/**
 * A check may expect "not found" below a route. Once that route has moved, every address there is not found, so the
 * answer no longer says what it did.
 */
function retiredAbove(old: Call, places: Map<string, RoutePlace>, { original }: Traffic): string | undefined {
  const folder = pathOf(old.route).replace(/[^/]*\/?$/, '');
  const hasMoved = (route: string, place: RoutePlace) =>
    place.state === 'found' &&
    !`${pathOf(place.route)}/`.startsWith(folder) &&
    on(original, route).some(({ status }) => status === old.status);
  return [...places].find(([route, place]) => `${pathOf(route)}/`.startsWith(folder) && hasMoved(route, place))?.[0];
}

/** True where a route gives the original such an answer on the target. */
function stillGives(route: string, answer: Call, { original, originalGreen }: Traffic): boolean {
  const isSame = (call: Call) =>
    (!answer.responseBody?.length && !call.responseBody?.length) || bodiesAlike(answer, call) > 0.3;
  return on(original, route).some((call) => worksLike(answer, call) && (originalGreen || isSame(call)));
}

const worksLike = (old: Call, call: Call) =>
  (isHealthy(call) || call.status === old.status) && call.status < 300 === old.status < 300;

/** What a move takes out of a route, and what it puts in. */
function editsIn(from: string, to: string): string[] {
  const [before = [], after = []] = [from, to].map((route) => route.split(/[ /]/));
  const only = (some: string[], others: string[]) => some.filter((part) => !others.includes(part));
  return [...only(before, after).map((part) => `-${part}`), ...only(after, before).map((part) => `+${part}`)];
}

/**
 * An address that the app has given up is refused just as one that the check expects to be refused. So only other
 * routes that have moved in the same way show that such a one has. This gives the moves that none shows.
 */
function unshownMoves(gone: Call[], places: Map<string, RoutePlace>, traffic: Traffic): IntendedChange[] {
  const moves = [...places].flatMap(([from, place]) => (place.state === 'found' ? { from, to: place.route } : []));
  const isInDoubt = ({ from, to }: IntendedChange) =>
    on(gone, from).some(
      (old) => !isHealthy(old) && [old, ...on(traffic.patched, to)].some((answer) => stillGives(from, answer, traffic)),
    );
  const shown = new Set(moves.filter((move) => !isInDoubt(move)).flatMap(({ from, to }) => editsIn(from, to)));
  return moves.filter((move) => isInDoubt(move) && !editsIn(move.from, move.to).every((edit) => shown.has(edit)));
}

/** True where both versions get another refusal than the sealed one, from a route that is still there. */
const isRefusedOtherwise = (old: Call, { original, patched }: Traffic) =>
  isRefusal(old) &&
  on(patched, old.route).some(
    (call) =>
      isRefusal(call) &&
      ![404, 405, 410].includes(call.status) &&
      on(original, old.route).some(({ status }) => status === call.status),
  );

/** What became of a sealed route, where that can be said without looking for a new route like it. */
function fateOf(old: Call, traffic: Traffic): RoutePlace | undefined {
  const { original, patched, originalGreen } = traffic;
  const kept = [
    ...on(patched, old.route),
    ...patched.filter(({ route }) => followsVersion(old.route, route, traffic)),
  ].find((call) => worksLike(old, call));
  if (kept) return { state: 'found', route: kept.route };
  if (isRefusedOtherwise(old, traffic)) return { state: 'found', route: old.route };
  const mayHaveMoved = !isHealthy(old) && !originalGreen && successorsOf(old, traffic).length > 0;
  if (!mayHaveMoved && stillGives(old.route, old, traffic)) return { state: 'dropped' };
  const failure = on(original, old.route).find(({ status }) => status >= 500);
  return failure && !originalGreen && on(patched, old.route).length === 0
    ? { state: 'lost', reason: `${old.route} answers ${failure.status}, so it is failing and has not moved` }
    : undefined;
}

/** Finds each sealed route on the target. Routes that are gone are paired one to one with routes that are new. */
export function findRoutes(traffic: Traffic, moves: IntendedChange[] = []): Map<string, RoutePlace> {
  const { sealed, original, patched, originalGreen } = traffic;
  const places = new Map<string, RoutePlace>();
  const gone: Call[] = [];
  for (const old of distinct(sealed.filter(({ status }) => status > 0).toReversed(), ({ route }) => route)) {
    const said = moves.find(({ from, to }) => from === old.route && on(patched, to).length > 0);
    const fate: RoutePlace | undefined = said ? { state: 'found', route: said.to } : fateOf(old, traffic);
    if (fate) places.set(old.route, fate);
    else gone.push(old);
  }
  const claimed = new Set([...places.values()].flatMap((place) => (place.state === 'found' ? place.route : [])));
  const fresh = (old: Call) =>
    distinct(successorsOf(old, traffic).toReversed(), ({ route }) => route).filter(({ route }) => !claimed.has(route));
  const refusalsOf = ({ route }: Call) => on(original, route).filter((call) => isRefusal(call) && call.json);
  const scoreOf = (old: Call, now: Call) => routeScore(old, now) + Number(isReferredTo(now, refusalsOf(old))) * 2;
  const pairs = gone
    .flatMap((old) => fresh(old).map((now) => ({ old, now, score: scoreOf(old, now) })))
    .sort((a, b) => b.score - a.score);
  // The original's pages may still ask a route at its new address. No route that is less like it can then be it.
  const leftOut = original.filter((call) => isHealthy(call) && on([...sealed, ...patched], call.route).length === 0);
  for (const { old, now, score } of pairs) {
    if (!old.direct && leftOut.some((call) => !call.direct && routeScore(old, call) > score)) continue;
    if (score < 2 || places.has(old.route) || claimed.has(now.route)) continue;
    // Where the old route says where it went, that is the only place that it can have gone.
    const moved = on(original, old.route).find(({ status }) => status === 301 || status === 308);
    if (
      moved &&
      now.route !== original[original.indexOf(moved) + 1]?.route &&
      original.indexOf(moved) + 1 < original.length
    )
      continue;
    claimed.add(now.route);
    places.set(old.route, { state: 'found', route: now.route });
  }
  for (const move of unshownMoves(gone, places, traffic)) {
    const reason = `${move.from} is still refused, and no other route has moved as it would have to ${move.to}`;
    places.set(move.from, { state: 'lost', reason, move });
  }
  for (const old of gone.filter(({ route }) => !places.has(route))) {
    const reason = `the patched check does not ask ${old.route}, and no new route looks like it`;
    const unclaimed = pairs.find((pair) => pair.old === old && !claimed.has(pair.now.route))?.now;
    const move = unclaimed && { from: old.route, to: unclaimed.route };
    const tolerated = isHealthy(old) && on(patched, old.route).some(({ status }) => status >= 400);
    places.set(
      old.route,
      originalGreen ? { state: 'idle' } : tolerated ? { state: 'missing' } : { state: 'lost', reason, move },
    );
  }
  for (const old of sealed.filter(({ status, route }) => status === 404 && on(patched, route).length > 0)) {
    const above = old.direct && retiredAbove(old, places, traffic);
    if (above)
      places.set(old.route, { state: 'lost', reason: `${above} has moved, so nothing there is found any more` });
  }
  return places;
}

/** The sealed route that has become this one. */
export const sealedRouteOf = (route: string, places: Map<string, RoutePlace>): string | undefined =>
  [...places].find(([, place]) => place.state === 'found' && place.route === route)?.[0];
