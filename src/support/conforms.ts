import { type Fields, fieldsOf, itemsOf } from './input.js';

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value);
  return type === (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);
}

/**
 * True only where a value surely fits a schema, and false also for a keyword that is not known here.
 * Loading Ajv costs more than the rest of opening a bundle, so it is asked only about what this does not accept.
 */
export function surelyConforms(value: unknown, schema: Fields, root = schema): boolean {
  const fields = fieldsOf(value);
  const properties = fieldsOf(schema.properties);
  const fits = (inner: unknown, part: unknown) => part !== undefined && surelyConforms(inner, fieldsOf(part), root);
  return Object.entries(schema).every(([keyword, rule]) => {
    switch (keyword) {
      case 'type':
        return [rule].flat().some((type) => hasType(value, type));
      case 'enum':
        return itemsOf(rule).includes(value);
      case 'required':
        return itemsOf(rule).every((name) => Object.hasOwn(fields, String(name)));
      case 'properties':
        return Object.keys(properties).every(
          (name) => !Object.hasOwn(fields, name) || fits(fields[name], properties[name]),
        );
      case 'additionalProperties':
        return Object.keys(fields).every((name) => Object.hasOwn(properties, name));
      case 'items':
        return itemsOf(value).every((item) => fits(item, rule));
      case 'minimum':
        return typeof value === 'number' && value >= Number(rule);
      case 'minLength':
        return typeof value === 'string' && [...value].length >= Number(rule);
      case 'pattern':
        return typeof value === 'string' && new RegExp(String(rule), 'u').test(value);
      case '$ref':
        return fits(value, fieldsOf(root.definitions)[String(rule).replace('#/definitions/', '')]);
      default:
        return ['$schema', 'title', 'description', 'definitions'].includes(keyword);
    }
  });
}
