import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../../model/common.js';

/** Undefined where Checkly does not document the answer. */
type Answer = boolean | undefined;

interface Comparison {
  matcher: string;
  args(target: string, received: Json | undefined): Json[];
  test(received: Json, target: string): Answer;
}

const isNumeric = (text: string): boolean => text.trim() !== '' && Number.isFinite(Number(text));

function parsed(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}

/** A target is always text. This reads it as the type of what it is compared with. */
function typed(target: string, received: Json | undefined): Json {
  if (typeof received === 'string') return target;
  return typeof received === 'number' && isNumeric(target) ? Number(target) : parsed(target);
}

const equal = (received: Json, target: string): boolean => isDeepStrictEqual(received, typed(target, received));
const isObject = (value: Json): value is Json[] | { [key: string]: Json } =>
  typeof value === 'object' && value !== null;

/** Checkly compares "every element of an array", and does not say whether that holds for one that is a single match. */
function equals(received: Json, target: string): Answer {
  if (equal(received, target)) return true;
  return Array.isArray(received) && received.length > 0 && received.every((item) => equal(item, target))
    ? undefined
    : false;
}

function contains(received: Json, target: string): Answer {
  if (!isObject(received)) return received !== null && String(received).includes(target);
  if (Array.isArray(received) && received.some((item) => equal(item, target))) return true;
  return JSON.stringify(received).includes(target) ? undefined : false;
}

const ordered = (matcher: string, holds: (a: number, b: number) => boolean): Comparison => ({
  matcher,
  args: (target) => [isNumeric(target) ? Number(target) : target],
  test(received, target) {
    if (!isNumeric(target)) return undefined;
    const values = Array.isArray(received) && received.length > 0 ? received : [received];
    if (!values.every((value) => holds(Number(value), Number(target)))) return false;
    // What holds only because null or a boolean was read as a number is not known to hold.
    return (
      values.every((value) => typeof value === 'number' || (typeof value === 'string' && isNumeric(value))) || undefined
    );
  },
});

const POSITIVE: Record<string, Comparison> = {
  EQUALS: { matcher: 'toBe', args: (target, received) => [typed(target, received)], test: equals },
  CONTAINS: { matcher: 'toContain', args: (target) => [target], test: contains },
  HAS_KEY: {
    matcher: 'toHaveProperty',
    args: (target) => [target],
    test: (received, target) => isObject(received) && Object.hasOwn(received, target),
  },
  HAS_VALUE: {
    matcher: 'toContainEqual',
    args: (target) => [parsed(target)],
    test: (received, target) =>
      isObject(received)
        ? Object.values(received).some((value) => equal(value, target))
        : contains(received, target) && undefined,
  },
  IS_EMPTY: {
    matcher: 'toHaveLength',
    args: () => [0],
    test: (received) =>
      received === null || received === '' || (isObject(received) && Object.keys(received).length === 0),
  },
  IS_NULL: { matcher: 'toBeNull', args: () => [], test: (received) => received === null },
  GREATER_THAN: ordered('toBeGreaterThan', (a, b) => a > b),
  LESS_THAN: ordered('toBeLessThan', (a, b) => a < b),
};

const NEGATIVE: Record<string, string> = {
  NOT_EQUALS: 'EQUALS',
  NOT_CONTAINS: 'CONTAINS',
  NOT_HAS_KEY: 'HAS_KEY',
  NOT_HAS_VALUE: 'HAS_VALUE',
  NOT_EMPTY: 'IS_EMPTY',
  NOT_NULL: 'IS_NULL',
};

export interface Compared {
  matcher: string;
  negated: boolean;
  args: Json[];
  /** The match that decided. */
  received: Json | undefined;
  holds: Answer;
}

/** Applies one of Checkly's comparisons to all that an assertion's source matched. Every match must hold. */
export function compare(name: string, target: string, matches: Json[]): Compared {
  const negated = Object.hasOwn(NEGATIVE, name);
  const positive = negated ? (NEGATIVE[name] ?? name) : name;
  const comparison = Object.hasOwn(POSITIVE, positive) ? POSITIVE[positive] : undefined;
  if (!comparison) return { matcher: name, negated, args: [target], received: matches[0], holds: undefined };
  const answers = matches.map((match) => {
    const answer = comparison.test(match, target);
    return answer === undefined ? undefined : answer !== negated;
  });
  const deciding = [answers.indexOf(false), answers.indexOf(undefined), 0].find((index) => index >= 0) ?? 0;
  const received = matches[deciding];
  // With no match, a comparison that needs a value fails. One that a missing value might satisfy is not documented.
  const needsValue = negated === positive.startsWith('IS_');
  const holds = matches.length > 0 ? answers[deciding] : needsValue ? false : undefined;
  return { matcher: comparison.matcher, negated, args: comparison.args(target, received), received, holds };
}
