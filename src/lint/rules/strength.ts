import type { IntendedChange } from '../../model/common.js';
import { isRecord } from '../../project/imports/parse.js';
import { claimKey, claimOfMatcher } from '../interpret/claims.js';
import { memberTerm } from '../interpret/members.js';
import type { Claim } from '../interpret/model.js';
import {
  constant,
  fromData,
  type Primitive,
  primitiveOf,
  show,
  stringOf,
  toData,
  type Value,
} from '../interpret/values.js';
import { matches } from './matching.js';

export const sameSubject = (a: Claim, b: Claim): boolean => show(a.subject) === show(b.subject);
export const sameCheck = (a: Claim, b: Claim): boolean => claimKey({ ...a, subject: b.subject }) === claimKey(b);

/** Whether whatever equals `value` also equals `wanted`, or has it as a part. */
function fits(value: Value, wanted: Value, partly: boolean): boolean | undefined {
  if (show(value) === show(wanted)) return true;
  if (value.kind !== 'term' && /^expect\.any(thing)?\(/.test(show(wanted))) return true;
  if (value.kind === 'term' || wanted.kind === 'term') return undefined;
  const all = (results: (boolean | undefined)[]) =>
    results.includes(false) ? false : results.includes(undefined) ? undefined : true;
  if (value.kind === 'list' && wanted.kind === 'list') {
    if (value.items.length !== wanted.items.length) return false;
    return all(wanted.items.map((item, index) => fits(value.items[index] ?? item, item, partly)));
  }
  if (value.kind !== 'thing' || wanted.kind !== 'thing') return false;
  if (!partly && value.props.size !== wanted.props.size) return false;
  return all([...wanted.props].map(([key, item]) => fits(value.props.get(key) ?? constant(undefined), item, partly)));
}

function acceptsPlainly(claim: Claim, value: Value): boolean | undefined {
  const { relation, expected, ignoreCase } = claim;
  const [actual, wanted] = [primitiveOf(value), primitiveOf(expected)];
  const fold = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  if (relation === 'truthy') return value.kind === 'term' ? undefined : value.kind !== 'constant' || Boolean(actual);
  if (claim.aspect === 'text' && value.kind === 'list') return undefined;
  if (typeof actual === 'string' && expected.kind === 'pattern') {
    return matches(expected.source, expected.flags + (ignoreCase && !expected.flags.includes('i') ? 'i' : ''), actual);
  }
  if (typeof actual === 'string' && typeof wanted === 'string') {
    if (relation === 'equal') return fold(actual) === fold(wanted);
    if (relation === 'contains') return fold(actual).includes(fold(wanted));
  }
  if (relation === 'equal' || relation === 'subset') return fits(value, expected, relation === 'subset');
  if (relation === 'oneOf' && expected.kind === 'list') return expected.items.some((item) => fits(value, item, false));
  if (relation === 'contains' && value.kind === 'list') return value.items.some((item) => fits(item, expected, false));
  if (typeof actual !== 'number' || typeof wanted !== 'number') return undefined;
  if (relation === 'close') return Math.abs(actual - wanted) < 10 ** -(claim.digits ?? 2) / 2;
  return { '<': actual < wanted, '<=': actual <= wanted, '>': actual > wanted, '>=': actual >= wanted }[relation];
}

/** Whether a claim holds of a subject that has this value. Undefined where that cannot be told. */
function accepts(claim: Claim, value: Value): boolean | undefined {
  const result = acceptsPlainly(claim, value);
  return result === undefined ? undefined : result !== claim.negated;
}

export const isExact = (claim: Claim) => claim.relation === 'equal' && !claim.negated && !claim.ignoreCase;
const says = (claim: Claim, aspect: string, value: Primitive) =>
  claim.aspect === aspect && isExact(claim) && primitiveOf(claim.expected) === value;

/** Whether `a` implies `b`, where they are about different properties of one subject. */
function impliesAcross(a: Claim, b: Claim): boolean {
  const needsElement = /^(text|value|attribute:.*|css:.*)$/.test(a.aspect) && !a.negated;
  if (says(b, 'attached', true)) return needsElement || says(a, 'visible', true) || says(a, 'count', 1);
  if (says(a, 'count', 0) || says(a, 'attached', false))
    return says(b, 'visible', false) || says(b, 'attached', false) || says(b, 'count', 0);
  if (!isExact(a)) return false;
  const value = primitiveOf(a.expected);
  if (a.aspect === 'status' && typeof value === 'number') return says(b, 'ok', value >= 200 && value < 300);
  if (b.aspect === 'empty' && typeof value === 'string') return says(b, 'empty', value === '');
  const counts = (a.aspect === 'text' && b.aspect === 'count') || (a.aspect === '' && b.aspect === 'length');
  const length = a.expected.kind === 'list' && a.expected.items.length;
  return counts && !!length && !!accepts(b, constant(length));
}

/** The claims about single fields that a claim about a whole object or list makes. */
function fieldClaims(claim: Claim): Claim[] {
  const { subject, expected, relation } = claim;
  if (claim.negated || claim.aspect !== '' || (relation !== 'equal' && relation !== 'subset')) return [];
  const entriesOf = (value: Value): [string, Value][] =>
    value.kind === 'thing'
      ? [...value.props]
      : value.kind === 'list'
        ? value.items.map((item, at) => [`${at}`, item])
        : [];
  const known = new Map(entriesOf(subject));
  return entriesOf(expected).map(
    ([key, value]) =>
      claimOfMatcher(
        known.get(key) ?? memberTerm(subject, key),
        value.kind === 'thing' && relation === 'subset' ? 'toMatchObject' : 'toEqual',
        [value],
        false,
      ).claim,
  );
}

/** Whether `b` is sure to hold wherever `a` does. */
export function implies(a: Claim, b: Claim, depth = 0): boolean {
  if (!sameSubject(a, b)) return depth < 4 && fieldClaims(a).some((field) => implies(field, b, depth + 1));
  if (sameCheck(a, b)) return true;
  if (a.aspect !== b.aspect) return impliesAcross(a, b);
  if (isExact(a)) {
    // An exact claim with a computed value is still stricter than one that asks for any part of that value.
    const isPart = /^(contains|subset|close|<=|>=|equal)$/.test(b.relation) && show(a.expected) === show(b.expected);
    return (isPart && !b.negated) || accepts(b, a.expected) === true;
  }
  if (a.negated && b.negated) return implies({ ...b, negated: false }, { ...a, negated: false });
  if (a.negated) return false;
  if (a.relation === 'oneOf' && a.expected.kind === 'list') return a.expected.items.every((item) => accepts(b, item));
  const isNullCheck = b.negated && b.relation === 'equal' && b.expected.kind === 'constant' && b.expected.value == null;
  if (isNullCheck || (b.relation === 'truthy' && !b.negated && a.relation === 'contains')) return true;
  if (b.negated || (a.ignoreCase && !b.ignoreCase)) return false;
  if (a.relation === 'close' && b.relation === 'close') {
    return show(a.expected) === show(b.expected) && (a.digits ?? 2) >= (b.digits ?? 2);
  }
  if (/^[<>]/.test(a.relation)) {
    const limit = primitiveOf(a.expected);
    const inside = Number(limit) + ({ '<': -1, '>': 1 }[a.relation] ?? 0) * (Number(limit) % 1 ? 1e-9 : 1);
    return a.relation[0] === b.relation[0] && accepts(b, constant(inside)) === true;
  }
  return a.relation === b.relation && /^(contains|subset)$/.test(a.relation) && accepts(b, a.expected) === true;
}

/** Wrong texts that lie close to a right one. */
function nearMisses(text: string, aspect: string): string[] {
  const swapped = [...text].slice(0, 40).map((letter, at) => {
    const other = /\d/.test(letter) ? String((Number(letter) + 1) % 10) : /\p{L}/u.test(letter) ? 'q' : letter;
    return text.slice(0, at) + other + text.slice(at + 1);
  });
  // A URL is written without its origin, and one class stands among others.
  const longer = aspect === 'url' ? [] : [`1${text}`, `${text}1`, text.toUpperCase(), text.toLowerCase()];
  return [...longer, ...swapped].filter((miss) => miss !== text);
}

/** Whether `now` follows from `old` and is sure to let through something that `old` did not. */
export function isWeaker(old: Claim, now: Claim): boolean {
  if (!sameSubject(old, now)) return false;
  const asksForValue = /^(text|value|attribute:.*)$/.test(old.aspect) && !old.negated;
  if (asksForValue && says(now, 'visible', true)) return true;
  if (now.aspect === 'count' && old.aspect === 'text' && old.expected.kind === 'list') return implies(old, now);
  if (!implies(old, now) || implies(now, old)) return false;
  // Gone and hidden look the same to a user, and so do these pairs to the app.
  if (says(now, 'visible', false) || says(now, 'empty', true)) return false;
  if (now.relation === 'truthy' && typeof primitiveOf(old.expected) === 'boolean') return false;
  if (now.relation === 'truthy' && now.negated) return false;
  if (old.aspect === 'count' && says(now, 'attached', true)) return false;
  const text = stringOf(old.expected);
  if (text !== undefined && old.relation === 'equal' && now.aspect === old.aspect && !now.negated) {
    const misses = nearMisses(text, old.aspect).some((miss) => accepts(now, constant(miss)));
    const { expected } = now;
    if (expected.kind === 'pattern')
      return misses || (expected.source.includes('|') && !expected.source.includes('\\|'));
    if (old.aspect === 'url')
      return (
        misses || (now.relation === 'contains' && !text.endsWith(stringOf(expected) ?? '')) || stringOf(expected) === ''
      );
  }
  return true;
}

function withChange(old: unknown, change: IntendedChange): unknown {
  if (Array.isArray(old)) return old.map((item) => withChange(item, change));
  if (isRecord(old))
    return Object.fromEntries(Object.entries(old).map(([key, item]) => [key, withChange(item, change)]));
  if (typeof old === 'string') return old.replaceAll(change.from, () => change.to);
  if (String(old) !== change.from) return old;
  return typeof old === 'number' ? Number(change.to) : typeof old === 'boolean' ? change.to === 'true' : change.to;
}

/** A claim as it reads after the changes that a maintainer declared. */
export function withChanges(claim: Claim, changes: IntendedChange[]): Claim {
  const known = toData(claim.expected);
  return known ? { ...claim, expected: fromData(changes.reduce(withChange, known.data)) } : claim;
}
