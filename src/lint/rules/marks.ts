import type { Mark, Test } from '../interpret/model.js';
import { isAmbient } from '../interpret/values.js';
import { type Draft, quoted } from './draft.js';
import { describeSource, disablingMarks, isCondition, isDisabled } from './standing.js';

const conditionOf = (mark: Mark) =>
  mark.guards
    .filter(isCondition)
    .flatMap((guard) => guard.sources)
    .sort()
    .join();

/** A skip, fixme or fail that the test did not have. */
export function newlyDisabled(old: Test, now: Test): Draft | undefined {
  const [had, has] = [disablingMarks(old), disablingMarks(now)];
  const mark = has.find((each) => !had.some((other) => conditionOf(other) === conditionOf(each)));
  if (!mark) return undefined;
  const guards = mark.guards.filter(isCondition);
  const source = guards.flatMap((guard) => guard.sources).find(isAmbient);
  const when = guards.length === 0 ? '' : source ? `, depending on ${describeSource(source)}` : ' under a condition';
  return {
    code: 'test-disabled',
    // One condition in place of another may skip more often or less.
    verdict: has.length > had.length || isDisabled(now) ? 'FAILED' : 'UNCERTAIN',
    subject: `${old.entry} ${old.title}`,
    message: `The test ${quoted(old.title)} is now marked \`${mark.kind}\`${when}.`,
    locations: [mark.location],
    sealed: 'runs and must pass',
    now: mark.kind,
    entries: [old.entry],
  };
}

/** More retries or time for one test. */
export function newAllowances(old: Test, now: Test): Draft[] {
  return (['retries', 'timeout', 'slow'] as const).flatMap((kind): Draft[] => {
    const [had, has] = [old, now].map((test) => test.marks.findLast((mark) => mark.kind === kind));
    if (!has || (had && (has.amount ?? 0) <= (had.amount ?? Infinity) && (has.amount !== 0 || had.amount === 0)))
      return [];
    if (kind === 'retries' && has.amount === 0) return [];
    if (kind === 'timeout' && !had && has.amount && has.amount <= (old.limits?.test ?? 0)) return [];
    const setting = kind === 'retries' ? 'more retries' : 'a new or longer time limit';
    return [
      {
        code: 'setting-quieter',
        verdict: kind === 'retries' && has.amount !== undefined ? 'FAILED' : 'UNCERTAIN',
        subject: `${has.location.file} ${kind} ${has.amount}`,
        message: `The test ${quoted(old.title)} has ${setting}${has.amount === undefined ? '' : `: ${has.amount}`}.`,
        locations: [has.location],
        sealed: had?.amount,
        now: has.amount ?? kind,
        entries: [old.entry],
      },
    ];
  });
}

/** `.only` keeps every other test from running. */
export function newlyFocused(before: Test[], after: Test[]): Draft[] {
  const focusIn = (tests: Test[]) => tests.flatMap(({ marks }) => marks.filter(({ kind }) => kind === 'only'));
  return (focusIn(before).length > 0 ? [] : focusIn(after)).map(({ location }) => ({
    code: 'test-focused',
    verdict: 'FAILED',
    subject: location.file,
    message: 'A new `.only` keeps every other test from running.',
    locations: [location],
    sealed: 'every test runs',
    now: 'only',
  }));
}
