import { same } from '../support/collections.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { fold } from '../support/swap.cjs';
import { isOfWholeValues, isRetyping, typeAsked } from './changes.js';
import type { IntendedChange, Json } from './common.js';
import { isLeaf, isObject, leavesOf } from './json.js';
import type { Assertion } from './run.js';

/** What an assertion asks, apart from what it asks it of. */
export type Predicate = Pick<Assertion, 'matcher' | 'negated' | 'args'>;

const OPPOSITES: Record<string, string> = {
  toBeHidden: 'toBeVisible',
  toBeDisabled: 'toBeEnabled',
  toBeUndefined: 'toBeDefined',
  toBeFalsy: 'toBeTruthy',
};
const FLAGS: Record<string, string> = {
  toBeVisible: 'visible',
  toBeEnabled: 'enabled',
  toBeChecked: 'checked',
  toBeAttached: 'attached',
};

/** One spelling for matchers that mean the same. */
export function canonical({ matcher, negated, args }: Predicate): Predicate {
  const [first] = args;
  const opposite = OPPOSITES[matcher];
  if (opposite) return { matcher: opposite, negated: !negated, args };
  const flag = isObject(first) ? first[FLAGS[matcher] ?? ''] : undefined;
  if (typeof flag === 'boolean') return { matcher, negated: flag ? negated : !negated, args: [] };
  if (matcher === 'toHaveAttribute' && first === 'aria-checked' && args[1] === 'true')
    return { matcher: 'toBeChecked', negated, args: [] };
  if (matcher === 'toBeNull') return { matcher: 'toBe', negated, args: [null] };
  if (/^to(Strict)?Equal$/.test(matcher) && isLeaf(first)) return { matcher: 'toBe', negated, args };
  return { matcher, negated, args };
}

export const predicateKey = (predicate: Predicate): string => JSON.stringify(Object.values(canonical(predicate)));

/** The place in the code of one use of an assertion, which is the same in every run of that code. */
export const siteKey = ({ matcher, stack }: Pick<Assertion, 'matcher' | 'stack'>): string =>
  `${matcher}@${stack
    .slice(0, 3)
    .map(({ file, line }) => `${file}:${line}`)
    .join('<')}`;

export const isTextMatcher = (matcher: string): boolean =>
  /^to(HaveText|ContainText|HaveTitle|HaveAccessible\w+)$/.test(matcher);

/** True for an assertion that something is not on the page. */
export function isAbsence(predicate: Predicate): boolean {
  const { matcher, negated, args } = canonical(predicate);
  return matcher === 'toHaveCount' ? args[0] === 0 && !negated : negated && /^toBe(Visible|Attached)$/.test(matcher);
}

/** The limit that an assertion puts on a number, with the limit itself or the nearest number beyond it as what it refuses. */
export function boundOf(predicate: Predicate): { limit: number; refused: number } | undefined {
  const [limit] = predicate.args;
  if (!/^toBe(Less|Greater)Than/.test(predicate.matcher) || typeof limit !== 'number') return undefined;
  const step = Number.isInteger(limit) ? 1 : 1e-9;
  const refused = [0, -1, 1].map((by) => limit + by * step).find((each) => !accepts(predicate, each));
  return refused === undefined ? undefined : { limit, refused };
}

/** True where one bound takes a number that another, on the same side, refuses. */
export function isWider(old: Predicate, now: Predicate | undefined): boolean {
  const refused = boundOf(old)?.refused;
  if (!now || refused === undefined || !boundOf(now)) return false;
  return !!accepts(now, refused) && accepts(old, Number.MAX_VALUE) === accepts(now, Number.MAX_VALUE);
}

/** A text as Playwright compares it. */
export { fold };

export function regexOf(value: Json | undefined): RegExp | undefined {
  if (!isObject(value) || typeof value.$regex !== 'string') return undefined;
  try {
    return new RegExp(value.$regex, String(value.flags).replace(/[gy]/g, ''));
  } catch {
    return undefined;
  }
}

function textHolds(
  expected: Json | undefined,
  text: string,
  whole: boolean,
  options: Json | undefined,
): boolean | undefined {
  const ignoreCase = isObject(options) && options.ignoreCase === true;
  const regex = regexOf(expected);
  if (regex) return new RegExp(regex, ignoreCase ? 'i' : regex.flags).test(text);
  if (typeof expected !== 'string') return undefined;
  const [wanted = '', found = ''] = [expected, text].map((each) =>
    ignoreCase ? fold(each).toLowerCase() : fold(each),
  );
  return whole ? found === wanted : found.includes(wanted);
}

function holds({ matcher, args }: Predicate, value: Json | undefined): boolean | undefined {
  const [expected, second] = args;
  const numbers = typeof value === 'number' && typeof expected === 'number';
  switch (matcher) {
    case 'toBe':
      return isLeaf(expected) ? value === expected : undefined;
    case 'toEqual':
    case 'toStrictEqual':
      if (typeAsked(expected)) return typeof value === typeAsked(expected);
      return JSON.stringify(expected)?.includes('"$') ? undefined : same(value, expected);
    case 'toBeDefined':
      return value !== undefined;
    case 'toBeOfType':
      return typeof value === expected;
    case 'toBeTruthy':
      return !!value;
    case 'toBeOK':
      return Number(value) >= 200 && Number(value) < 300;
    case 'toBeGreaterThan':
      return numbers && value > expected;
    case 'toBeGreaterThanOrEqual':
      return numbers && value >= expected;
    case 'toBeLessThan':
      return numbers && value < expected;
    case 'toBeLessThanOrEqual':
      return numbers && value <= expected;
    case 'toBeCloseTo':
      return numbers && Math.abs(value - expected) < 10 ** -Number(second ?? 2) / 2;
    case 'toHaveLength':
      return typeof value === 'string' || Array.isArray(value) ? value.length === expected : undefined;
    case 'toHaveCount':
      return typeof value === 'number' ? value === expected : undefined;
    case 'toContain':
    case 'toMatch':
      if (Array.isArray(value)) return value.some((item) => same(item, expected));
      return typeof value === 'string' && (regexOf(expected)?.test(value) ?? value.includes(String(expected)));
    case 'toBeEmpty':
      return typeof value === 'string' ? value === '' : undefined;
    case 'toHaveCSS':
    case 'toHaveAttribute':
      return typeof value === 'string' && args.length > 1 ? textHolds(second, value, true, args[2]) : undefined;
    case 'toContainClass':
      if (typeof value !== 'string' || typeof expected !== 'string') return undefined;
      return fold(expected)
        .split(' ')
        .every((name) => fold(value).split(' ').includes(name));
    case 'toHaveURL':
      if (typeof value !== 'string' || typeof expected !== 'string')
        return textHolds(expected, String(value), true, second);
      return URL.canParse(expected, value) && new URL(expected, value).href === value;
    default:
  }
  if (!isTextMatcher(matcher) && !/^toHave(Value|Class|Id)$/.test(matcher)) return undefined;
  const whole = matcher !== 'toContainText';
  if (!Array.isArray(expected))
    return typeof value === 'string' ? textHolds(expected, value, whole, second) : undefined;
  if (!Array.isArray(value)) return undefined;
  if (whole)
    return (
      value.length === expected.length && expected.every((each, i) => textHolds(each, String(value[i]), true, second))
    );
  return (
    value.reduce<number>(
      (found, text) => found + Number(!!textHolds(expected[found], String(text), false, second)),
      0,
    ) === expected.length
  );
}

/** Whether an assertion would pass on a value or an element's text. Undefined where only running it can tell. */
export function accepts(predicate: Predicate, value: Json | undefined): boolean | undefined {
  const plain = canonical(predicate);
  const result = holds(plain, value);
  return result === undefined ? undefined : result !== plain.negated;
}

/** The plainest texts that a pattern matches, one for each of its alternatives. */
export function samplesOf(source: string): string[] {
  const group = /\((?:\?:)?((?:\\.|[^()\\])*)\)\??/.exec(source);
  if (group) {
    const expand = (option: string) =>
      source.slice(0, group.index) + option + source.slice(group.index + group[0].length);
    return (group[1] ?? '')
      .split('|')
      .slice(0, 6)
      .flatMap((option) => samplesOf(expand(option)))
      .slice(0, 12);
  }
  return source.split('|').map((option) =>
    option
      .replace(/^\^|\$$|\\b|\\s[*?]|\.[*+]/g, '')
      .replace(/\[(\\?.)[^\]]*\]/g, '$1')
      .replace(/\\d/g, '1')
      .replace(/\\w/g, 'a')
      .replace(/\\s/g, ' ')
      .replace(/(\\?.)\{(\d{1,2})(,\d*)?\}/g, (_all, unit, count) => unit.repeat(Number(count)))
      .replace(/(?<!\\)[*+?]/g, '')
      .replace(/\\(.)/g, '$1'),
  );
}

/** The values that an assertion names, which are the wrong values that it is most likely to let through. */
export function literalsOf({ args, received }: Pick<Assertion, 'args' | 'received'>): Json[] {
  const leaves = leavesOf([...args, Array.isArray(received) ? received : null]);
  return leaves.flatMap(({ path, value }): Json[] => {
    if (path.at(-1) === '$regex') return samplesOf(String(value));
    return value === null || path.at(-1) === 'flags' || String(path.at(-1)).startsWith('$') ? [] : [value];
  });
}

/** A value as a maintainer's declared changes leave it. */
export function withChanges<T extends Json | undefined>(value: T, changes: IntendedChange[]): T {
  const reworded = changes.filter((each) => !isRetyping(each));
  const wholes = changes.filter(isOfWholeValues);
  const change = (item: Json): Json => {
    const replaced = wholes.find(({ from }) => same(JSON.parse(from), item));
    if (replaced) return JSON.parse(replaced.to);
    if (Array.isArray(item)) return item.map(change);
    if (isObject(item)) {
      const { $regex } = item;
      if (typeof $regex !== 'string')
        return Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, change(inner)]));
      return {
        ...item,
        $regex: reworded.reduce(
          (source, { from, to }) => source.replaceAll(escapeRegExp(from), () => escapeRegExp(to)),
          $regex,
        ),
      };
    }
    const whole = reworded.find(({ from }) => from === String(item))?.to;
    if (typeof item === 'number')
      return whole !== undefined && whole.trim() !== '' && Number.isFinite(Number(whole))
        ? Number(whole)
        : (whole ?? item);
    if (typeof item !== 'string')
      return whole === undefined ? item : whole === 'true' || (whole === 'false' ? false : whole);
    // Inside a longer text, only whole words and numbers change: '5=>6' leaves 150 alone.
    const inText = (text: string, { from, to }: IntendedChange) =>
      text.replace(new RegExp(`(?<![\\p{L}\\d]|\\d[.,])${escapeRegExp(from)}(?![\\p{L}\\d]|[.,]\\d)`, 'gu'), () => to);
    return whole ?? reworded.reduce(inText, item);
  };
  return (value === undefined || changes.length === 0 ? value : change(value)) as T;
}

/** The same, but each part that `goal` still has stays. A declared `2=>3` need not hold for every 2 in a list. */
export function changedTowards<T extends Json | undefined>(
  value: T,
  goal: Json | undefined,
  changes: IntendedChange[],
): T {
  if (changes.length === 0 || same(value, goal)) return value;
  const changed = withChanges(value, changes);
  if (same(changed, goal)) return changed;
  if (Array.isArray(value) && Array.isArray(goal) && value.length === goal.length)
    return value.map((item, i) => changedTowards(item, goal[i], changes)) as T;
  if (!isObject(value) || !isObject(goal) || regexOf(value)) return changed;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, changedTowards(item, goal[key], changes)]),
  ) as T;
}

/** The texts that a selector looks for. */
export const quotedIn = (selector = ''): string[] =>
  [...selector.matchAll(/(?:name|text|label)="((?:\\.|[^"\\])*)"/g)].map(([, text = '']) =>
    text.replace(/\\(.)/g, '$1'),
  );

/** The same assertion in another run of the same code. */
export function counterpartIn(
  other: { assertions: Assertion[] },
  assertion: Pick<Assertion, 'matcher' | 'stack'>,
): Assertion[] {
  return other.assertions.filter((each) => siteKey(each) === siteKey(assertion));
}

/** The part of a text that an expected value pins down. */
export function pinned(text: string, expected: Json | undefined): string | undefined {
  const part = regexOf(expected)?.exec(text)?.[0] ?? (typeof expected === 'string' ? expected : '');
  const at = text.toLowerCase().indexOf(part.toLowerCase());
  return part && at >= 0 && part.length < text.length ? text.slice(at, at + part.length) : undefined;
}
