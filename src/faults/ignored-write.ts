// A write that the app answers as usual and does not carry out, for a patch that takes new steps before it looks.
import type { OnRoute } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { hasFound } from '../model/page.js';
import { isAbsence } from '../model/predicate.js';
import type { Step } from '../model/run.js';
import { gestureOf, isNavigation, isRead, stepKey } from '../model/steps.js';
import { answerIn } from '../proxy/upstream.js';
import { distinct } from '../support/collections.js';
import { isMock } from '../traffic/calls.js';
import { on, sealedRouteOf } from './find/routes.js';
import { type Found, type Ground, tentative } from './ground.js';
import type { FaultKind } from './kind.js';

export interface IgnoredWrite extends OnRoute {
  kind: 'ignored-write';
  /** How many requests to its route come before it. */
  earlier: number;
  /** It takes something away, which must not stay on the target once the run is over. */
  removes: boolean;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    'ignored-write': IgnoredWrite;
  }
}

/** A new step between a write and the assertions on its result may look elsewhere, or bring that result about itself. */
function hiddenBy(step: Step, { baseline, traffic, routes, run, pairing, steps }: Ground): Found[] {
  const write = traffic.patched.findLast(
    (call) =>
      call.write &&
      !isMock(call) &&
      sealedRouteOf(call.route, routes) &&
      run.startedAt + call.startMs < (step.began ?? step.at),
  );
  if (!write) return [];
  const was = sealedRouteOf(write.route, routes);
  const next = traffic.patched
    .slice(traffic.patched.indexOf(write) + 1)
    .find((call) => call.write && sealedRouteOf(call.route, routes));
  const isResult = ({ after, subject }: SealedAssertion, at: number) =>
    after === was || (subject === 'value' && !movesOn(step) && (!next || at < run.startedAt + next.startMs));
  const results = pairing.pairs.filter(
    ({ sealed, now }) => now && now.test === step.test && step.at <= now.at && isResult(sealed, now.at),
  );
  const last = results.at(-1);
  if (!last?.now) return [];
  const until = last.now.at;
  const without = steps.added
    .filter((each) => each.at >= step.at && each.at <= until && (each === step || movesOn(each) || isRead(each)))
    .map(({ call, stack }) => ({ call, stack }));
  const earlier = on(traffic.patched, write.route).indexOf(write);
  const uses = [...baseline.steps, ...baseline.assertions];
  const removes =
    write.method === 'DELETE' || results.some(({ sealed }) => isAbsence(sealed) && hasFound(uses, sealed.selector));
  const caught = { about: stepKey(step), caughtAt: last.now.stack[0], without };
  return [tentative({ kind: 'ignored-write', route: write.route, earlier, removes }, caught)];
}

const movesOn = (step: Step) => isNavigation(step) || !!gestureOf(step);

/** True for a request of the check's own that writes to a route which the original left alone. */
const writesAnew = ({ call, began, at }: Step, { traffic, routes, run }: Ground) =>
  call.startsWith('APIRequestContext') &&
  traffic.patched.some(({ direct, write, route, startMs }) => {
    const sentAt = run.startedAt + startMs;
    return direct && write && !sealedRouteOf(route, routes) && sentAt >= (began ?? at) && sentAt <= at;
  });

export const ignoredWrite: FaultKind<IgnoredWrite> = {
  kind: 'ignored-write',
  needsTarget: true,
  describe: ({ route }) => `${route} answered as usual and not carried out`,

  change({ earlier }) {
    let asked = 0;
    return async (_real, { usual }) => {
      const exchange = asked++ === earlier ? usual[earlier] : undefined;
      return exchange && answerIn(exchange);
    };
  },

  afterwards: ({ route, earlier, removes }, calls) => (removes ? on(calls, route)[earlier] : undefined),

  propose: (ground) =>
    distinct(
      ground.steps.added
        .filter((step) => movesOn(step) || writesAnew(step, ground))
        .flatMap((step) => hiddenBy(step, ground)),
      ({ required }) => required.id,
    ),
};
