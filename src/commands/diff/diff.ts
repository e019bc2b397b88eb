import { compareSources } from '../../lint/compare.js';
import type { IntendedChange } from '../../model/common.js';
import type { Finding } from '../../model/finding.js';
import type { Waiver } from '../../model/incident.js';
import type { RequirementsMode } from '../../model/report.js';
import { readGitChange } from '../../project/sources/git.js';
import { exitCodeOf } from '../../rules/verdict.js';
import { projectSecrets } from '../verify/secrets.js';
import { type DiffReport, writeDiffReport } from './report.js';

export interface DiffOptions {
  project: string;
  base: string;
  intendedChanges?: IntendedChange[];
  waivers?: Waiver[];
  mode?: RequirementsMode;
  /** A folder that `prepareReportFolder` has made. */
  reportDir?: string;
}

/** Applies the static rules to the work tree. */
export async function diff(options: DiffOptions): Promise<DiffReport> {
  const { project, base, intendedChanges: changes, waivers = [], mode = 'enforce', reportDir } = options;
  const { before, after, projectPath } = await readGitChange(project, base);
  const found = compareSources(before, after, { changes }).map((each): Finding => {
    const waiver = waivers.find(({ finding }) => finding === each.id);
    return waiver ? { ...each, verdict: 'NOTE', waived: waiver.reason } : each;
  });
  const gravestFirst = ['FAILED', 'UNCERTAIN', 'NOTE'].flatMap((each) =>
    found.filter(({ verdict }) => verdict === each),
  );
  // A finding quotes the change, into which a value from an env file may have been pasted.
  const findings = found.length > 0 ? (await projectSecrets(project, before, { env: {} })).json(gravestFirst) : [];
  const gravest = findings[0]?.verdict;
  const verdict = gravest === 'FAILED' || gravest === 'UNCERTAIN' ? gravest : null;
  const report = { verdict, mode, exitCode: verdict ? exitCodeOf(verdict, mode) : 0, findings };
  if (reportDir) await writeDiffReport(report, projectPath, reportDir);
  return report;
}
