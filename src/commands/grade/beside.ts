// The patched check, once it has been green, set beside what it is held to.
import { testsThatFail } from '../../experiments/baseline.js';
import { Challenge } from '../../experiments/challenge.js';
import { compare, type Sides } from '../../experiments/compare.js';
import { isGreen } from '../../experiments/live.js';
import { askPastFailures } from '../../experiments/red-original.js';
import { HealthyCheck, type RunLog } from '../../experiments/runs/healthy-check.js';
import { partOf, SETUP } from '../../experiments/runs/parts.js';
import { codeChange } from '../../experiments/sources/code-change.js';
import { ownCode } from '../../experiments/sources/own-code.js';
import { omittable, untouchedTests } from '../../experiments/sources/untouched.js';
import { standardOf } from '../../experiments/standards.js';
import type { Recording } from '../../model/recording.js';
import type { Part, Run } from '../../model/run.js';
import { type Facts, isPending } from '../../rules/facts.js';
import { same } from '../../support/collections.js';
import { callsOf } from '../../traffic/calls.js';
import type { Examination } from './examination.js';

/** The patched check once it has been green, with how its code differs from the original's. */
export type Green = Pick<Sides, 'patched' | 'code' | 'untouched' | 'ownCode'>;

/** Reads both versions' code, and gives the function that sets a healthy run of the patched one beside it. */
export async function greenChecks({ incident }: Facts, exam: Examination): Promise<(healthy: Run) => Green> {
  const { original, patched, runner, log, signal } = exam;
  const untouched = await untouchedTests(original, patched);
  const before = original ? await ownCode(original) : { files: incident.sources, check: patched.check };
  const after = original ? await ownCode(patched) : { files: patched.project.files, check: patched.check };
  return (healthy) => {
    const code = codeChange(before, after, healthy);
    const mayOmit = omittable(code, untouched);
    return {
      patched: new HealthyCheck(runner, patched, healthy, { log, signal, mayOmit }),
      code,
      untouched,
      ownCode: before.files,
    };
  };
}

/** What the repetitions are about: the tests that the patch touches and the one that failed, signed in once. */
export function partToRepeat({ patched: { healthy }, untouched }: Green, { incident }: Facts): Part | undefined {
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

/** True where the check writes just what the original wrote, so its repetitions leave the other tests nothing new. */
export function writesAsBefore({ patched: { healthy } }: Green, { incident: { passing }, home }: Facts): boolean {
  const writesIn = (recording: Recording) =>
    callsOf(recording, home)
      .filter(({ write }) => write)
      .map(({ route, requestBody }) => `${route} ${requestBody}`)
      .sort();
  return !!passing && same(writesIn(healthy.recording), writesIn(passing));
}

export async function setBeside(facts: Facts, exam: Examination, green: Green, isGlance = false) {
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
    if (original && passing)
      replaying ??= HealthyCheck.onReplay(runner, original, { replay: passing, made: baseline.made }, asOriginal);
    return replaying;
  };
  const healthy = passing && { recording: passing, made: baseline.made, region: original?.check.locations[0] };
  const pastFailures = original && healthy ? askPastFailures(runner, original, healthy, asOriginal) : undefined;
  return {
    comparison,
    forMutants,
    challenge: new Challenge(green.patched, comparison, { onTarget, onRecording, pastFailures }, 'fault', progress),
  };
}
