import type { Json } from '../../model/common.js';
import type { JsonPath, Nudge, OnRoute } from '../../model/fault.js';
import { pathText, valueAt, withValue } from '../../model/json.js';
import { parseJson } from '../../traffic/route.js';
import { nudge } from '../nudge.js';
import { encodedIn } from './encoded.js';

/** Where a value stands in a response. A text is the first that follows `before`, unless it is `everywhere`. */
export type Field =
  | { in: 'json'; path: JsonPath }
  | { in: 'header'; name: string }
  | { in: 'text'; text: string; before: string; everywhere?: boolean };

export interface ValueFault extends OnRoute {
  kind: 'value';
  field: Field;
  nudge: Nudge;
  /** The exact wrong value, in place of the nudge. */
  to?: Json;
  /** The nudge changes only this part of a longer text. */
  part?: string;
  /** The healthy value, which is null for a header that is absent. Unless `volatile`, other values at the same place are left alone. */
  value: Json;
  volatile?: boolean;
  /** Further fields that hold the value, and are changed with it. */
  copies?: JsonPath[];
  /** The totals that the number goes into move with it. */
  summed?: boolean;
  /** The field is a list, and the fault is in the text that its items make with this between them. */
  separator?: string;
  /** A `part` that holds made-up words. It counts in a run whose own words are known. */
  madePart?: string;
  /** The nudge or `to` is for the text that the field holds in Base64. Encoded, a secret in it could not be found. */
  encoded?: {
    part?: string;
    /** In JSON, the place of a number. */
    path?: JsonPath;
  };
}

declare module '../../model/fault.js' {
  interface FaultKinds {
    value: ValueFault;
  }
}

/** The same fault, for the text that an encoded field holds. */
export const decoded = ({ encoded, ...fault }: ValueFault): ValueFault =>
  encoded ? { ...fault, part: encoded.part, value: encodedIn(fault.value)?.text ?? fault.value } : fault;

function wrongInside(fault: ValueFault, path?: JsonPath): string {
  if (!path) return String(wrongValue(fault));
  const json = parseJson(Buffer.from(String(fault.value)));
  const found = valueAt(json, path);
  return found === undefined
    ? String(fault.value)
    : JSON.stringify(withValue(json ?? null, path, wrongValue(fault, found)));
}

/** What a value fault puts in the place of a healthy value. */
export function wrongValue(fault: ValueFault, healthy: Json = fault.value): Json | undefined {
  const { to, part, nudge: how, encoded } = fault;
  if (encoded)
    return encodedIn(healthy)?.encode(wrongInside(decoded({ ...fault, value: healthy }), encoded.path)) ?? healthy;
  if (to !== undefined) return to;
  return part && typeof healthy === 'string'
    ? healthy.replace(part, () => String(nudge(part, how) ?? ''))
    : nudge(healthy, how);
}

export function fieldText(field: Field): string {
  if (field.in === 'json') return `\`${pathText(field.path)}\``;
  return field.in === 'header' ? `the header ${field.name}` : 'the text';
}
