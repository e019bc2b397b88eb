import { createRequire } from 'node:module';
import type { ErrorObject } from 'ajv';
import { surelyConforms } from './conforms.js';
import type { Fields } from './input.js';

const SHOWN = 40;

function describe({ instancePath, keyword, params, message }: ErrorObject): string {
  const at = (field?: string) => [...instancePath.split('/').slice(1), ...(field ? [field] : [])].join('.') || 'it';
  if (keyword === 'required') return `${at(params.missingProperty)} is missing`;
  if (keyword === 'additionalProperties') return `${at(params.additionalProperty)} is not a known field`;
  if (keyword === 'enum') return `${at()} must be one of ${params.allowedValues.join(', ')}`;
  return `${at()} ${keyword === 'minLength' ? 'must not be empty' : message}`;
}

/** Every way in which a value departs from a JSON Schema. */
export function schemaProblems(schema: Fields, value: unknown): string[] {
  if (surelyConforms(value, schema)) return [];
  const { Ajv } = createRequire(import.meta.url)('ajv') as typeof import('ajv');
  // The schemas are ours and are used once, so checking and optimising them would only cost start-up time.
  const ajv = new Ajv({
    allErrors: true,
    meta: false,
    validateSchema: false,
    strict: false,
    code: { optimize: false },
  });
  const validate = ajv.compile(schema);
  return validate(value) ? [] : (validate.errors ?? []).map(describe);
}

/** One indented line for each problem. */
export function listed(problems: string[]): string {
  const rest = problems.length > SHOWN ? [`and ${problems.length - SHOWN} more`] : [];
  return [...problems.slice(0, SHOWN), ...rest].map((problem) => `\n  - ${problem}`).join('');
}
