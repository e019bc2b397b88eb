// The parts of an expected list or object, each of which is an assertion of its own.
import { diffArrays } from 'diff';
import { typeAsked } from './changes.js';
import type { Json } from './common.js';
import { asksTheSame, type Pair } from './comparison.js';
import { isLeaf, isObject, type JsonObject } from './json.js';
import { accepts, isTextMatcher, type Predicate, predicateKey } from './predicate.js';

export interface Claim extends Predicate {
  /** The name of the field that it is about. Empty for an item of a plain list. */
  field: string;
}

const OF_TEXT: Record<string, string> = { StringContaining: 'toContain', StringMatching: 'toMatch' };

function claimsIn(expected: Json, field: string): Claim[] {
  if (isLeaf(expected)) return [{ matcher: 'toBe', negated: false, args: [expected], field }];
  if (!isObject(expected)) return (expected as Json[]).flatMap((item) => claimsIn(item, field));
  const { $matcher, sample = null, inverse } = expected;
  if (typeof $matcher !== 'string')
    return Object.keys(expected).some((key) => key.startsWith('$'))
      ? []
      : Object.entries(expected).flatMap(([key, inner]) => claimsIn(inner, key));
  if (inverse) return [];
  if (/^(Array|Object)Containing$/.test($matcher)) return claimsIn(sample, field);
  const type = typeAsked(expected);
  if (type) return [{ matcher: 'toBeOfType', negated: false, args: [type], field }];
  const matcher = OF_TEXT[$matcher];
  return matcher ? [{ matcher, negated: false, args: [sample], field }] : [];
}

/** Whether a value has all that an expected one spells out, whatever other fields it has. Undefined where only the matcher can tell. */
export function hasAllOf(expected: Json, value: Json | undefined): boolean | undefined {
  const isMatcher = isObject(expected) && Object.keys(expected).some((key) => key.startsWith('$'));
  if (isLeaf(expected) || isMatcher) {
    const [claim] =
      isObject(expected) && /^(Array|Object)/.test(String(expected.$matcher)) ? [] : claimsIn(expected, '');
    return claim && accepts(claim, value);
  }
  const isAlike = Array.isArray(expected) ? Array.isArray(value) && value.length === expected.length : isObject(value);
  if (!isAlike) return false;
  const parts = Object.entries(expected as JsonObject).map(([key, part]) => hasAllOf(part, (value as JsonObject)[key]));
  return parts.includes(false) ? false : parts.every(Boolean) || undefined;
}

/** None for an assertion that asks only one thing. */
export function claimsOf({ matcher, negated, args: [expected = null, ...options] }: Predicate): Claim[] {
  if (negated || isLeaf(expected)) return [];
  if (/^to(Equal|StrictEqual|MatchObject|ContainEqual)$/.test(matcher)) return claimsIn(expected, '');
  return isTextMatcher(matcher) && Array.isArray(expected)
    ? expected.map((item) => ({ matcher, negated, args: [item, ...options], field: '' }))
    : [];
}

function isKeptBy(old: Claim, now: Claim): boolean {
  const isExact = /^to(Be|HaveText)$/.test(now.matcher) && now.args.length === 1 && isLeaf(now.args[0]);
  return (
    old.field === now.field && (predicateKey(old) === predicateKey(now) || (isExact && !!accepts(old, now.args[0])))
  );
}

/** The positions of the sealed claims for which the patched assertion has none that is as strict, in the same order. */
export function lostClaims(pair: Pair): number[] {
  if (asksTheSame(pair)) return [];
  const { sealed, now } = pair;
  const [before, after] = [claimsOf(sealed), now?.subject === sealed.subject ? claimsOf(now) : []];
  return diffArrays(before, after, { comparator: isKeptBy }).flatMap(({ removed, value }) =>
    removed ? value.map((claim) => before.indexOf(claim)) : [],
  );
}

/** What the faults for one claim are about. */
export const claimKey = (assertion: number, position: number): string => `claim ${assertion} ${position}`;

/** What the faults at the edge of an assertion's bound are about. */
export const boundKey = (assertion: number | undefined): string => `bound ${assertion}`;
