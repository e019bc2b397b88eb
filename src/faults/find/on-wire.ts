// Finding a fault in a response again: its route first, and then its place in the answers.
import type { IntendedChange, Json } from '../../model/common.js';
import type { Fault, JsonPath, OnRoute, RequiredFault } from '../../model/fault.js';
import { same } from '../../support/collections.js';
import { type Call, isTurnedDown } from '../../traffic/calls.js';
import { headerOf } from '../../traffic/route.js';
import { isNotReady } from '../../traffic/waiting.js';
import type { Ground, Relocated } from '../ground.js';
import { requestOf } from '../one-request.js';
import { madeUpAddress } from './carried.js';
import { doubtSelection } from './graphql.js';
import { on, type Traffic } from './routes.js';

export type WirePlace<F> =
  /** `path` is where it stood in JSON, and where it stands. */
  | { state: 'found'; fault: F; changed?: { from: Json; to: Json }; path?: [JsonPath, JsonPath] }
  | { state: 'dropped' | 'missing' | 'idle'; instead?: string }
  | { state: 'lost'; reason: string; move?: IntendedChange };

/** Looks for a fault's subject in the target's answers on one route, given the sealed answers. */
type Search<F> = (fault: F, sealed: Call[], now: Call[]) => WirePlace<F>;

const answered = (calls: Call[], route: string) => on(calls, route).filter(({ status }) => status > 0);

/**
 * A write that the app now turns down without what a read gives, such as a version, where the original made that read
 * only after it. The fault is still meant for the read that comes after.
 */
function writeThatNeedsRead(was: string, route: string, { sealed, original, patched }: Traffic): string | undefined {
  const first = (calls: Call[], its: string) => calls.findIndex((call) => call.route === its);
  return sealed
    .slice(0, Math.max(first(sealed, was), 0))
    .findLast(
      (write) =>
        write.write &&
        on(original, write.route).some(isTurnedDown) &&
        first(patched, route) < first(patched, write.route) &&
        patched.findLastIndex((call) => call.route === route) > first(patched, write.route),
    )?.route;
}

/** The same fault, on what its route has become. */
export function onItsRoute<F extends OnRoute>(fault: F, { routes, traffic, pending }: Ground): WirePlace<F> {
  const place = routes.get(fault.route) ?? { state: 'found', route: fault.route };
  if (place.state !== 'found') return place;
  const { route } = place;
  const anchor = fault.after ? routes.get(fault.after) : undefined;
  const polls = pending && on(traffic.patched, route).some(({ write }) => !write);
  const after = anchor?.state === 'found' ? anchor.route : writeThatNeedsRead(fault.route, route, traffic);
  const address = madeUpAddress([traffic.sealed, fault], [traffic.patched, { route, after }]);
  if (address) return { state: 'dropped', instead: address };
  const request = requestOf(fault, route, traffic);
  if (!request) return { state: 'lost', reason: 'the patched check no longer makes that request' };
  return { state: 'found', fault: { ...fault, ...request, route, after, once: polls ? undefined : fault.once } };
}

/** The reads between the last use of a route and the next write. */
function readsAfter(calls: Call[], route: string): Call[] {
  const later = calls.slice(calls.findLastIndex((call) => call.route === route) + 1);
  const end = later.findIndex(({ write }) => write);
  return end < 0 ? later : later.slice(0, end);
}

/**
 * A value that has left its response may now take a request of its own, as the result of a job does: one to a route
 * that is new, or a new read right after the request that used to answer with it.
 */
function newRequests(sealedRoute: string, route: string, { traffic, routes }: Ground): Call[] {
  const routesOf = (calls: Call[]) =>
    new Set(
      calls.flatMap((call) => {
        const place = routes.get(call.route);
        return [call.route, ...(place?.state === 'found' ? [place.route] : [])];
      }),
    );
  const [known, followed] = [routesOf(traffic.sealed), routesOf(readsAfter(traffic.sealed, sealedRoute))];
  return [
    ...readsAfter(traffic.patched, route).filter((call) => known.has(call.route) && !followed.has(call.route)),
    ...traffic.patched.filter((call) => !known.has(call.route)),
  ];
}

/** True where a read of the check's own has lost something, and gained no header or other status that leads to it. */
function isOnlyPoorer(route: string, sealed: Call[], { traffic }: Ground): boolean {
  const marks = (calls: Call[]) =>
    calls.flatMap(({ status, responseHeaders }) =>
      [status, !!headerOf(responseHeaders, 'link'), !!headerOf(responseHeaders, 'location')].join(),
    );
  const now = on(traffic.patched, route);
  return now.every(({ direct, write }) => direct && !write) && marks(now).every((each) => marks(sealed).includes(each));
}

export function onWire<F extends Fault & OnRoute>(
  required: RequiredFault,
  fault: F,
  ground: Ground,
  search: Search<F>,
): Relocated {
  const { traffic, pending } = ground;
  const routed = onItsRoute(fault, ground);
  if (routed.state !== 'found') return { required, ...routed };
  const aimed = routed.fault;
  const sealed = on(traffic.sealed, fault.route);
  const here = search(aimed, sealed, answered(traffic.patched, aimed.route));
  const hasLeft = here.state !== 'found' || (pending && here.changed && isNotReady(here.changed.to));
  const others = hasLeft && !traffic.originalGreen ? newRequests(fault.route, aimed.route, ground) : [];
  const place =
    [...new Set(others.map(({ route }) => route))]
      .toReversed()
      .map((route) => search({ ...aimed, route, nth: undefined }, sealed, answered(others, route)))
      .find((each) => each.state === 'found' && !each.changed) ?? here;
  if (place.state !== 'found') return { required, ...place };
  const move = { from: fault.route, to: place.fault.route };
  if (
    here.state === 'missing' &&
    isOnlyPoorer(aimed.route, sealed, ground) &&
    !ground.moves.some((each) => same(each, move))
  )
    return {
      required,
      state: 'lost',
      move,
      reason: `${aimed.route} has lost it, and nothing there points to ${move.to}`,
    };
  const { path, ...found } = place;
  const doubt = path && doubtSelection([fault.route, found.fault.route], path, traffic, ground.moves);
  return { required, ...(doubt ?? found) };
}
