// A check may ask one route several things. A fault in all its answers is met by the first assertion, and so says
// nothing of the others.
import type { Seen } from '../model/comparison.js';
import type { OnRoute } from '../model/fault.js';
import { overlap, shapeOf } from '../support/likeness.js';
import { memo } from '../support/memo.js';
import { type Call, callsOf, isRefusal } from '../traffic/calls.js';
import { chosenIn, idsSent, requestKey } from '../traffic/sent.js';
import { on, type Traffic } from './find/routes.js';
import type { Probe, View } from './probe.js';
import { answeredBefore } from './sources.js';

/** A check may make a few requests first, and then assert on each. */
const MAX_BACK = 3;

/** True where a route gets as many requests in every run. A page's requests and a poll's are a matter of timing. */
export function isCountable(route: string, calls: Call[]): boolean {
  const isPoll = (call: Call, last?: Call) => !call.write && !!last && requestKey(last) === requestKey(call);
  return calls.every((call, i) => call.route !== route || (call.direct && !isPoll(call, calls[i - 1])));
}

function narrowed({ fault, ifCaught = [], ifMissed = [], ...probe }: Probe, nth: number): Probe[] {
  if (!('route' in fault) || fault.once) return [];
  const each = (probes: Probe[]) => probes.flatMap((next) => narrowed(next, nth));
  return [{ ...probe, fault: { ...fault, after: undefined, nth }, ifCaught: each(ifCaught), ifMissed: each(ifMissed) }];
}

/** The same probe, for each of the last requests before its assertion by itself. */
export function inOneRequest(probe: Probe, assertion: Seen, view: View): Probe[] {
  const { fault } = probe;
  const calls = callsOf(view.run.recording, view.home);
  if (!('route' in fault) || !isCountable(fault.route, calls)) return [];
  const asked = on(answeredBefore(view, assertion), fault.route).map((_, nth) => nth);
  return (asked.length > 1 ? asked : [])
    .slice(-MAX_BACK)
    .reduce<Probe[]>((earlier, nth) => narrowed(probe, nth).map((each) => orElse(each, earlier)), []);
}

const orElse = (probe: Probe, others: Probe[]): Probe => ({
  ...probe,
  ifMissed: [...(probe.ifMissed ?? []), ...others],
});

const traitsOf = memo((call: Call): Set<string> => {
  const sent = [...chosenIn([call]), ...idsSent(call)];
  return new Set([`${call.status}`, ...sent.flatMap(({ name, value }) => [name, `=${value}`, `~${shapeOf(value)}`])]);
});

/** Pairs the requests of two runs one to one, by what they send and get. Of equals, the order decides. */
function counterpartOf(old: Call, olds: Call[], news: Call[]): Call | undefined {
  const likeness = (from: Call, to: Call) => Number(from.status === to.status) + overlap(traitsOf(from), traitsOf(to));
  const pairs = olds.flatMap((from) => news.map((to) => ({ from, to, score: likeness(from, to) })));
  const taken = new Set<Call>();
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
    if (taken.has(from) || taken.has(to)) continue;
    if (from === old) return to;
    taken.add(from).add(to);
  }
  return undefined;
}

/**
 * Which request of the patched check a fault is for. Where that cannot be told, it is for all of them. Undefined for
 * a request that was meant to be refused and is no longer made, since no other refusal stands for it.
 */
export function requestOf(fault: OnRoute, route: string, traffic: Traffic): Pick<OnRoute, 'nth'> | undefined {
  const [olds, news] = [on(traffic.sealed, fault.route), on(traffic.patched, route)];
  const old = olds[fault.nth ?? -1];
  if (!old) return {};
  const now = counterpartOf(old, olds, news);
  if (!now && isRefusal(old)) return undefined;
  return { nth: now && isCountable(route, traffic.patched) ? news.indexOf(now) : undefined };
}
