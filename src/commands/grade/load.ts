import { type MatchedSibling, matchChecks } from '../../experiments/match-checks.js';
import type { Subject } from '../../experiments/runs/conditions.js';
import type { RunContext } from '../../experiments/runs/run-context.js';
import type { Progress } from '../../model/common.js';
import { changedFiles } from '../../project/sources/read.js';
import { dependencyChange, installDependencies } from '../../project/workspace/dependencies.js';
import type { Facts } from '../../rules/facts.js';
import { atTarget, heldRequirements } from '../../rules/requirements.js';
import { Unevaluable } from '../../support/errors.js';
import type { Candidate } from '../verify/inputs.js';

/** Both versions of the check, ready to run. */
export interface LoadedChecks {
  /** Absent where the sealed check no longer loads with today's variables. */
  original?: Subject;
  patched: Subject;
  /** The project without the patch, in which the siblings are as they were. */
  base: Subject['project'];
  siblings: MatchedSibling[];
}

interface Loading {
  learnt: Pick<Facts, 'obstacle' | 'loaded' | 'siblings'>;
  checks?: LoadedChecks;
}

const blocked = (code: string, message: string, next: string) => ({ obstacle: { code, message, next } });

/** Makes a workspace for each version of the project, and reads the checks from them. */
export async function loadChecks(
  facts: Facts,
  candidate: Candidate,
  context: RunContext,
  progress: Progress,
): Promise<Loading> {
  const { manifest, sources, baseline } = facts.incident;
  const { target } = facts.binding;
  let dependencies: string | undefined;
  if (dependencyChange(candidate.before, candidate.after).length > 0) {
    progress('Installing the changed dependencies, without their scripts');
    try {
      dependencies = await installDependencies(candidate.after);
    } catch (error) {
      if (!(error instanceof Unevaluable)) throw error;
      return {
        learnt: blocked(
          'dependencies-not-installed',
          error.message,
          'Change the dependencies in a pull request of their own.',
        ),
      };
    }
  }

  progress('Loading the checks');
  const base = context.project(candidate.before, target);
  const patched = facts.changedFiles.length === 0 ? base : context.project(candidate.after, target, { dependencies });
  const sealed = changedFiles(sources, candidate.before).length === 0 ? base : context.project(sources, target);
  // The original runs first, and the patched check gets ready while it does.
  if (baseline.snapshots.length > 0 && facts.executor !== 'checkly') sealed.playwright.warmUp();
  const [matched, atSealing] = await Promise.all([
    matchChecks(base, patched, manifest.check, facts.changedFiles),
    sealed === base ? undefined : matchChecks(sealed, sealed, manifest.check, []),
  ]);
  const { error, siblings } = matched;
  const original = (atSealing ?? matched).before;
  if (error && !original) {
    // The fault may lie with this machine or these variables, and not with the patch.
    const next = "Give --project a folder with the project's dependencies installed, and the variables that it needs.";
    return {
      learnt: blocked(
        'project-not-loaded',
        `Neither the original nor the patched check loads. ${error.split('\n')[0]}`,
        next,
      ),
    };
  }
  // The base may have moved the check since it was sealed.
  const moved =
    atSealing && !matched.before
      ? await matchChecks(sealed, patched, manifest.check, changedFiles(sources, candidate.after), false)
      : undefined;
  const check = error ? undefined : (moved ?? matched).after;
  const subjects = {
    original: original && { project: sealed, check: original },
    patched: check && { project: patched, check },
  };
  const loaded = {
    ...{ check, error },
    sealed: atTarget(heldRequirements(manifest, original, matched.before), check, manifest.origins.passing, facts.home),
    sealedLocations: original?.locations ?? [],
    failureFailsRun:
      !subjects.patched || patched === base || (await failureCounts(subjects.original, subjects.patched)),
  };
  if (subjects.patched && check?.plan)
    return { learnt: { loaded, siblings }, checks: { ...subjects, patched: subjects.patched, base, siblings } };
  const unrunnable = blocked(
    'check-not-runnable',
    'A check of this kind cannot be run here, so only its settings were compared.',
    'Review the change by hand.',
  );
  return { learnt: { loaded, siblings, ...(check ? unrunnable : {}) } };
}

/** False where a failed test fails the original's run, and no longer the patched one's. */
export async function failureCounts(original: Subject | undefined, { project, check }: Subject): Promise<boolean> {
  if (check.kind !== 'playwright' || (await project.failureFailsRun(check))) return true;
  return !!original && !(await original.project.failureFailsRun(original.check));
}
