import type { Files } from '../model/common.js';
import type { RequiredFault } from '../model/fault.js';
import type { Baseline, SealedAssertion } from '../model/incident.js';
import { leavesOf } from '../model/json.js';
import { predicateKey, siteKey } from '../model/predicate.js';
import type { Assertion, Run, Step } from '../model/run.js';
import { distinct, same } from '../support/collections.js';
import { shapeOf } from '../support/likeness.js';
import { callsBefore, fieldsSent } from '../traffic/calls.js';

/** An assertion of one run, with its place in that run. */
export type Seen = SealedAssertion & { at: number };

function phaseOf(run: Run, assertion: Assertion, home: string): string | undefined {
  const onPage = assertion.subject === 'locator' || assertion.subject === 'page';
  return callsBefore(run, assertion.at, home).findLast((call) => call.write || (call.direct && !onPage))?.route;
}

/** Names a step that moves a page on. Undefined for any other step. */
export const actionKey = ({
  call,
  selector,
  detail,
}: Pick<Step, 'call' | 'selector' | 'detail'>): string | undefined =>
  /\.(click|dblclick|tap|press|check|selectOption|goto|reload)$/.test(call)
    ? `${call} ${shapeOf(selector ?? detail ?? '')}`
    : undefined;

function actionBefore(run: Run, { at, subject }: Pick<Assertion, 'at' | 'subject'>): string | undefined {
  const step =
    subject === 'locator' || subject === 'page'
      ? run.steps.findLast((each) => each.at <= at && actionKey(each))
      : undefined;
  return step && actionKey(step);
}

const expectedValues = ({ args, selector }: Assertion): string[] => [
  ...leavesOf(args).flatMap(({ path, value }) =>
    value === null || path.at(-1) === 'flags' || typeof value === 'boolean' ? [] : [String(value)],
  ),
  ...quotedIn(selector),
];

/** The texts that a selector looks for. */
export const quotedIn = (selector = ''): string[] =>
  [...selector.matchAll(/(?:name|text|label)="((?:\\.|[^"\\])*)"/g)].map(([, text = '']) =>
    text.replace(/\\(.)/g, '$1'),
  );

function isEcho(run: Run, assertion: Assertion, home: string): boolean {
  const typed = run.steps
    .filter((step) => step.at <= assertion.at && /fill|type|press/i.test(step.call))
    .map((step) => step.detail ?? '');
  const sent = callsBefore(run, assertion.at, home).flatMap((call) => fieldsSent(call).map(([, value]) => value));
  const own = [...typed, ...sent];
  const expected = expectedValues(assertion.args.length > 0 ? { ...assertion, selector: undefined } : assertion);
  return expected.some((value) => own.some((each) => each === value || (each.length >= 6 && value.includes(each))));
}

/** What a run asserted with success, once each. A retry block only wraps assertions, so it is left out. */
export function assertionsOf(run: Run, home: string): Seen[] {
  const seen = run.assertions
    .filter((assertion) => assertion.passed && assertion.subject !== 'block')
    .map(
      ({ passed: _passed, ...assertion }): Seen => ({
        ...assertion,
        after: phaseOf(run, { ...assertion, passed: true }, home),
        afterAction: actionBefore(run, assertion),
        echo: isEcho(run, { ...assertion, passed: true }, home) || undefined,
      }),
    );
  const subject = (each: Seen) =>
    each.selector ?? (each.args.length === 0 || each.matcher !== 'toBe' ? siteKey(each) : '');
  return distinct(seen, (each) => JSON.stringify([predicateKey(each), subject(each), each.after, each.afterAction]));
}

/** A date, a time stamp or an id that the sources do not spell out was made by the run or by the server. */
const looksMade = (value: string, sources: Files): boolean =>
  /\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{2,4}|\b20\d\d\b|\d{9}|[a-z]\w*\d\w*\d\w{4}|[0-9a-f]{8}-/i.test(value) &&
  ![...sources.values()].some((content) => content.includes(value));

/** The same assertion in another run of the same code. */
export function counterpartIn(other: Pick<Run, 'assertions'>, assertion: SealedAssertion): Assertion[] {
  return other.assertions.filter((each) => siteKey(each) === siteKey(assertion));
}

/** Marks the assertions whose expected value is not a constant, judging by other runs of the same code. */
export function markVolatile<T extends SealedAssertion>(assertions: T[], others: Run[], sources: Files): T[] {
  return assertions.map((assertion) => {
    const varies = others.some((other) => {
      const again = counterpartIn(other, assertion);
      const failedFirst =
        other.outcome !== 'green' &&
        again.length < assertions.filter((each) => siteKey(each) === siteKey(assertion)).length;
      return (
        again.length > 0 &&
        !failedFirst &&
        !again.some((each) => same(each.args, assertion.args) && each.selector === assertion.selector)
      );
    });
    const made = expectedValues({ ...assertion, passed: true, at: 0 }).some((value) => looksMade(value, sources));
    return varies || made ? { ...assertion, volatile: true } : assertion;
  });
}

/** What a healthy run shows of a check, without what would differ between two sealings of the same evidence. */
export function baselineOf(run: Run, assertions: Seen[], faults: RequiredFault[]): Omit<Baseline, 'accounts'> {
  const used = [...new Set([...assertions, ...run.steps].flatMap(({ sighting }) => sighting?.snapshot ?? []))].sort(
    (a, b) => a - b,
  );
  const renumber = <T extends Pick<Seen, 'sighting'>>(item: T): T =>
    item.sighting ? { ...item, sighting: { ...item.sighting, snapshot: used.indexOf(item.sighting.snapshot) } } : item;
  const measured = (each: SealedAssertion) => each.volatile || /^toBe(Less|Greater)Than/.test(each.matcher);
  return {
    tests: run.tests,
    assertions: assertions.map(({ at: _at, ...each }) =>
      renumber(
        measured(each)
          ? { ...each, received: undefined, args: each.volatile ? each.args.map(blank) : each.args }
          : each,
      ),
    ),
    steps: distinct(
      run.steps.map(({ at: _at, ...step }) => renumber(step)),
      (step) => JSON.stringify([step.call, step.selector, step.stack]),
    ),
    faults: faults.map(renumber),
    snapshots: used.flatMap((index) => run.snapshots[index] ?? []),
  };
}

const blank = (value: Assertion['args'][number]): Assertion['args'][number] =>
  typeof value === 'string' ? shapeOf(value, '…') : value;
