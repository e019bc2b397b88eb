import { cut } from '../support/text.js';
import type { Json, Location } from './common.js';
import { isObject } from './json.js';
import type { Assertion } from './run.js';

export function show(value: Json | undefined): string {
  if (value === undefined || (isObject(value) && value.$undefined)) return 'undefined';
  if (isObject(value) && typeof value.$regex === 'string') return `/${value.$regex}/${value.flags}`;
  return cut(Array.isArray(value) ? `[${value.map(show).join(', ')}]` : JSON.stringify(value), 120);
}

export const place = (location: Location | undefined): string =>
  location ? `${location.file}:${location.line}` : 'an unknown line';

/** A selector without Playwright's internal spelling: `testid="total"`. */
export const selectorText = (selector: string): string =>
  selector
    .replaceAll('internal:', '')
    .replace(/testid=\[[\w-]+=("[^"]*")s?\]/g, 'testid=$1')
    .replace(/"[is]\b/g, '"');

export function describeAssertion(
  assertion: Pick<Assertion, 'matcher' | 'negated' | 'args' | 'subject' | 'selector'>,
): string {
  const { matcher, negated, args, subject, selector } = assertion;
  const what = selector ? cut(selectorText(selector), 100) : subject;
  return `expect(${what})${negated ? '.not' : ''}.${matcher}(${args.map(show).join(', ')})`;
}
