import { matchChecks } from '../../../experiments/match-checks.js';
import { changedFiles } from '../../../project/sources/read.js';
import { InputError } from '../../../support/errors.js';
import { gradeCheck, referenceOf } from '../../grade/index.js';
import type { PastIncident } from '../incidents.js';
import type { Sides } from '../side.js';
import type { Grading } from './as-if-allowed.js';
import { type Setting, subjectOf } from './turn.js';

/** The grading of one side's tests against a sealed incident, on that side's app. */
export async function holdTo(
  { name, incident, before, after }: PastIncident,
  setting: Setting,
  side: keyof Sides,
  home: string,
  repetitions: number,
): Promise<Grading> {
  const { context } = setting;
  const { check: sealed, origins, thirdParties } = incident.manifest;
  const project = context.project(incident.sources, home);
  const { before: check, error } = await matchChecks(project, project, sealed, []);
  if (!check) throw new InputError(`The check that the bundle ${name} seals does not load here. ${error ?? ''}`);
  const patched = await subjectOf(setting, side, home, sealed.id, side === 'base' ? before : after);
  const given = {
    ...{ reference: referenceOf(incident), original: { project, check }, patched, repetitions },
    runner: context.runnerFor(home, [origins.failing, origins.passing ?? []].flat(), thirdParties),
    changedFiles: changedFiles(incident.sources, patched.project.files),
  };
  return (allowed) => gradeCheck({ ...given, ...allowed });
}
