// A release may move one thing and break another. The original stops at the first, so it never sees the second.
import { type Alignment, asksTheSame, isWithin, type Pair, type StepPair } from '../../model/comparison.js';
import { show } from '../../model/describe.js';
import { leavesOf } from '../../model/json.js';
import { sighted } from '../../model/page.js';
import type { Run } from '../../model/run.js';
import { partsOf } from '../../model/selector.js';
import { gestureOf } from '../../model/steps.js';
import type { RunRequest } from '../../runners/executor.js';
import { groupBy } from '../../support/collections.js';
import { shapeOf } from '../../support/likeness.js';
import { callsBefore } from '../../traffic/calls.js';
import { failedAssertion } from '../baseline.js';
import type { Comparison } from '../compare.js';
import { failedTests, type OriginalRuns } from '../live.js';
import type { Subject } from '../runs/conditions.js';
import type { HealthyCheck, RunLog } from '../runs/healthy-check.js';
import { partOf, recordingOf } from '../runs/parts.js';
import { type Diagnosis, diagnose } from './diagnose.js';
import { expectsAsDeclared } from './other-expectation.js';

/** The assertion at which the original would fail next, as a run that ends there. */
type LaterFailure = NonNullable<OriginalRuns['later']>;

/** The links in which two selectors differ. Those around them may hold what each run makes up. */
export function newAim({ sealed, now }: StepPair | Pair): NonNullable<RunRequest['reaimed']> {
  const [was, is] = [partsOf(sealed.selector), partsOf(now?.selector)];
  for (const end of [0, -1]) {
    while (Math.min(was.length, is.length) > 1 && shapeOf(was.at(end) ?? '') === shapeOf(is.at(end) ?? '')) {
      for (const parts of [was, is]) parts.splice(end, 1);
    }
  }
  return sealed.selector && now?.selector
    ? [{ selector: sealed.selector, from: was.join(' >> '), to: is.join(' >> ') }]
    : [];
}

/** The steps that have another selector now. One whose element is not known goes with the next new step of its kind. */
export function followedSteps({ pairs, added }: Alignment): StepPair[] {
  const news = groupBy(added, ({ call }) => call);
  return pairs
    .filter(({ match }) => match !== 'same')
    .map((pair) => ({ ...pair, now: pair.now ?? news.get(pair.sealed.call)?.shift() }));
}

/** True where a step takes in more elements than it did, and others. The patch picks among them in its own code. */
function readsMore({ sealed, now }: StepPair, { baseline, run }: Comparison): boolean {
  const [olds, news] = [sighted(baseline.snapshots, sealed.sighting), sighted(run.snapshots, now?.sighting)];
  return olds.length > 0 && news.length > olds.length && news.every(({ tag }) => tag !== olds[0]?.tag);
}

/** A patch that only follows locators expects all that the original did, and does nothing else to make it hold. */
const onlyFollows = ({ code, pairing, steps }: Comparison) =>
  !!code.outline &&
  pairing.pairs.every(asksTheSame) &&
  !pairing.pairs.some(({ now }) => now?.subject === 'value' && code.edited.some((span) => isWithin(span, now.stack))) &&
  steps.added.filter(gestureOf).length <= steps.pairs.filter(({ sealed, now }) => !now && gestureOf(sealed)).length;

/** A value in the app's answers that the patch spells out and the original does not, as one side of a comparison. */
function newlyNamedValue({ code: { words }, traffic }: Comparison): string | undefined {
  const served = new Set(traffic.patched.flatMap(({ json }) => leavesOf(json).map(({ value }) => value)));
  return words.texts.find((text) => served.has(text) && !words.known.includes(text));
}

/** The first wrong value that a tolerant run met while it kept pace with the patched check. */
function wrongValueIn(run: Run, comparison: Comparison): LaterFailure | undefined {
  const { baseline, pairing, traffic, home, changes, run: patched } = comparison;
  // Its routes may have moved. That it has made the requests before an assertion is settled here.
  const assertions = baseline.assertions.map((each) => ({ ...each, after: undefined }));
  const stuckAt = run.steps.find(({ failed }) => failed)?.at ?? Number.POSITIVE_INFINITY;
  for (const [assertion, { passed, at, stack, timeoutMs, received, subject }] of run.assertions.entries()) {
    if (passed) continue;
    const red: Run = { ...run, outcome: 'red', failure: { message: '', assertion, at, location: stack[0], timeoutMs } };
    const index = failedAssertion(red, baseline.assertions) ?? -1;
    const until = pairing.pairs.slice(index).find(({ now }) => now)?.now?.at ?? Number.POSITIVE_INFINITY;
    const calls = callsBefore(run, at, home);
    const keptPace =
      at < stuckAt &&
      calls.length >= callsBefore(patched, until, home).length &&
      !calls.some(({ route }) => run.misses.some((miss) => miss.route === route)) &&
      !patched.assertions.some((each) => !each.passed && each.at <= until);
    if (!keptPace) break;
    // Its old selector may find anything now. The faults on its element judge the new one.
    if (index < 0 || pairing.pairs[index]?.match === 'moved') continue;
    if (expectsAsDeclared({ red, comparison })) continue;
    const isComparison = typeof received === 'boolean' && subject === 'value' && pairing.pairs[index]?.match === 'same';
    const compared = isComparison && newlyNamedValue(comparison);
    const diagnosis: Diagnosis = compared
      ? { state: 'persists', symptom: 'value', text: `the app gives ${show(compared)}, which only the patch names` }
      : diagnose(red, {
          baseline: { ...baseline, assertions },
          sealed: traffic.sealed,
          patched: traffic.patched,
          home,
          changes,
        });
    if (diagnosis.state === 'persists' && diagnosis.symptom === 'value') return { red, diagnosis };
  }
  return undefined;
}

/**
 * Leads a red original along the routes and to the elements that the patch has followed, on a replay of the patched
 * check's healthy run, and past its own failures.
 */
export async function laterFailure(
  original: Subject,
  red: Run,
  { healthy, runner }: HealthyCheck,
  comparison: Comparison,
  log: RunLog,
): Promise<LaterFailure | undefined> {
  if (onlyFollows(comparison) || runner.network.usesTcp) return undefined;
  const failed = failedTests(red);
  const isOwn = (title: string) => healthy.timeline?.tests.some((test) => test.title === title);
  const part = failed.every(isOwn) ? partOf(healthy, failed) : undefined;
  const look = async (alone: boolean) => {
    const run = await runner.run(original, {
      ...{ alone, part, region: healthy.region, made: healthy.made, tolerant: true, observe: true, endEarly: true },
      replay: part ? recordingOf(part, healthy, comparison.home) : healthy.recording,
      reaimed: followedSteps(comparison.steps)
        .filter((pair) => !readsMore(pair, comparison))
        .flatMap(newAim),
    });
    log({
      purpose: comparison.inferred ? 'sibling' : 'original',
      title: 'The original, led past what has moved',
      check: original.check.id,
      expected: 'any',
      run,
    });
    return wrongValueIn(run, comparison);
  };
  // A busy machine must not make a wrong value, so one counts only where it is met again alone.
  return (await look(false)) && look(true);
}
