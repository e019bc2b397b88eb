import type { RunContext } from '../../experiments/run-context.js';
import { changedFiles } from '../../project/sources/read.js';
import { dependencyChange, installDependencies } from '../../project/workspace/dependencies.js';
import { heldRequirements } from '../../rules/requirements.js';

import { Unevaluable } from '../../support/errors.js';
import { withOrigin } from '../../support/url.js';
import { matchChecks } from './checks.js';
import type { LoadedChecks, Session } from './session.js';

/** Makes a workspace for each version of the project, and reads the checks from them. */
export async function loadChecks(session: Session, context: RunContext): Promise<LoadedChecks | undefined> {
  const { facts, candidate, progress } = session;
  const { manifest, sources, baseline } = facts.incident;
  const { target } = facts.binding;
  let dependencies: string | undefined;
  const changed = dependencyChange(candidate.before, candidate.after);
  try {
    if (changed.length > 0) progress('Installing the changed dependencies, without their scripts');
    dependencies = changed.length > 0 ? await installDependencies(candidate.after) : undefined;
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
    facts.obstacle = {
      code: 'dependencies-not-installed',
      message: error.message,
      next: 'Change the dependencies in a pull request of their own.',
    };
    return undefined;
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
  const original = (atSealing ?? matched).before;
  // The base may have moved the check since it was sealed.
  const moved =
    atSealing && !matched.before
      ? await matchChecks(sealed, patched, manifest.check, changedFiles(sources, candidate.after), false)
      : undefined;
  const check = matched.error ? undefined : (moved ?? matched).after;
  const alarms = check?.kind !== 'playwright' || patched === base || (await patched.failureFailsRun(check));
  facts.loaded = {
    check,
    error: matched.error,
    sealed: withOrigin(heldRequirements(manifest, original, matched.before), manifest.origins.passing, facts.home),
    sealedLocations: original?.locations ?? [],
    failureFailsRun: alarms || (!!original && !(await sealed.failureFailsRun(original))),
  };
  facts.siblings = matched.siblings.map(({ affected: _affected, ...sibling }) => sibling);
  if (matched.error && !original) {
    // The fault may lie with this machine or these variables, and not with the patch.
    facts.loaded = undefined;
    facts.obstacle = {
      code: 'project-not-loaded',
      message: `Neither the original nor the patched check loads. ${matched.error.split('\n')[0]}`,
      next: "Give --project a folder with the project's dependencies installed, and the variables that it needs.",
    };
  } else if (check && !check.plan) {
    facts.obstacle = {
      code: 'check-not-runnable',
      message: `A check of this kind cannot be run here, so only its settings were compared.`,
      next: 'Review the change by hand.',
    };
  }
  if (!check?.plan) return undefined;

  const aliases = [manifest.origins.failing, ...(manifest.origins.passing ? [manifest.origins.passing] : [])];
  return {
    ...{ context, base },
    runner: context.runnerFor(target, aliases, manifest.thirdParties),
    original: original && { project: sealed, check: original },
    patched: { project: patched, check },
    affected: new Set(matched.siblings.filter(({ affected }) => affected).map(({ before }) => before.id)),
  };
}
