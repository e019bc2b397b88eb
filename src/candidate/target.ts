import { LIMITS } from '../bundle/limits.js';
import { listed, schemaProblems } from '../bundle/schema.js';
import { fieldsOf, readInput, tryJson } from '../capture/input.js';
import { InputError } from '../support/errors.js';

export interface TargetMetadata {
  provider: string;
  deploymentId: string;
  revision: string;
  url: string;
  environment?: string;
}

const TEXT = { type: 'string', minLength: 1 };
const SCHEMA = {
  type: 'object',
  required: ['provider', 'deploymentId', 'revision', 'url'],
  properties: {
    provider: TEXT,
    // GitHub and GitLab number their deployments.
    deploymentId: { type: ['string', 'integer'], minLength: 1 },
    revision: TEXT,
    url: TEXT,
    environment: { type: ['string', 'null'] },
  },
};

/** Reads the file of `--target-metadata`. Fields that it does not know are passed over. */
export function readTargetMetadata(file: string): TargetMetadata {
  const what = `The target metadata ${file}`;
  const value = tryJson(readInput(what, file, LIMITS.smallFileBytes));
  if (value === undefined) throw new InputError(`${what} is not valid JSON.`);
  const { provider, deploymentId, revision, url, environment } = fieldsOf(value);
  const problems = schemaProblems(SCHEMA, value);
  if (typeof url === 'string' && url && !(/^https?:\/\//i.test(url.trim()) && URL.canParse(url))) {
    problems.push('url must be an address that starts with http:// or https://');
  }
  if (problems.length > 0) throw new InputError(`${what} is not valid:${listed(problems)}`);
  const text = (field: unknown) => String(field).trim();
  return {
    provider: text(provider),
    deploymentId: text(deploymentId),
    revision: text(revision),
    url: text(url),
    ...(environment ? { environment: text(environment) } : {}),
  };
}
