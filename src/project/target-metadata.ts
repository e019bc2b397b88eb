import { InputError, messageOf } from '../support/errors.js';
import { decodeText, fieldsOf, readInput } from '../support/input.js';
import { LIMITS } from '../support/limits.js';
import { listed, schemaProblems } from '../support/schema.js';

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

function parseJson(text: string, what: string): unknown {
  if (text.trim() === '') throw new InputError(`${what} is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message may quote the file, which could be the wrong one and hold a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*|^".*/s, '');
    throw new InputError(`${what} is not plain JSON, without comments, fences or trailing commas. ${cause}`.trim());
  }
}

/** Reads the file of `--target-metadata`. Fields that it does not know are passed over. */
export function readTargetMetadata(file: string): TargetMetadata {
  const what = `The target metadata ${file}`;
  const value = parseJson(decodeText(readInput(what, file, LIMITS.smallFileBytes)), what);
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
