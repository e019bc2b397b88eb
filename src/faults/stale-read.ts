// A read that shows nothing of the write before it. No near miss of its answer brings back what that write took away.
import type { Seen } from '../model/comparison.js';
import type { TransportFault } from '../model/fault.js';
import { same } from '../support/collections.js';
import { type Call, callsOf, isHealthy } from '../traffic/calls.js';
import type { WirePlace } from './find/on-wire.js';
import { on } from './find/routes.js';
import type { Ground } from './ground.js';
import { isCountable } from './one-request.js';
import type { Probe, View } from './probe.js';
import { answeredBefore } from './sources.js';

export const isStaleRead = ({ effect }: TransportFault): boolean =>
  effect.type === 'stale' && effect.skips !== undefined;

/** How many reads come before the one that is to be repeated. Undefined unless one address is read on both sides of the write. */
function skipsFor(route: string, write: Call | undefined, calls: Call[]): number | undefined {
  const reads = on(calls, route);
  const next = reads.findIndex((read) => !!write && calls.indexOf(read) > calls.indexOf(write));
  const [before, after] = [reads[next - 1], reads[next]];
  const differs = !!after && before?.url === after.url && !same(before.responseBody, after.responseBody);
  return differs && !after.write && isCountable(route, calls) ? next - 1 : undefined;
}

export const staleReads = (view: View, unreached: Seen[]): Probe[] =>
  unreached.flatMap((assertion): Probe[] => {
    const earlier = assertion.subject === 'value' ? answeredBefore(view, assertion) : [];
    const route = earlier.at(-1)?.route ?? '';
    const write = earlier.findLast((call) => call.write && isHealthy(call));
    const skips = skipsFor(route, write, callsOf(view.run.recording, view.home));
    return skips === undefined ? [] : [{ fault: { kind: 'transport', route, effect: { type: 'stale', skips } } }];
  });

/** The patched check may read more or less often, so the fault goes by the write. */
export function staleReadNow(
  sealed: TransportFault,
  now: TransportFault,
  { traffic, routes }: Ground,
): WirePlace<TransportFault> {
  const next = on(traffic.sealed, sealed.route)[Number(sealed.effect.type === 'stale' && sealed.effect.skips) + 1];
  const write = traffic.sealed
    .slice(0, next && traffic.sealed.indexOf(next))
    .findLast((call) => call.write && isHealthy(call));
  const place = write && routes.get(write.route);
  if (!write || place?.state !== 'found') return { state: 'idle' };
  const counterpart = on(traffic.patched, place.route)[on(traffic.sealed, write.route).indexOf(write)];
  const skips = skipsFor(now.route, counterpart, traffic.patched);
  return skips === undefined
    ? { state: 'idle' }
    : { state: 'found', fault: { ...now, effect: { type: 'stale', skips } } };
}
