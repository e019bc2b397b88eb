import { stripVTControlCharacters } from 'node:util';
import type { Execution, Failure, TestResult } from '../../model/run.js';
import type { Observations } from './protocol.cjs';
import { framesIn, projectDir } from './state.cjs';

export interface TestError {
  message?: string;
  stack?: string;
  value?: string;
}

const plain = (text: string) => stripVTControlCharacters(text).replaceAll(`${projectDir}/`, '');

/** A call log repeats headers and counts attempts, so only its word on what was in the way is kept. */
function brief(message: string): string {
  const [head = '', log = ''] = message.split(/\n+Call [lL]og:/);
  const waiting = /waiting for .*/.exec(log)?.[0];
  const obstacle = /intercepts pointer events|element is not (enabled|visible)/.exec(log)?.[0];
  const detail = head.includes('Locator:') ? [] : [waiting, obstacle];
  return [head.trim().slice(0, 1200), ...detail].filter(Boolean).join('\n');
}

/** The observations of a global setup, followed by those of the tests. */
export function joined(first: Observations, second: Observations): Observations {
  const shift = <T extends { sighting?: { snapshot: number } }>(item: T): T =>
    item.sighting
      ? { ...item, sighting: { ...item.sighting, snapshot: item.sighting.snapshot + first.snapshots.length } }
      : item;
  const after = (index: number | undefined, earlier: unknown[]) =>
    index === undefined ? undefined : index + earlier.length;
  return {
    ...second,
    assertions: [...first.assertions, ...second.assertions.map(shift)],
    steps: [...first.steps, ...second.steps.map(shift)],
    snapshots: [...first.snapshots, ...second.snapshots],
    errors: [
      ...first.errors,
      ...second.errors.map(({ message, assertion, step }) => ({
        message,
        assertion: after(assertion, first.assertions),
        step: after(step, first.steps),
      })),
    ],
    capped: first.capped ?? second.capped,
    elementFaultDelivered: first.elementFaultDelivered || second.elementFaultDelivered,
  };
}

/** Traces the error that failed a test back to the assertion or step that raised it. */
function failureOf(errors: TestError[], seen: Observations, at: number): Failure {
  const texts = errors.map((error) => plain(error.message ?? error.value ?? ''));
  const raised = (text: string) => seen.errors.filter((each) => text.includes(plain(each.message).slice(0, 300)));
  const causes = texts.map(raised).find((found) => found.length > 0) ?? [];
  // A `toPass` block repeats the message of the assertion inside it, which says more.
  const cause = causes.findLast((each) => seen.assertions[each.assertion ?? -1]?.subject !== 'block') ?? causes.at(-1);
  const assertion = seen.assertions[cause?.assertion ?? -1];
  const step = seen.steps[cause?.step ?? -1];
  const [message = 'The test did not end as expected.'] = texts;
  const limit = /timeout(?: of)? (\d+) ?ms exceeded|timed out after (\d+)ms/i.exec(message);
  return {
    message: [...new Set(texts)].slice(0, 2).map(brief).join('\n') || message,
    location: (assertion ?? step)?.stack[0] ?? errors.flatMap((error) => framesIn(error.stack ?? ''))[0],
    assertion: cause?.assertion,
    step: cause?.step,
    timeoutMs: limit ? Number(limit[1] ?? limit[2]) : assertion?.timeoutMs,
    certain: seen.endedEarly,
    at: (assertion ?? step)?.at ?? at,
  };
}

export interface Ending {
  tests: TestResult[];
  /** Present where the run failed. */
  errors?: TestError[];
  at: number;
  degraded: boolean;
}

export function executionOf({ tests, errors, at, degraded }: Ending, seen: Observations): Execution {
  const { errors: _raised, tainted: _tainted, endedEarly: _early, ...record } = seen;
  if (errors && !degraded) return { ...record, tests, outcome: 'red', failure: failureOf(errors, seen, at) };
  return { ...record, tests, outcome: tests.some(({ status }) => status !== 'skipped') ? 'green' : 'skipped' };
}
