import type { WireFault } from '../model/fault.js';
import { distinct, same } from '../support/collections.js';
import { callsOf, isHealthy } from '../traffic/calls.js';
import { isStream } from '../traffic/route.js';
import type { View } from './ladder.js';
import type { Probe } from './probe.js';

const MAX_ROUTES = 16;

/** Each route failing: on its first attempt, which a retry would hide, or else on every attempt. */
export function aimAtRoutes({ run, home }: View): Probe[] {
  const calls = callsOf(run.recording, home).filter((call) => isHealthy(call) && !isStream(call));
  return distinct(calls.toReversed(), ({ route }) => route)
    .slice(0, MAX_ROUTES)
    .toReversed()
    .flatMap(({ route, direct }): Probe[] => {
      const failing = (keepBody: boolean, once: boolean, ifMissed?: Probe): Probe => ({
        fault: {
          kind: 'transport',
          route,
          effect: { type: 'status', status: 500, keepBody },
          ...(once ? { once } : {}),
        },
        ifMissed: ifMissed && [ifMissed],
      });
      const plain = failing(false, true, failing(false, false));
      const polls = calls.filter((call) => call.route === route && !call.write);
      const between = polls[0] ? calls.slice(calls.indexOf(polls[0])) : [];
      const advances =
        polls.length > 1 &&
        polls.every(({ url }) => url === polls[0]?.url) &&
        !between.some(({ write }) => write) &&
        !same(polls[0]?.json, polls.at(-1)?.json);
      const stale: Probe[] = advances ? [{ fault: { kind: 'transport', route, effect: { type: 'stale' } } }] : [];
      if (!direct) return [plain, ...stale];
      const dropped: WireFault = { kind: 'transport', route, effect: { type: 'drop' }, once: true };
      return [failing(true, true, plain), { fault: dropped }, ...stale];
    });
}
