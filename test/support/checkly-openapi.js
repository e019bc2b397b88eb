import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { ROOT } from './cli.js';

// Checkly's OpenAPI document states no licence, so it is used from beside the repository where it is there.
const FILE = path.join(ROOT, '../shared/checkly-openapi.json');

export const hasOpenApi = fs.existsSync(FILE);

/** OpenAPI 3.0 schemas as JSON Schema: `nullable` becomes a choice, and formats and examples go. */
function plain(schema) {
  if (Array.isArray(schema)) return schema.map(plain);
  if (typeof schema !== 'object' || schema === null) return schema;
  const { nullable, format, example, default: _, discriminator, properties, oneOf, ...rest } = schema;
  const converted = Object.fromEntries(Object.entries(rest).map(([key, value]) => [key, plain(value)]));
  if (properties) converted.properties = mapValues(properties);
  if (oneOf) converted.anyOf = plain(oneOf);
  if (converted.$ref) converted.$ref = converted.$ref.replace('#/components/schemas/', 'api#/definitions/');
  return nullable ? { anyOf: [{ type: 'null' }, converted] } : converted;
}

const mapValues = (schemas) => Object.fromEntries(Object.entries(schemas).map(([name, one]) => [name, plain(one)]));

let spec;
let ajv;
const validators = new Map();

/** How a reply to a GET differs from the document. Null where the document does not describe the route. */
export function replyProblems(route, body) {
  if (!hasOpenApi) return null;
  if (!spec) {
    spec = JSON.parse(fs.readFileSync(FILE, 'utf8').replace(/[\n\r\t]/g, ' '));
    ajv = new Ajv({
      strict: false,
      validateSchema: false,
      unicodeRegExp: false,
      code: { optimize: false },
      inlineRefs: false,
    });
    ajv.addSchema({ definitions: mapValues(spec.components.schemas) }, 'api');
  }
  const content = spec.paths[route]?.get?.responses[200]?.content;
  if (!content) return null;
  if (!validators.has(route)) validators.set(route, ajv.compile(plain(Object.values(content)[0].schema)));
  const validate = validators.get(route);
  return validate(body) ? [] : validate.errors.map(({ instancePath, message }) => `${route}${instancePath} ${message}`);
}
