import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { AnyReport } from '../../report/kinds.js';
import type { Secrets } from '../../secrets/secrets.js';
import { isNoise } from '../../traffic/route.js';

/** The raw record of a run. Bodies and pages are left out. */
function recordOf({
  run: { recording, snapshots: _snapshots, screenshot: _screenshot, ...run },
  ...label
}: LabelledRun) {
  const requests = recording.map(({ method, url, status, startMs, durationMs, error }) => ({
    method,
    url,
    status,
    startMs,
    durationMs,
    error,
  }));
  return { ...label, ...run, requests };
}

/** Returns the report without its secrets. Where there is a folder, it gets every format and the record of each run. */
export async function deliverReport<T extends AnyReport>(
  raw: T,
  runs: LabelledRun[],
  secrets: Secrets,
  reportDir?: string,
): Promise<T> {
  secrets.learn(runs.flatMap(({ run }) => (run.mode === 'live' ? run.recording.filter((each) => !isNoise(each)) : [])));
  const report = secrets.json(raw);
  secrets.assertClean('the report', JSON.stringify(report));
  if (reportDir) {
    const { writeReports } = await import('../../report/write.js');
    const records = runs.map((each) => secrets.json(recordOf(each)));
    await writeReports(report, reportDir, (name, content) => secrets.assertClean(name, content), records);
  }
  return report;
}
