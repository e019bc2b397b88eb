import { cut } from '../support/text.js';
import type { Json, Location } from './common.js';
import { isObject } from './json.js';
import type { Assertion } from './run.js';

const SHOWN = 120;
/** How much of what two texts share is shown before their first difference. */
const LEAD = 30;

function whole(value: Json | undefined): string {
  if (value === undefined || (isObject(value) && value.$undefined)) return 'undefined';
  if (isObject(value) && typeof value.$regex === 'string') return `/${value.$regex}/${value.flags}`;
  return Array.isArray(value) ? `[${value.map(whole).join(', ')}]` : JSON.stringify(value);
}

export const show = (value: Json | undefined): string => cut(whole(value), SHOWN);

/** Shortens two texts to `length`, so that both still show the first place where they differ. */
export function atDifference(a: string, b: string, length = SHOWN): [string, string] {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const isInView = a === b || Math.max(a.length, b.length) <= length || shared < length - LEAD;
  const from = (text: string) => (isInView ? text : `…${text.slice(shared - LEAD).replace(/^[\udc00-\udfff]/, '')}`);
  return [cut(from(a), length), cut(from(b), length)];
}

/** Two values as `show` gives them, but long ones at their difference. */
export const showBoth = (a: Json | undefined, b: Json | undefined): [string, string] =>
  atDifference(whole(a), whole(b));

export const place = (location: Location | undefined): string =>
  location ? `${location.file}:${location.line}` : 'an unknown line';

/** A selector without Playwright's internal spelling: `testid="total"`. */
export const selectorText = (selector: string): string =>
  selector
    .replaceAll('internal:', '')
    .replace(/testid=\[[\w-]+=("[^"]*")s?\]/g, 'testid=$1')
    .replace(/"[is]\b/g, '"');

type Described = Pick<Assertion, 'matcher' | 'negated' | 'args' | 'subject' | 'selector'>;

const subjectOf = ({ selector, subject }: Described) => (selector ? selectorText(selector) : subject);

function describeBeside(assertion: Described, other: Described): string {
  const { matcher, negated, args } = assertion;
  const [what] = atDifference(subjectOf(assertion), subjectOf(other), 100);
  const shown = args.map((value, index) => showBoth(value, other.args[index])[0]);
  return `expect(${what})${negated ? '.not' : ''}.${matcher}(${shown.join(', ')})`;
}

export const describeAssertion = (assertion: Described): string => describeBeside(assertion, assertion);

/** Two versions of an assertion, with a long selector or argument shown where they differ. */
export const describeBoth = (a: Described, b: Described): [string, string] => [
  describeBeside(a, b),
  describeBeside(b, a),
];
