import { avoidedFault } from '../../experiments/cause/avoided-faults.js';
import { laterFailure } from '../../experiments/cause/later-failure.js';
import type { Comparison } from '../../experiments/compare.js';
import { tryInputs } from '../../experiments/inputs/index.js';
import { failedTests, isGreen, repeat } from '../../experiments/live.js';
import { mutate } from '../../experiments/mutants.js';
import { ownDoings } from '../../experiments/own-doing.js';
import { inBatches, wavesOf } from '../../experiments/waves.js';
import type { Run } from '../../model/run.js';
import { saysNothing } from '../../rules/evidence-binding.js';
import type { Facts } from '../../rules/facts.js';
import { bypassEntries } from '../../rules/incident/bypasses.js';
import { inBackground } from '../../support/background.js';
import { type Green, greenChecks, partToRepeat, setBeside, writesAsBefore } from './beside.js';
import type { Examination } from './examination.js';
import { runOnTarget } from './on-target.js';

/** Where faults are yet to be measured, those of the rewritten assertions go first, since one refutation ends the grading. */
async function* glance(facts: Facts, exam: Examination, green: Green): AsyncGenerator<Facts> {
  const { comparison, challenge } = await setBeside(facts, exam, green, true);
  const [nearest = []] = wavesOf(comparison, undefined);
  const attempts = await challenge.run(nearest.filter(({ required }) => !required.tentative));
  const hasOtherValue = comparison.faults.some((each) => each.state === 'found' && each.changed);
  // Whether a blocked request matters is known only once its route has been measured.
  const bypasses = bypassEntries(comparison).filter(({ key }) => !key?.startsWith('abort '));
  if (hasOtherValue || bypasses.length > 0 || attempts.some(({ result }) => result === 'missed'))
    yield { ...facts, comparison: { ...comparison, attempts } };
}

async function pastFirstFailure({ original }: Facts, exam: Examination, green: Green, comparison: Comparison) {
  const red = original?.runs.find(({ outcome }) => outcome === 'red');
  if (!original || !red || !exam.original) return original;
  return { ...original, later: await laterFailure(exam.original, red, green.patched, comparison, exam.log) };
}

async function behindFirstFailure(facts: Facts, exam: Examination, green: Green, comparison: Comparison) {
  const { original, live = [], incident } = facts;
  const red = original?.runs.find(({ outcome }) => outcome === 'red');
  if (!red || !exam.original || incident.manifest.failure.overlap) return {};
  // A part will do where the repetitions show that it stands alone, and it is all that failed in the original.
  const part = partToRepeat(green, facts);
  const standsAlone = live.some((runs) => isGreen(runs) && runs[0]?.part);
  const isEnough = standsAlone && failedTests(red).every((title) => part?.tests.includes(title));
  return avoidedFault(exam.original, green.patched, comparison, exam.log, isEnough ? part : undefined);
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
    made: given.incident.baseline.made,
    overlap: given.incident.manifest.failure.overlap,
  };
  const greenCheck = await greenChecks(given, exam);
  let green: Green | undefined;
  let repetitions: Promise<Run[][]> | undefined;
  const repeatAfter = (live: Run[][], check: Green) => {
    repetitions ??= inBackground(
      repeat(setting, exam.patched, live, signal, {
        part: partToRepeat(check, given),
        endsWhole: !writesAsBefore(check, given),
      }),
    );
    return repetitions;
  };
  let waitsForOriginal = !onlyFault;
  const facts = await runOnTarget(given, exam, setting, (live) => {
    const [healthy] = live.find(isGreen) as [Run];
    const check = greenCheck(healthy);
    green = check;
    if (exam.standard?.executed) return;
    // The likeliest faults get the warm worker first. Only a long wait for the original is filled with repetitions.
    const fillTheWait = async () => {
      await runner.untilIdle();
      if (waitsForOriginal) await check.patched.getReady(check.untouched);
      if (waitsForOriginal) repeatAfter(live, check);
    };
    inBackground(fillTheWait());
    inBackground(exam.patched.project.playwright.addWorker(exam.patched.check));
  });
  waitsForOriginal = false;
  yield facts;
  const { live = [] } = facts;
  if (!green || saysNothing(facts)) return;

  const { patched, code } = green;
  if (exam.standard?.measure && !code.outline) yield* glance(facts, exam, green);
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

  const failedAt = facts.incident.manifest.failure.assertion;
  const [nearest = [], near = [], far = [], onTarget = []] = wavesOf(comparison, failedAt);
  const likeliest = inBackground(challenge.run(nearest.slice(0, 1)));
  // The others wait for the likeliest to come back, since a miss there ends the grading and should have the machine.
  const [suspect] = nearest;
  await Promise.race([suspect?.state === 'found' && challenge.attempt(suspect), runner.untilIdle()]);
  if (challenge.hasMissed) yield after(await likeliest);
  const first = inBackground(Promise.all([likeliest, challenge.run(nearest.slice(1))]).then((each) => each.flat()));
  // Later work fills the time in which those runs only wait. A miss gets the machine to itself.
  await Promise.race([first, runner.untilIdle()]);
  if (challenge.hasMissed) yield after(await first);
  const repeated = repeatAfter(live, green);
  const batches = inBatches(near).map((batch) => inBackground(challenge.run(batch)));
  const third = inBackground(challenge.run(far));
  const [original] = facts.original?.runs ?? [];
  const sides = { ...comparison, before: facts.incident.sources, patched, original, failedAt };
  const values = inBackground(tryInputs(sides, challenge.original));
  const later = inBackground(pastFirstFailure(facts, exam, green, comparison));
  const siblings = inBackground(exam.runSiblings(facts.original?.runs ?? []));
  yield after(await first);
  const mutation = inBackground(mutate(forMutants, comparison, challenge));
  const second: Comparison['attempts'] = [];
  for (const batch of batches) {
    second.push(...(await batch));
    yield after(await first, second);
  }
  const [last, broken] = await Promise.all([third, challenge.breakUnreached(comparison.scope.assertions)]);
  const attempts = [await first, second, last].flat();
  const trials = await values;
  const tried = {
    ...facts,
    original: await later,
    comparison: { ...comparison, attempts, broken, ...trials, complete: true },
  };
  yield tried;
  const mutated = { ...tried, mutation: await mutation };
  yield mutated;
  const steady = { ...mutated, live: await repeated };
  yield steady;
  const others = await siblings;
  // These may leave data on the target, as any red run does, so nothing that counts on its state comes after them.
  const { met: avoided, oldWayWorks } = await behindFirstFailure(steady, exam, green, comparison);
  const all = [...attempts, ...(await challenge.run(onTarget))];
  const doings = await ownDoings(comparison, patched);
  yield {
    ...{ ...steady, original: steady.original && { ...steady.original, avoided } },
    ...{
      comparison: { ...steady.comparison, attempts: all, ownDoings: doings, oldWayWorks },
      siblings: others,
      siblingsRun: true,
    },
  };
}
