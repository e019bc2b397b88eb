import type { Files } from '../model/common.js';
import type { Seen } from '../model/comparison.js';
import type { RequiredFault } from '../model/fault.js';
import { type Baseline, expectsMadeValue, type SealedAssertion } from '../model/incident.js';
import { leavesOf } from '../model/json.js';
import { predicateKey, quotedIn, siteKey } from '../model/predicate.js';
import { type Assertion, assertionThatFailed, type Run } from '../model/run.js';
import { actionKey, gestureOf, stepKey } from '../model/steps.js';
import { groupBy, same } from '../support/collections.js';
import { shapeOf } from '../support/likeness.js';
import { memo } from '../support/memo.js';
import { callsBefore, fieldsSent } from '../traffic/calls.js';
import { onceEach, turnOf } from './repeats.js';

const bySite = memo((run: { assertions: Assertion[] }) => groupBy(run.assertions, siteKey));
type Asked = Pick<Assertion, 'args' | 'selector'>;
const askOf = ({ args, selector }: Asked) => JSON.stringify([args, selector]);
/** What some uses of an assertion ask, both with their selectors and without. */
const asksIn = memo((uses: Assertion[]) => new Set(uses.flatMap((each) => [askOf(each), askOf({ args: each.args })])));

function phaseOf(run: Run, assertion: Assertion, home: string): Pick<Seen, 'after' | 'turn'> {
  const onPage = assertion.subject === 'locator' || assertion.subject === 'page';
  const last = callsBefore(run, assertion.at, home).findLast((call) => call.write || (call.direct && !onPage));
  return { after: last?.route, turn: turnOf(assertion, onPage ? undefined : last, run, home) };
}

function actionBefore(run: Run, { at, subject }: Pick<Assertion, 'at' | 'subject'>): string | undefined {
  const step =
    subject === 'locator' || subject === 'page'
      ? run.steps.findLast((each) => each.at <= at && actionKey(each))
      : undefined;
  return step && actionKey(step);
}

const pausesIn = memo((run: Run) => run.steps.filter(({ pausedMs }) => pausedMs));

function pauseBefore(run: Run, { at, test }: Pick<Assertion, 'at' | 'test'>): number | undefined {
  const pause = pausesIn(run).findLast((step) => step.test === test && step.at <= at);
  const last = pause && run.assertions.findLast((each) => each.test === test && each.at < pause.at);
  const hasActed = last && run.steps.some((step) => step.at > last.at && step.at <= at && actionKey(step));
  return last && !hasActed ? pause.pausedMs : undefined;
}

const expectedValues = ({ args, selector }: Asked): string[] => [
  ...leavesOf(args).flatMap(({ path, value }) =>
    value === null || path.at(-1) === 'flags' || typeof value === 'boolean' ? [] : [String(value)],
  ),
  ...quotedIn(selector),
];

function isEcho(run: Run, assertion: Assertion, home: string): boolean {
  const typed = run.steps
    .filter((step) => step.at <= assertion.at && /fill|type|press/i.test(step.call))
    .map((step) => step.detail ?? '');
  const sent = callsBefore(run, assertion.at, home).flatMap((call) => fieldsSent(call).map(([, value]) => value));
  const own = [...typed, ...sent];
  const expected = expectedValues(assertion.args.length > 0 ? { ...assertion, selector: undefined } : assertion);
  return expected.some((value) => own.some((each) => each === value || (each.length >= 6 && value.includes(each))));
}

/** What a run asserted with success. A retry block only wraps assertions, so it is left out. */
export function everyAssertionOf(run: Run, home: string): Seen[] {
  return run.assertions
    .filter((assertion) => assertion.passed && assertion.subject !== 'block')
    .map(
      ({ passed: _passed, ...assertion }): Seen => ({
        ...assertion,
        ...phaseOf(run, { ...assertion, passed: true }, home),
        afterAction: actionBefore(run, assertion),
        pausedMs: pauseBefore(run, assertion),
        echo: isEcho(run, { ...assertion, passed: true }, home) || undefined,
      }),
    );
}

export const assertionsOf = (run: Run, home: string): Seen[] => onceEach(everyAssertionOf(run, home));

/** A date, a time stamp or an id that the sources do not spell out was made by the run or by the server. */
const looksMade = (value: string, sources: Files): boolean =>
  /\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{2,4}|\b20\d\d\b|\d{9}|[a-z]\w*\d\w*\d\w{4}|[0-9a-f]{8}-/i.test(value) &&
  ![...sources.values()].some((content) => content.includes(value));

/** Marks the assertions whose expected value is not a constant, judging by other runs of the same code. */
export function markVolatile<T extends SealedAssertion>(assertions: T[], others: Run[], sources: Files): T[] {
  const uses = groupBy(assertions, siteKey);
  return assertions.map((assertion) => {
    const varies = (asked: Asked) =>
      expectedValues(asked).some((value) => looksMade(value, sources)) ||
      others.some((other) => {
        const again = bySite(other).get(siteKey(assertion)) ?? [];
        const failedFirst = other.outcome !== 'green' && again.length < (uses.get(siteKey(assertion))?.length ?? 0);
        return again.length > 0 && !failedFirst && !asksIn(again).has(askOf(asked));
      });
    if (!varies(assertion)) return assertion;
    const { args } = assertion;
    const constant = args.length > 0 && !expectsMadeValue(assertion) && !varies({ args });
    return { ...assertion, volatile: true, constant: constant || undefined };
  });
}

/** The assertions that every healthy run makes. One that a run may not reach is one that no patch can be held to. */
export function steadyAssertions([run, ...others]: [Run, ...Run[]], home: string, sources: Files): Seen[] {
  const always = assertionsOf(run, home).filter((each) => others.every((other) => bySite(other).has(siteKey(each))));
  return markVolatile(always, others, sources);
}

/** The index of the assertion that failed a run, among those of a healthy run of the same code. */
export function failedAssertion(run: Run, assertions: SealedAssertion[], likely?: number): number | undefined {
  const failed = assertionThatFailed(run);
  if (!failed) return undefined;
  const [site, predicate] = [siteKey(failed), predicateKey(failed)];
  const isAsked = (each: SealedAssertion) => each.selector === failed.selector && predicateKey(each) === predicate;
  const rank = (each: SealedAssertion, i: number) =>
    Number(siteKey(each) === site) * 8 +
    Number(isAsked(each)) * 4 +
    Number(i === likely) * 2 +
    Number(each.test === failed.test);
  const ranks = assertions.map(rank);
  const best = ranks.reduce((a, b) => Math.max(a, b), 0);
  return best >= 4 ? ranks.indexOf(best) : undefined;
}

/** The tests in which a failure may have been, where only its assertion or its line is known. */
export function testsThatFail(
  { assertions, steps }: Pick<Baseline, 'assertions' | 'steps'>,
  { assertion, caughtAt }: Pick<RequiredFault, 'assertion' | 'caughtAt'>,
): string[] {
  const own = assertions[assertion ?? -1];
  if (own) return [own.test];
  // An error may be thrown on the line of an assertion, as its subject is worked out.
  return [...steps, ...assertions].flatMap(({ stack, test }) =>
    stack.some((frame) => same(frame, caughtAt)) ? (test ?? []) : [],
  );
}

/** What a healthy run shows of a check, without what would differ between two sealings of the same evidence. */
export function baselineOf(run: Run, assertions: Seen[], faults: RequiredFault[]): Omit<Baseline, 'accounts'> {
  const used = [...new Set([...assertions, ...run.steps].flatMap(({ sighting }) => sighting?.snapshot ?? []))].sort(
    (a, b) => a - b,
  );
  const renumber = <T extends Pick<Seen, 'sighting'>>(item: T): T =>
    item.sighting ? { ...item, sighting: { ...item.sighting, snapshot: used.indexOf(item.sighting.snapshot) } } : item;
  const measured = (each: SealedAssertion) => each.volatile || /^toBe(Less|Greater)Than/.test(each.matcher);
  const rounds = groupBy(run.steps, (step) =>
    JSON.stringify([stepKey(step), step.test, step.stack, step.movedMs, step.traits]),
  );
  return {
    tests: run.tests,
    ...(run.made?.length ? { made: run.made } : {}),
    assertions: assertions.map(({ at: _at, turn: _turn, ...each }) =>
      renumber(
        measured(each)
          ? { ...each, received: undefined, args: expectsMadeValue(each) ? each.args.map(blank) : each.args }
          : each,
      ),
    ),
    steps: [...rounds.values()].flatMap((all) =>
      all
        .slice(0, 1)
        .map(({ began: _began, at: _at, ...step }) =>
          renumber({ ...step, ...(gestureOf(step) && all.length > 1 && { times: all.length }) }),
        ),
    ),
    faults: faults.map(renumber),
    snapshots: used.flatMap((index) => run.snapshots[index] ?? []),
  };
}

const blank = (value: Assertion['args'][number]): Assertion['args'][number] =>
  typeof value === 'string' ? shapeOf(value, '…') : value;
