// A route that answers for a while and then refuses, and whose limit has moved by one.
import type { OnRoute } from '../model/fault.js';
import type { Exchange } from '../model/recording.js';
import { answerIn } from '../proxy/upstream.js';
import { groupBy } from '../support/collections.js';
import { callsOf, isHealthy } from '../traffic/calls.js';
import { onItsRoute } from './find/on-wire.js';
import { on } from './find/routes.js';
import type { FaultKind } from './kind.js';

const MOVES = ['later', 'sooner'] as const;

export interface LimitFault extends OnRoute {
  kind: 'limit';
  comes: (typeof MOVES)[number];
}

declare module '../model/fault.js' {
  interface FaultKinds {
    limit: LimitFault;
  }
}

const sentBy = ({ url, requestHeaders, requestBody }: Exchange) =>
  JSON.stringify([url, requestHeaders, String(requestBody)]);

/** The position of the first request that is refused, although the very same one has just succeeded twice. */
export const limitIn = (calls: Exchange[]): number =>
  calls.findIndex(
    (call, i) =>
      i >= 2 &&
      call.status >= 400 &&
      call.status < 500 &&
      calls.slice(i - 2, i).every((each) => isHealthy(each) && sentBy(each) === sentBy(call)),
  );

export const limit: FaultKind<LimitFault> = {
  kind: 'limit',
  describe: ({ route, comes }) => `${route} refusing one request ${comes} than it does`,

  aim({ run, home, routes }) {
    const own = callsOf(run.recording, home).filter(({ direct }) => direct && routes);
    return [...groupBy(own, ({ route }) => route)]
      .filter(([, calls]) => limitIn(calls) >= 0)
      .flatMap(([route]) => MOVES.map((comes) => ({ fault: { kind: 'limit' as const, route, comes } })));
  },

  change({ comes }) {
    let asked = 0;
    return async (real, { usual }) => {
      const [position, refusal] = [asked++, limitIn(usual)];
      const [faulty, other] = comes === 'later' ? [refusal, refusal - 1] : [refusal - 1, refusal];
      const standIn = position === faulty ? usual[other] : undefined;
      await real();
      return standIn && answerIn(standIn);
    };
  },

  relocate(required, fault, ground) {
    const place = onItsRoute(fault, ground);
    const isGone = place.state === 'found' && limitIn(on(ground.traffic.patched, place.fault.route)) < 0;
    return isGone ? { required, state: 'idle' } : { required, ...place };
  },
};
