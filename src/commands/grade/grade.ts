import type { LabelledRun } from '../../experiments/healthy-check.js';
import type { VerifyOptions } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import { decide } from '../../rules/verdict.js';
import type { Inputs } from '../verify/inputs.js';
import { buildReport } from './build-report.js';
import { firstFacts } from './first-facts.js';
import type { Session } from './session.js';

/** Grades a candidate. The report and the runs still hold secrets. */
export async function grade(inputs: Inputs, options: VerifyOptions): Promise<{ report: Report; runs: LabelledRun[] }> {
  const started = Date.now();
  const { candidate, incident } = inputs;
  const facts = await firstFacts(inputs, options);
  const session: Session = { options, candidate, facts, played: [], progress: options.progress ?? (() => {}) };

  if (facts.changedFiles.length > 0) {
    const { compareSources } = await import('../../lint/compare.js');
    facts.source = compareSources(candidate.before, candidate.after, {
      changes: incident.manifest.intendedChanges,
      runsFollow: true,
    });
  }
  const ran = decide(facts).verdict === 'FAILED' ? undefined : await (await import('./runs.js')).runStages(session);

  const report = buildReport(session, decide(facts), { digest: incident.digest, wallMs: Date.now() - started, ...ran });
  return { report, runs: session.played };
}
