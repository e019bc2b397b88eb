import type { VerifyOptions } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import { prepareReportFolder } from '../../report/folder.js';
import { patchOf } from '../../report/patch.js';
import { grade } from '../grade/grade.js';
import { deliverReport } from './deliver.js';
import { openInputs } from './inputs.js';
import { guarded } from './secrets.js';

/** Grades a candidate against a sealed incident. Wrong input throws an `InputError`. */
export async function verify(options: VerifyOptions): Promise<Report> {
  prepareReportFolder(options.reportDir);
  const inputs = await openInputs(options);
  const { secrets, candidate } = inputs;
  const { report, runs } = await guarded(secrets, options, (safe) => grade(inputs, safe));
  const patch = patchOf(candidate.before, candidate.after, report);
  return deliverReport({ ...report, patch }, runs, secrets, options.reportDir);
}
