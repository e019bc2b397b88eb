import fs from 'node:fs';
import v8 from 'node:v8';
import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { VerifyOptions } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import type { Facts } from '../../rules/facts.js';
import { decide } from '../../rules/verdict.js';
import { InputError } from '../../support/errors.js';
import { targetUrl } from '../../support/url.js';
import type { Inputs } from '../verify/inputs.js';
import { buildReport } from './build-report.js';
import { atOrigin, DEFAULT_REPETITIONS } from './facts.js';

/** What is known before anything runs: the incident, moved to the target's origin, and what reading the patch shows. */
async function firstFacts({ incident, candidate }: Inputs, options: VerifyOptions): Promise<Facts> {
  const target = targetUrl(options.target, '--target');
  const home = new URL(target).origin;
  const { executor = 'playwright', targetMetadata, targetRevision } = options;
  const { check, intendedChanges: changes } = incident.manifest;
  if (executor !== 'playwright') {
    if (check.kind === 'playwright')
      throw new InputError(`--executor ${executor} runs Checkly checks, and ${check.id} is a plain Playwright check.`);
    (await import('../../runners/cloud/run.js')).assertCloudCredentials();
  }
  const metadata = targetMetadata
    ? (await import('../../project/target-metadata.js')).readTargetMetadata(targetMetadata)
    : undefined;
  const { changedFiles, revision: candidateRevision } = candidate.summary;
  const lint = changedFiles.length > 0 ? await import('../../lint/compare.js') : undefined;
  return {
    ...{ incident: atOrigin(incident, home), home, executor, changedFiles },
    binding: { target, candidateRevision, targetRevision, metadata },
    repetitions: options.repetitions ?? DEFAULT_REPETITIONS,
    sources: candidate.after,
    variables: options.env ?? {},
    source: lint?.compareSources(candidate.before, candidate.after, { changes, runsFollow: true }),
  };
}

/** Grades a candidate. The report and the runs still hold secrets. */
export async function grade(inputs: Inputs, options: VerifyOptions): Promise<{ report: Report; runs: LabelledRun[] }> {
  const started = Date.now();
  const first = await firstFacts(inputs, options);
  const { facts, ...ran } =
    decide(first).verdict === 'FAILED'
      ? { facts: first, runs: [] }
      : await (await import('./stages.js')).runStages(first, inputs.candidate, options, started);
  // For judging a labelled suite again without running it. The facts hold whole responses, and no secret is removed.
  if (process.env.VERIFY_FIX_FACTS_FILE)
    fs.writeFileSync(process.env.VERIFY_FIX_FACTS_FILE, v8.serialize(facts), { mode: 0o600 });
  const circumstances = {
    options,
    candidate: inputs.candidate.summary,
    digest: inputs.incident.digest,
    wallMs: Date.now() - started,
    ...ran,
  };
  return { report: buildReport(facts, decide(facts), circumstances), runs: ran.runs };
}
