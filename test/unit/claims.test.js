import fc from 'fast-check';
import { expect, test } from 'vitest';
import { missesOf } from '../../dist/faults/lost-claims.js';
import { claimsOf, lostClaims } from '../../dist/model/claims.js';
import { serialize } from '../../dist/runners/harness/serialize.cjs';

const asking = (matcher, ...args) => ({
  matcher,
  negated: false,
  args: args.map((each) => serialize(each)),
  subject: matcher.endsWith('Text') ? 'locator' : 'value',
});
const lost = (sealed, now) => lostClaims({ sealed, now, match: now ? 'changed' : 'removed' });
const TEAS = ['Assam', 'Fuji mist', 'Sencha'];

test.each([
  ['a stricter matcher', asking('toContainText', TEAS), asking('toHaveText', TEAS), []],
  ['a laxer matcher', asking('toHaveText', TEAS), asking('toContainText', TEAS), [0, 1, 2]],
  ['a laxer option', asking('toHaveText', TEAS), asking('toHaveText', TEAS, { ignoreCase: true }), [0, 1, 2]],
  ['a shorter text', asking('toContainText', TEAS), asking('toContainText', TEAS.with(1, 'mist')), [1]],
  ['a pattern', asking('toHaveText', TEAS), asking('toHaveText', TEAS.with(1, /./)), [1]],
  ['one of two equal items', asking('toEqual', [7, 7]), asking('toEqual', [7]), [1]],
  ['the same value in another field', asking('toEqual', { net: 7 }), asking('toEqual', { gross: 7 }), [0]],
  ['fields in another matcher', asking('toEqual', { a: [1], b: 2 }), asking('toMatchObject', { b: 2, a: [1] }), []],
  ['no successor', asking('toContainText', TEAS), undefined, [0, 1, 2]],
])('the claims lost through %s', (_how, sealed, now, positions) => {
  expect(lost(sealed, now)).toEqual(positions);
});

test('an item that is taken out of a list is the one that is lost', () => {
  const lists = fc.uniqueArray(fc.stringMatching(/^[a-z]{5}$/), { minLength: 2, maxLength: 30 });
  const property = fc.property(lists, fc.nat(), fc.constantFrom('toContainText', 'toEqual'), (items, n, matcher) => {
    const at = n % items.length;
    expect(lost(asking(matcher, items), asking(matcher, items.toSpliced(at, 1)))).toEqual([at]);
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test('a near miss is left out only where a new assertion refuses it, and the first never is', () => {
  const [, claim] = claimsOf(asking('toHaveText', TEAS));
  const tried = (successor) => missesOf({ claim, successors: [successor] }, 'Fuji mist').map(({ to }) => to);
  expect(tried(asking('toBe', 'Fuji mist'))).toEqual(['Fuji misx']);
  expect(tried(asking('toContainText', 'mist'))).toEqual(['Fuji misx', 'Not Fuji mist', 'Fuji mist not', 'Fujx mist']);
});
