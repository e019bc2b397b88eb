import type { VerifyOptions } from '../../model/options.js';
import { rehome } from '../../proxy/origins.js';
import type { Facts } from '../../rules/facts.js';
import { InputError } from '../../support/errors.js';
import { targetUrl, withOrigin } from '../../support/url.js';
import type { Inputs } from '../verify/inputs.js';

export const DEFAULT_REPETITIONS = 20;

/** What is known before anything is read or run, with the incident moved to the target's origin. */
export async function firstFacts({ incident, candidate }: Inputs, options: VerifyOptions): Promise<Facts> {
  const target = targetUrl(options.target, '--target');
  const home = new URL(target).origin;
  const { executor = 'playwright', targetMetadata, targetRevision } = options;
  const { origins, check } = incident.manifest;
  if (executor !== 'playwright') {
    if (check.kind === 'playwright')
      throw new InputError(`--executor ${executor} runs Checkly checks, and ${check.id} is a plain Playwright check.`);
    (await import('../../runners/cloud/run.js')).assertCloudCredentials();
  }
  const metadata = targetMetadata
    ? (await import('../../project/target-metadata.js')).readTargetMetadata(targetMetadata)
    : undefined;
  const { failing, passing, ...rest } = incident;
  const texts = () => [...Object.values(options.env ?? {}), ...[...candidate.after.values()].map(String)];
  return {
    incident: {
      ...rest,
      baseline: withOrigin(incident.baseline, origins.passing ?? origins.failing, home),
      failing: rehome(failing, origins.failing, home),
      passing: passing && rehome(passing, origins.passing ?? home, home),
    },
    home,
    binding: { target, candidateRevision: candidate.summary.revision, targetRevision, metadata },
    executor,
    repetitions: options.repetitions ?? DEFAULT_REPETITIONS,
    changedFiles: candidate.summary.changedFiles,
    isDeclared: (value) => texts().some((text) => text.toLowerCase().includes(value)),
  };
}
