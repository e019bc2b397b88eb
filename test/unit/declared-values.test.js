import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { appRemovals, droppedWith } from '../../dist/commands/review/replaced-text.js';
import { pairAssertions } from '../../dist/experiments/pairing.js';
import { declarationOf } from '../../dist/model/changes.js';
import { changedTowards, withChanges } from '../../dist/model/predicate.js';
import { assertion, HOME, run } from '../support/facts.js';

describe('a declaration', () => {
  const leaf = fc.oneof(
    fc.integer({ min: 0, max: 5 }),
    fc.constantFrom('ash', 'birch', 'a "quoted" elm'),
    fc.boolean(),
  );
  const whole = fc.oneof(
    fc.array(leaf),
    fc.dictionary(fc.constantFrom('x', 'y', 'z'), fc.oneof(leaf, fc.array(leaf)), { noNullPrototype: true }),
  );

  test('of a list or an object makes just that value of the old one', () => {
    fc.assert(
      fc.property(whole, whole, (from, to) => {
        expect(withChanges(from, [declarationOf({ from, to })])).toEqual(to);
      }),
      { seed: 11, numRuns: 300 },
    );
  });

  test('allows its value in any of the places that had the old one, and no other value', () => {
    const changes = [{ from: '200', to: '300' }];
    const box = { width: 200, height: 200 };
    expect(changedTowards(box, { width: 200, height: 300 }, changes)).toEqual({ width: 200, height: 300 });
    expect(changedTowards(box, { width: 200, height: 400 }, changes)).toEqual({ width: 200, height: 300 });
  });

  test('in brackets that are no JSON is a text', () => {
    expect(withChanges('see [old] notes', [{ from: '[old]', to: '[new]' }])).toBe('see [new] notes');
  });
});

test('counts that each grow by one keep their places', () => {
  const counts = (...numbers) =>
    run({
      assertions: numbers.map((n, i) =>
        assertion('toHaveCount', [n], {
          subject: 'locator',
          selector: 'li',
          stack: [{ file: 'a.spec.ts', line: i + 1 }],
        }),
      ),
    });
  const { pairs } = pairAssertions(counts(3, 2), counts(4, 3), HOME, []);
  expect(pairs.map(({ sealed, now }) => `${sealed.args}=>${now.args}`)).toEqual(['3=>4', '2=>3']);
});

test("a text is dropped only where the test and all of the app's changed files lose it", () => {
  const edited = (files) =>
    new Map(Object.entries(files).map(([name, texts]) => [name, texts.map((text) => Buffer.from(text))]));
  const removals = appRemovals(
    edited({
      'notice.tsx': ['<p>Closed for pruning</p><p>Mind the roots</p>', ''],
      'footer.tsx': ['', '<p>Mind the roots</p>'],
      'notice.test.tsx': ["'Only in a unit test'", ''],
    }),
    new Set(),
  );
  const texts = new Set(['Closed for', 'Mind the roots', 'Only in a unit test', 'prun']);
  expect(droppedWith(removals, texts, new Set())).toEqual(['Closed for']);
  expect(droppedWith(removals, texts, texts)).toEqual([]);
});
