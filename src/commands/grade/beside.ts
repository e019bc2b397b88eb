// The patched check, once it has been green, set beside what it is held to.
import { testsThatFail } from '../../experiments/baseline.js';
import { Challenge } from '../../experiments/challenge.js';
import { codeChange, versionOf } from '../../experiments/code-change.js';
import { compare, type Sides } from '../../experiments/compare.js';
import { HealthyCheck, type RunLog } from '../../experiments/healthy-check.js';
import { isGreen } from '../../experiments/live.js';
import { partOf, SETUP } from '../../experiments/parts.js';
import { standardOf } from '../../experiments/standards.js';
import { omittable, type Untouched } from '../../experiments/untouched.js';
import type { Part, Run } from '../../model/run.js';
import { type Facts, isPending } from '../../rules/facts.js';

import type { Examination } from './examination.js';

/** The patched check once it has been green, with how its code differs from the original's. */
export type Green = Pick<Sides, 'patched' | 'code' | 'untouched'>;

export function greenCheck(healthy: Run, untouched: Untouched, { incident }: Facts, exam: Examination): Green {
  const { runner, log, signal } = exam;
  const original = { files: incident.sources, check: (exam.original ?? exam.patched).check };
  const code = codeChange(original, versionOf(exam.patched), healthy);
  const mayOmit = omittable(code, untouched);
  return { patched: new HealthyCheck(runner, exam.patched, healthy, { log, signal, mayOmit }), code, untouched };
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
    if (original && passing) replaying ??= HealthyCheck.onReplay(runner, original, passing, asOriginal);
    return replaying;
  };
  return {
    comparison,
    forMutants,
    challenge: new Challenge(green.patched, comparison, { onTarget, onRecording }, 'fault', progress),
  };
}
