import { createHash } from 'node:crypto';
import { inspect, types } from 'node:util';
import type { Json } from '../../model/common.js';

const MAX_TEXT = 20_000;
const MAX_ITEMS = 200;
const MAX_DEPTH = 8;

/** What is left out is still told apart by its digest. */
function digest(value: unknown): string {
  const whole = { depth: 50, maxArrayLength: null, maxStringLength: null, sorted: true };
  return createHash('sha256').update(inspect(value, whole)).digest('hex');
}

/** Any value as bounded JSON, in a form that is equal wherever the value is. */
export function serialize(value: unknown, depth = 0): Json {
  if (value === undefined) return { $undefined: true };
  if (typeof value === 'string') return value.length > MAX_TEXT ? value.slice(0, MAX_TEXT) + digest(value) : value;
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $number: String(value) };
  if (typeof value === 'function') return { $function: value.name || String(value).replace(/\s+/g, '').slice(0, 200) };
  if (typeof value !== 'object') return String(value);
  if (types.isRegExp(value)) return { $regex: value.source, flags: value.flags };
  if (types.isDate(value)) return { $date: value.getTime() };
  if (types.isUint8Array(value)) return { $bytes: createHash('sha256').update(value).digest('hex') };
  if (depth >= MAX_DEPTH || types.isPromise(value)) return { $object: true };
  const inner = (item: unknown) => serialize(item, depth + 1);
  if (Array.isArray(value) || types.isSet(value) || types.isMap(value)) {
    const items = [...value];
    const rest = items.length > MAX_ITEMS ? [{ $more: digest(items.slice(MAX_ITEMS)) }] : [];
    return [...items.slice(0, MAX_ITEMS).map(inner), ...rest];
  }
  const fields = value as Record<string, unknown>;
  if (typeof fields.asymmetricMatch === 'function') {
    return { $matcher: String(value), sample: inner(fields.sample), inverse: fields.inverse === true };
  }
  if (typeof fields._selector === 'string') return { $locator: fields._selector };
  if ('_guid' in fields || '_initializer' in fields) return { $object: true };
  return Object.fromEntries(
    Object.keys(fields)
      .sort()
      .slice(0, MAX_ITEMS)
      .map((key) => [key, inner(fields[key])]),
  );
}
