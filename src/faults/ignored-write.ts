// A write that the app answers as usual and does not carry out, for a patch that looks for its result in another way.
import type { Pair } from '../model/comparison.js';
import type { OnRoute } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { hasFound } from '../model/page.js';
import { isAbsence } from '../model/predicate.js';
import type { Step } from '../model/run.js';
import { gestureOf, isNavigation, isRead, stepKey } from '../model/steps.js';
import { answerIn } from '../proxy/upstream.js';
import { distinct, same } from '../support/collections.js';
import { shapeOf } from '../support/likeness.js';
import { type Call, isHealthy, isMock, isRefusal } from '../traffic/calls.js';
import { chosenIn } from '../traffic/sent.js';
import { on, sealedRouteOf } from './find/routes.js';
import { caughtBy, type Found, type Ground, tentative } from './ground.js';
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

/** The last write before a time that the app takes, and that the original makes too. */
const writeBefore = (time: number, { traffic, routes, run }: Ground) =>
  traffic.patched.findLast(
    (call) =>
      call.write &&
      isHealthy(call) &&
      !isMock(call) &&
      sealedRouteOf(call.route, routes) &&
      run.startedAt + call.startMs < time,
  );

const ignoring = (write: Call, removes: boolean, { traffic }: Ground): IgnoredWrite => ({
  ...{ kind: 'ignored-write', route: write.route },
  ...{ earlier: on(traffic.patched, write.route).indexOf(write), removes },
});

const hasGone = (sealed: SealedAssertion, { baseline }: Ground) =>
  isAbsence(sealed) && hasFound([...baseline.steps, ...baseline.assertions], sealed.selector);

/** A new step between a write and the assertions on its result may look elsewhere, or bring that result about itself. */
function hiddenBy(step: Step, ground: Ground): Found[] {
  const { traffic, routes, run, pairing, steps } = ground;
  const write = writeBefore(step.began ?? step.at, ground);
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
  const removes = write.method === 'DELETE' || results.some(({ sealed }) => hasGone(sealed, ground));
  const caught = { about: stepKey(step), caughtAt: last.now.stack[0], without };
  return [tentative(ignoring(write, removes, ground), caught)];
}

const findsNothing = ({ subject, negated, matcher, received }: SealedAssertion) =>
  subject === 'value' &&
  (negated ? /^toContain/.test(matcher) : [[], 0, false, { $undefined: true }].some((each) => same(each, received)));

/** The check's own last read between a write and an assertion. */
const readAfter = (write: Call, until: number, { traffic, run }: Ground) =>
  traffic.patched.findLast(
    ({ direct, startMs }) => direct && startMs > write.startMs && run.startedAt + startMs <= until,
  );

/** True where a read has gained a name or a value that the patch spells out. */
function asksOtherwise(read: Call, { traffic, routes, code }: Ground): boolean {
  const before = chosenIn(on(traffic.sealed, sealedRouteOf(read.route, routes) ?? read.route));
  return chosenIn([read]).some(
    ({ name, value }) =>
      !before.some((old) => old.name === name && shapeOf(old.value) === shapeOf(value)) &&
      code.words.gained.some((word) => word.includes(name) || word.includes(value) || value.includes(word)),
  );
}

/**
 * What has been taken away is found by no selector and no search, and a wrong request is refused as a revoked one is.
 * Only leaving things as they were shows whether the patched check would notice.
 */
function leftBehind({ sealed, now, match }: Pair, index: number, ground: Ground): Found[] {
  const { baseline, traffic, code, open } = ground;
  const write = now && writeBefore(now.at, ground);
  if (!now || !write) return [];
  const isReached = baseline.faults.some(({ assertion, fault }) => assertion === index && fault.kind !== 'transport');
  const isRewritten = match !== 'same' && !isReached && hasGone(sealed, ground);
  const read = readAfter(write, now.at, ground);
  const getsNothing = !!read && open.has(index) && !code.outline && (findsNothing(now) || isRefusal(read));
  // A write that is no DELETE is known to take something away where the same read found it before.
  const foundIt = (call: Call) => call.startMs < write.startMs && isHealthy(call) && !same(call.json, read?.json);
  const removes = write.method === 'DELETE' || on(traffic.patched, read?.route ?? '').some(foundIt);
  const implied = getsNothing && removes && asksOtherwise(read, ground);
  const mayTell = getsNothing && (removes || isRefusal(read)) && traffic.originalGreen && code.files.length > 0;
  const caught = { ...caughtBy(sealed, index), implied };
  return isRewritten || implied || mayTell ? [tentative(ignoring(write, removes || isRewritten, ground), caught)] : [];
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
      [
        ...ground.steps.added
          .filter((step) => movesOn(step) || writesAnew(step, ground))
          .flatMap((step) => hiddenBy(step, ground)),
        ...ground.pairing.pairs.flatMap((pair, index) => leftBehind(pair, index, ground)),
      ],
      ({ required }) => required.id,
    ),
};
