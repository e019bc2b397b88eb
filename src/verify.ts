import type { VerifyOptions } from './model/options.js';
import type { Report } from './model/report.js';
import { firstFacts } from './pipeline/first-facts.js';
import { openInputs } from './pipeline/inputs.js';
import type { Session } from './pipeline/session.js';
import { buildReport } from './report/build.js';
import { decide } from './rules/verdict.js';
import { isNoise } from './scene/route.js';

/** Grades a candidate against a sealed incident. Wrong input throws an `InputError`. */
export async function verify(options: VerifyOptions): Promise<Report> {
  const started = Date.now();
  const inputs = await openInputs(options);
  const { candidate, secrets, incident } = inputs;
  const facts = await firstFacts(inputs, options);
  const session: Session = { options, candidate, facts, played: [], progress: options.progress ?? (() => {}) };

  if (facts.changedFiles.length > 0) {
    const { compareSources } = await import('./checks/source/compare.js');
    facts.source = compareSources(candidate.before, candidate.after, {
      changes: incident.manifest.intendedChanges,
      runsFollow: true,
    });
  }
  const ran =
    decide(facts).verdict === 'FAILED' ? undefined : await (await import('./pipeline/runs.js')).runStages(session);

  secrets.learn(
    session.played.flatMap(({ run }) => (run.mode === 'live' ? run.recording.filter((each) => !isNoise(each)) : [])),
  );
  const report = secrets.json(
    buildReport(session, decide(facts), { digest: incident.digest, wallMs: Date.now() - started, ...ran }),
  );
  secrets.assertClean('the report', JSON.stringify(report));
  if (options.reportDir) {
    const { writeReports } = await import('./report/write.js');
    const { writeRuns } = await import('./pipeline/run-records.js');
    await writeReports(report, options.reportDir, (name, content) => secrets.assertClean(name, content));
    writeRuns(session.played, options.reportDir, secrets);
  }
  return report;
}
