// The stages that run one check, cheapest first. Each yields all the facts so far, and the caller may stop at any.
import { testsThatFail } from '../../experiments/baseline.js';
import { Challenge } from '../../experiments/challenge.js';
import { codeChange, versionOf } from '../../experiments/code-change.js';
import { type Comparison, compare, type Sides, type Standard } from '../../experiments/compare.js';
import type { Subject } from '../../experiments/conditions.js';
import { type Diagnosis, diagnose } from '../../experiments/diagnose.js';
import { HealthyCheck, type RunLog } from '../../experiments/healthy-check.js';
import {
  isGreen,
  type LiveSetting,
  repeat,
  runOriginal,
  settleOriginal,
  stuckAt,
  untilGreen,
} from '../../experiments/live.js';
import { mutate } from '../../experiments/mutants.js';
import { partOf, SETUP } from '../../experiments/parts.js';
import type { Sibling } from '../../experiments/siblings.js';
import { standardOf } from '../../experiments/standards.js';
import type { TargetRunner } from '../../experiments/target-runner.js';
import { tradedInputs } from '../../experiments/traded-inputs.js';
import { omittable, type Untouched, untouchedTests } from '../../experiments/untouched.js';
import type { Relocated } from '../../faults/ground.js';
import type { Progress } from '../../model/common.js';
import { ABANDONED } from '../../model/recording.js';
import type { Part, Run } from '../../model/run.js';
import { saysNothing } from '../../rules/evidence-binding.js';
import { type Facts, isPending } from '../../rules/facts.js';
import { inBackground } from '../../support/background.js';
import { distinct, same } from '../../support/collections.js';
import { callsOf } from '../../traffic/calls.js';

export interface Examination {
  runner: TargetRunner;
  original?: Subject;
  patched: Subject;
  /** What the patched check is held to, where that is not the bundle's baseline. */
  standard?: Standard;
  runSiblings(known: Run[]): Promise<Sibling[]>;
  /** Inject only the fault with this id. */
  onlyFault?: string;
  log: RunLog;
  progress: Progress;
  signal: AbortSignal;
}

function diagnosisOf(runs: Run[], healthy: Run | undefined, { incident, home }: Facts): Diagnosis {
  const run = runs.find(({ outcome }) => outcome !== 'green') ?? runs[0];
  if (!run || (run.outcome === 'red' && run.recording.length === 0)) {
    // Where a credential was rotated, the original may lack its variable. The incident itself then shows that.
    return {
      state: run && incident.failing.some(({ status }) => status === 401 || status === 403) ? 'unexplained' : 'unknown',
    };
  }
  const [sealed, patched] = [callsOf(incident.passing ?? [], home), callsOf(healthy?.recording ?? [], home)];
  return diagnose(run, {
    baseline: incident.baseline,
    sealed,
    patched,
    home,
    changes: incident.manifest.intendedChanges,
  });
}

const isUnanswered = (run: Run) =>
  run.outcome === 'red' && run.targetRequests === 0 && run.recording.some(({ error }) => error === ABANDONED);

/** Runs the original and then the patched check on the target. `onGreen` hears of a healthy run as soon as there is one. */
async function runOnTarget(
  facts: Facts,
  exam: Examination,
  setting: LiveSetting,
  onGreen: (live: Run[][]) => void,
): Promise<Facts> {
  const { original, patched, runner, progress } = exam;
  const isUnchanged = original?.project === patched.project;
  progress('Running the original and the patched check on the target');
  const getReady = () => {
    if (facts.incident.baseline.snapshots.length > 0) patched.project.playwright.warmUp();
    inBackground(patched.project.playwright.addWorker(patched.check));
  };
  // The original goes first, before anything can warm the target up for it.
  const first =
    original && !isUnchanged ? runOriginal(setting, original, { onBegin: getReady, onYield: () => {} }) : undefined;
  const green = untilGreen(setting, patched, (live) => saysNothing({ ...facts, live })).then((live) => {
    if (live.some(isGreen) && !saysNothing({ ...facts, live })) onGreen(live);
    return live;
  });
  const [early = [], live] = await Promise.all([first, green]);
  const [healthy] = live.find(isGreen) ?? [];
  const runs = isUnchanged ? (live.find(isGreen) ?? live[0] ?? []) : early;
  const judge = (each: Run[]) => diagnosisOf(each, healthy, facts);
  const seen = { runs, diagnosis: judge(runs) };
  // It is the incident over again, or it stops at a selector that the patch has given up.
  const isKnown = (red: Run) => {
    const selector = seen.diagnosis.state === 'unexplained' && stuckAt(red);
    const isGivenUp =
      !!selector && !!healthy && ![...healthy.steps, ...healthy.assertions].some((each) => each.selector === selector);
    return (
      isGivenUp || (!!red.failure?.location && same(red.failure.location, facts.incident.manifest.failure.location))
    );
  };
  return {
    ...facts,
    live,
    original: original && healthy ? await settleOriginal(setting, original, seen, isKnown, judge) : seen,
    mute: live.flat().every(isUnanswered) && !(await runner.answers()),
  };
}

/**
 * The faults in the order in which they are likeliest to be missed: one for each assertion or step that the patch
 * changed or that the incident failed, then the others of those, then the rest.
 */
function wavesOf({ faults, pairing }: Comparison, failedAt: number | undefined): Relocated[][] {
  const isChanged = ({ required: { assertion, implied, tentative } }: Relocated) =>
    !!tentative || (assertion === undefined ? !!implied : pairing.pairs[assertion]?.match !== 'same');
  const suspects = faults.filter(
    (each) => each.state === 'found' && (isChanged(each) || (each.required.assertion ?? -1) === failedAt),
  );
  // A weakened assertion still fails when its subject is gone, so a near miss is the likelier to get past it.
  const isNearMiss = ({ required: { fault } }: Relocated) => 'nudge' in ('effect' in fault ? fault.effect : fault);
  const rank = (each: Relocated) => Number(isChanged(each)) * 2 + Number(isNearMiss(each));
  const first = distinct(
    suspects.toSorted((a, b) => rank(b) - rank(a)),
    ({ required: { assertion, about, id, fault } }) =>
      `${assertion ?? about ?? id} ${assertion === failedAt && fault.kind === 'transport'}`,
  );
  const later = faults.filter((each) => !first.includes(each));
  return [first, later.filter(isChanged), later.filter((each) => !isChanged(each))];
}

/** The patched check once it has been green, with how its code differs from the original's. */
type Green = Pick<Sides, 'patched' | 'code' | 'untouched'>;

function greenCheck(healthy: Run, untouched: Untouched, { incident }: Facts, exam: Examination): Green {
  const { runner, log, signal } = exam;
  const original = { files: incident.sources, check: (exam.original ?? exam.patched).check };
  const code = codeChange(original, versionOf(exam.patched), healthy);
  const mayOmit = omittable(code, untouched);
  return { patched: new HealthyCheck(runner, exam.patched, healthy, { log, signal, mayOmit }), code, untouched };
}

/** What the repetitions are about: the tests that the patch touches and the one that failed, signed in once. */
function partToRepeat({ patched: { healthy }, untouched }: Green, { incident }: Facts): Part | undefined {
  const { failure } = incident.manifest;
  const failed = testsThatFail(incident.baseline, { assertion: failure.assertion, caughtAt: failure.location });
  const isUnknown = incident.failing.length > 0 && failed.length === 0;
  const own = [...new Set(healthy.timeline?.tests.map(({ title }) => title))];
  const isInSetup = failed.some((title) => !own.includes(title) && untouched(title));
  if (failure.overlap || healthy.timeline?.tornDown || !untouched(SETUP) || isInSetup || isUnknown) return undefined;
  return partOf(
    healthy,
    own.filter((title) => !untouched(title) || failed.includes(title)),
  );
}

async function setBeside(facts: Facts, exam: Examination, green: Green, isGlance = false) {
  const { original, runner, log, progress, signal } = exam;
  const { manifest, baseline, passing, failing } = facts.incident;
  const runs = facts.original?.runs ?? [];
  const asOriginal: RunLog = (entry) => log({ ...entry, purpose: 'original' });
  const onTarget =
    original && runs[0] && isGreen(runs)
      ? new HealthyCheck(runner, original, runs[0], { log: asOriginal, signal })
      : undefined;
  const sealed = { baseline, recording: passing ?? failing };
  const { comparison, forMutants } = await compare({
    standard:
      exam.standard ??
      (!manifest.measured && onTarget ? { ...standardOf(onTarget, [], progress), executed: undefined } : sealed),
    original: { files: facts.incident.sources, runs },
    ...{ ...green, changes: manifest.intendedChanges, moves: manifest.moves ?? [], pending: isPending(facts) },
    isGlance,
    failedAt: manifest.failure.assertion,
    incident:
      failing.length > 0 && !manifest.failure.overlap
        ? { failing, passing: passing ?? runs[0]?.recording ?? [], location: manifest.failure.location }
        : undefined,
  });
  let replaying: Promise<HealthyCheck | undefined> | undefined;
  const onRecording = async () => {
    if (original && passing) replaying ??= HealthyCheck.onReplay(runner, original, passing, asOriginal);
    return replaying;
  };
  return {
    comparison,
    forMutants,
    challenge: new Challenge(green.patched, comparison, { onTarget, onRecording }, 'fault', progress),
  };
}

/** Where faults are yet to be measured, those of the rewritten assertions go first, since one miss ends the grading. */
async function* glance(facts: Facts, exam: Examination, green: Green): AsyncGenerator<Facts> {
  const { comparison, challenge } = await setBeside(facts, exam, green, true);
  const [nearest = []] = wavesOf(comparison, undefined);
  const attempts = await challenge.run(nearest.filter(({ required }) => !required.tentative));
  const hasOtherValue = comparison.faults.some((each) => each.state === 'found' && each.changed);
  if (hasOtherValue || attempts.some(({ result }) => result === 'missed'))
    yield { ...facts, comparison: { ...comparison, attempts } };
}

/**
 * Later work starts while earlier work waits out its time limits. Its results enter the facts only in this order, so
 * the findings do not depend on which run ended first.
 */
export async function* examine(given: Facts, exam: Examination): AsyncGenerator<Facts> {
  const { runner, log, progress, signal, onlyFault } = exam;
  const setting = {
    runner,
    log,
    progress,
    repetitions: given.repetitions,
    overlap: given.incident.manifest.failure.overlap,
  };
  const untouched = await untouchedTests(exam.original, exam.patched);
  let green: Green | undefined;
  let repetitions: Promise<Run[][]> | undefined;
  const repeatAfter = (live: Run[][], check: Green) =>
    (repetitions ??= inBackground(repeat(setting, exam.patched, live, signal, partToRepeat(check, given))));
  let waitsForOriginal = !onlyFault;
  const facts = await runOnTarget(given, exam, setting, (live) => {
    const [healthy] = live.find(isGreen) as [Run];
    const check = greenCheck(healthy, untouched, given, exam);
    green = check;
    if (exam.standard?.executed) return;
    // The likeliest faults get the warm worker first. Only a long wait for the original is filled with repetitions.
    const idle = check.patched.getReady().then(() => runner.untilIdle());
    inBackground(idle.then(() => void (waitsForOriginal && repeatAfter(live, check))));
    inBackground(exam.patched.project.playwright.addWorker(exam.patched.check));
  });
  waitsForOriginal = false;
  yield facts;
  const { live = [] } = facts;
  if (!green || saysNothing(facts)) return;

  const { patched, code } = green;
  if (exam.standard?.measure && !code.outline && code.lost.length > 0) yield* glance(facts, exam, green);
  const { comparison, forMutants, challenge } = await setBeside(facts, exam, green);
  const after = (...attempts: Comparison['attempts'][]): Facts => ({
    ...facts,
    comparison: { ...comparison, attempts: attempts.flat() },
  });
  yield after();
  if (onlyFault)
    return yield after(await challenge.run(comparison.faults.filter(({ required }) => required.id === onlyFault)));
  if (comparison.needsNoFault) {
    // Both versions ran the same code, so repeating it would say nothing about the change.
    return yield {
      ...facts,
      repetitions: 1,
      comparison: { ...comparison, complete: true },
      mutation: { mutants: [] },
      siblings: await exam.runSiblings([]),
      siblingsRun: true,
    };
  }

  const [nearest = [], near = [], far = []] = wavesOf(comparison, facts.incident.manifest.failure.assertion);
  const likeliest = inBackground(challenge.run(nearest.slice(0, 1)));
  // The others wait for the likeliest to come back, since a miss there ends the grading and should have the machine.
  const idle = patched.getReady().then(() => runner.untilIdle());
  await Promise.race([
    Promise.all(
      nearest
        .slice(0, 1)
        .filter((each) => each.state === 'found')
        .map(challenge.attempt),
    ),
    idle,
  ]);
  if (challenge.hasMissed) yield after(await likeliest);
  const first = inBackground(Promise.all([likeliest, challenge.run(nearest.slice(1))]).then((each) => each.flat()));
  // Later work fills the time in which those runs only wait. A miss gets the machine to itself.
  await Promise.race([first, runner.untilIdle()]);
  if (challenge.hasMissed) yield after(await first);
  const repeated = repeatAfter(live, green);
  const [second, third] = [inBackground(challenge.run(near)), inBackground(challenge.run(far))];
  const [original] = facts.original?.runs ?? [];
  const inputs = inBackground(tradedInputs({ ...comparison, before: facts.incident.sources, patched, original }));
  const siblings = inBackground(exam.runSiblings(facts.original?.runs ?? []));
  yield after(await first);
  const mutation = inBackground(mutate(forMutants, comparison, challenge));
  yield after(await first, await second);
  const [last, broken] = await Promise.all([third, challenge.breakUnreached(comparison.scope.assertions)]);
  const attempts = [await first, await second, last].flat();
  const tried = { ...facts, comparison: { ...comparison, attempts, broken, inputs: await inputs, complete: true } };
  yield tried;
  const mutated = { ...tried, mutation: await mutation };
  yield mutated;
  const steady = { ...mutated, live: await repeated };
  yield steady;
  yield { ...steady, siblings: await siblings, siblingsRun: true };
}
