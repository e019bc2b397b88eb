// Two versions of a sibling, side by side under faults.
import type { Progress } from '../../model/common.js';
import type { Run } from '../../model/run.js';
import { callsOf } from '../../traffic/calls.js';
import { avoidedFault } from '../cause/avoided-faults.js';
import { type Diagnosis, diagnose } from '../cause/diagnose.js';
import { laterFailure } from '../cause/later-failure.js';
import { Challenge } from '../challenge.js';
import { type Comparison, compare, type Sides, type Standard } from '../compare.js';
import { tryInputs } from '../inputs/index.js';
import type { OriginalRuns } from '../live.js';
import { ownDoings } from '../own-doing.js';
import { askPastFailures } from '../red-original.js';
import type { RunConditions, Subject } from '../runs/conditions.js';
import { HealthyCheck, type RunLabel, type RunLog } from '../runs/healthy-check.js';
import { inSameWords, inWordsOf } from '../runs/made-words.js';
import type { TargetRunner } from '../runs/target-runner.js';
import { codeChange } from '../sources/code-change.js';
import { ownCode } from '../sources/own-code.js';
import { omittable, untouchedTests } from '../sources/untouched.js';
import { type Inferred, inferredStandard, standardOf } from '../standards.js';

/** What came of holding one version of a check to an earlier one. */
export interface Compared extends Pick<OriginalRuns, 'later' | 'avoided'> {
  comparison: Comparison;
  /** Where the earlier one is red: why, and whether all that it would ask is known. */
  diagnosis: Diagnosis;
  finished?: boolean;
}

export interface Setting extends Pick<Sides, 'changes' | 'moves' | 'isGlance'> {
  runner: TargetRunner;
  /** The project without the patch, and with it. */
  projects: [Subject['project'], Subject['project']];
  /** Red runs of the incident's own check. A sibling that is stuck at the same place needs no second look. */
  known: Run[];
  log: RunLog;
  signal: AbortSignal;
  progress: Progress;
}

export type Both<T> = [before: T, after: T];

export async function liveRun(
  subject: Subject,
  label: Pick<RunLabel, 'title' | 'expected'>,
  setting: Setting,
  how: RunConditions,
) {
  const { id, locations } = subject.check;
  const watched = { region: locations[0], observe: true, coverage: true, onYield: () => {} };
  const run = await setting.runner.run(subject, { ...watched, ...how });
  setting.log({ purpose: 'sibling', title: `${id} ${label.title}`, check: id, expected: label.expected, run });
  return run;
}

export const runOriginal = (subject: Subject, setting: Setting, alone = false) =>
  liveRun(subject, { title: 'without the patch', expected: 'any' }, setting, { alone, endEarly: true });

/** Holds a green version of a check to an earlier one, from a live run of each. */
export async function compareVersions(
  [before, after]: Both<Subject>,
  runs: Both<Run>,
  setting: Setting,
): Promise<Compared | undefined> {
  const { runner, changes, moves, signal, isGlance } = setting;
  const log: RunLog = (entry) => setting.log({ ...entry, purpose: 'sibling' });
  let [original, first] = runs;
  const own = await ownCode(before);
  const code = codeChange(own, await ownCode(after), first);
  const untouched = await untouchedTests(before, after);
  const wasGreen = original.outcome === 'green';
  const isSameCode = !!original.executed && JSON.stringify(original.executed) === JSON.stringify(first.executed);
  const again =
    wasGreen && !isSameCode ? [await runOriginal(before, setting)].filter(({ outcome }) => outcome === 'green') : [];
  // A second run shows which words a check makes up. Where the original has none, the other version stands in for it.
  let others: Run[] = [];
  if (again.length > 0) {
    [original, ...others] = inSameWords([original, ...again], before.project);
    first = inWordsOf(original.made, first, after.project);
  } else if (!wasGreen || isSameCode) {
    [first, original = original] = inSameWords([first, original], after.project);
  }
  const patched = new HealthyCheck(runner, after, first, { log, signal, mayOmit: omittable(code, untouched) });
  const onTarget = wasGreen ? new HealthyCheck(runner, before, original, { log, signal }) : undefined;
  const standard: Standard & Partial<Inferred> = onTarget
    ? standardOf(onTarget, others)
    : await inferredStandard(before, patched, { code, changes }, log);
  const { home } = runner.network;
  const calls = callsOf(first.recording, home);
  const diagnosis = diagnose(original, { baseline: standard.baseline, sealed: calls, patched: calls, home, changes });
  const pending = diagnosis.state === 'pending';
  const { comparison } = await compare({
    standard,
    original: { files: before.project.files, runs: [original] },
    patched,
    code,
    untouched,
    changes,
    moves,
    pending,
    isSibling: true,
    isGlance,
    ownCode: own.files,
  });
  if (signal.aborted) return undefined;
  const pastFailures = askPastFailures(runner, before, first, log);
  const witness = { onTarget, onRecording: async () => undefined, pastFailures };
  const challenge = new Challenge(patched, comparison, witness, 'sibling');
  const pastFirst = () => (wasGreen ? undefined : laterFailure(before, original, patched, comparison, log));
  if (isGlance) {
    const ofAssertions = comparison.faults.filter(({ required }) => required.assertion !== undefined);
    const [attempts, later] = await Promise.all([challenge.run(ofAssertions), pastFirst()]);
    return { diagnosis, later, finished: standard.finished, comparison: { ...comparison, attempts } };
  }
  const traffic = { ...comparison.traffic, ...(standard.asked && { sealed: callsOf(standard.asked, home) }) };
  const asAsked = { ...comparison, traffic };
  const [broken, attempts, trials, later] = await Promise.all([
    challenge.breakUnreached(comparison.scope.assertions),
    challenge.run(comparison.faults),
    tryInputs({ ...asAsked, before: before.project.files, patched, original }, challenge.original),
    pastFirst(),
  ]);
  // The faults are on the patched check's routes, so they do not say which of its own the original watches.
  const unmeasured = { ...asAsked, baseline: { ...comparison.baseline, faults: [] } };
  const { met: avoided, oldWayWorks } = wasGreen ? {} : await avoidedFault(before, patched, unmeasured, log);
  const doings = await ownDoings(comparison, patched);
  return {
    diagnosis,
    later,
    avoided,
    finished: standard.finished,
    comparison: { ...comparison, broken, attempts, ...trials, ownDoings: doings, oldWayWorks, complete: true },
  };
}
