import type { VerifyOptions } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import { isNoise } from '../../traffic/route.js';
import { grade } from '../grade/grade.js';
import { openInputs } from './inputs.js';

/** Grades a candidate against a sealed incident. Wrong input throws an `InputError`. */
export async function verify(options: VerifyOptions): Promise<Report> {
  const inputs = await openInputs(options);
  const { secrets } = inputs;
  const graded = await grade(inputs, options);
  secrets.learn(
    graded.runs.flatMap(({ run }) => (run.mode === 'live' ? run.recording.filter((each) => !isNoise(each)) : [])),
  );
  const report = secrets.json(graded.report);
  secrets.assertClean('the report', JSON.stringify(report));
  if (options.reportDir) {
    const { writeReports } = await import('../../report/write.js');
    const { writeRuns } = await import('./run-records.js');
    await writeReports(report, options.reportDir, (name, content) => secrets.assertClean(name, content));
    writeRuns(graded.runs, options.reportDir, secrets);
  }
  return report;
}
