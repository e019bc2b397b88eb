import fs from 'node:fs';
import type { VerifyOptions } from '../../model/options.js';
import { checkReportFolder } from '../../report/folder.js';
import { InputError } from '../../support/errors.js';
import { assertFolder, assertUsage, openIncident, readCandidate } from './inputs.js';

export interface DryRun {
  sound: boolean;
  digest?: string;
  /** Every piece that is missing or wrong. */
  problems: string[];
}

/** Checks every input of `verify`, with no browser, no network and none of the candidate's code. */
export async function dryRun(options: VerifyOptions, problems: string[] = []): Promise<DryRun> {
  assertUsage(options);
  async function attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
      return undefined;
    }
  }
  const { project, targetMetadata, patch, reportDir } = options;
  const { incident, secrets } = (await attempt(() => openIncident(options))) ?? {};
  if (project !== undefined) await attempt(() => assertFolder(project, '--project'));
  if (reportDir) await attempt(() => checkReportFolder(reportDir));
  if (targetMetadata)
    await attempt(async () => (await import('../../project/target-metadata.js')).readTargetMetadata(targetMetadata));
  if (incident || patch === undefined) await attempt(() => readCandidate(options, incident?.sources ?? new Map()));
  else if (patch !== '-' && !fs.existsSync(patch)) problems.push(`The patch ${patch} does not exist.`);
  return { sound: problems.length === 0, digest: incident?.digest, problems: secrets?.json(problems) ?? problems };
}
