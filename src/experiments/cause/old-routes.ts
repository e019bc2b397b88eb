import { findRoutes, followsVersion, on, type Traffic } from '../../faults/find/routes.js';
import type { Exchange } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { type Call, callsOf } from '../../traffic/calls.js';
import { isId } from '../../traffic/route.js';
import type { HealthyCheck } from '../runs/healthy-check.js';

/** True where the check names the address itself. Where a link, a form or a frame leads is the app's choice. */
const isChosen = (call: Call, { steps }: Run) =>
  call.direct ||
  steps.some(({ call: method, detail = '' }) => {
    const [path = ''] = detail.split(/[?#]/);
    return method === 'Frame.goto' && path.length > 1 && call.url.split('?')[0]?.endsWith(path.replace(/^\.+/, ''));
  });
const segmentsOf = ({ url }: Exchange) => new URL(url).pathname.split('/');

/** The path of another request, with the ids that this one has. */
export function withIdsOf(request: Exchange, other: Exchange): string {
  const ids = segmentsOf(request).filter(isId);
  return segmentsOf(other)
    .map((segment) => (isId(segment) ? (ids.shift() ?? segment) : segment))
    .join('/');
}

/** A read is asked once, as the patched check. A write needs the check's own data and clean-up, so it takes a run. */
async function ask(patched: HealthyCheck, old: Call, now: Call): Promise<Call[]> {
  const { home } = patched.runner.network;
  const to = (request: Exchange) => ({
    method: old.method,
    url: home + withIdsOf(request, old) + new URL(old.url).search,
  });
  if (old.method === 'GET')
    return callsOf(await patched.runner.ask({ ...old, ...to(now), requestHeaders: now.requestHeaders }), home);
  // The operations of a GraphQL endpoint share one address.
  if (!now.direct || old.route.includes('#')) return [];
  const title = `With ${now.route} first offered to ${old.route}, which the original uses`;
  const label = { purpose: 'control', title, expected: 'any' } as const;
  const run = await patched.play({ detour: { route: now.route, to } }, label, true);
  return on(callsOf(run.recording, home), old.route);
}

/**
 * An original that fails early never reaches its later routes, so it cannot show whether those have moved too.
 * Where the patched check uses a new route in place of one of them, this gives what the old one answers.
 */
export async function askOldRoutes(patched: HealthyCheck, traffic: Traffic): Promise<Call[]> {
  const asked: Call[] = [];
  for (const [route, place] of traffic.originalGreen ? [] : findRoutes(traffic)) {
    if (place.state !== 'found' || place.route === route || on(traffic.original, route).length > 0) continue;
    if (followsVersion(route, place.route, { ...traffic, original: [...traffic.original, ...asked] })) continue;
    const [old, now] = [on(traffic.sealed, route).at(-1), on(traffic.patched, place.route).at(-1)];
    if (old && now && isChosen(now, patched.healthy)) asked.push(...(await ask(patched, old, now)));
  }
  return asked;
}
