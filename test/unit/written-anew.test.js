// What a check that is written anew needs: pairs by element and moment, and faults that fit its lists.
import { describe, expect, test } from 'vitest';
import { pairAssertions } from '../../dist/experiments/pairing.js';
import { aheadOf } from '../../dist/faults/element/lists.js';
import { unlikeItems } from '../../dist/faults/element/strays.js';
import { assertion, HOME, run } from '../support/facts.js';

/** A page from rows of a path and a text. */
function page(...rows) {
  const paths = rows.map(([path]) => path);
  const elements = rows.map(([path, text]) => ({
    ...{ path, text, attributes: {}, visible: true, tag: path.match(/(\w+):\d+$/)[1] },
    parent: paths.indexOf(path.replace(/\/?\w+:\d+$/, '')),
  }));
  return { url: `${HOME}/`, elements };
}
const look = (matcher, args, selector, ...elements) =>
  assertion(matcher, args, { subject: 'locator', received: undefined, selector, sighting: { snapshot: 0, elements } });
const pairsOf = (snapshot, sealed, patched) =>
  pairAssertions(
    run({ snapshots: [snapshot], assertions: sealed }),
    run({ snapshots: [snapshot], assertions: patched }),
    HOME,
    [],
  ).pairs;

const TABLE = page(
  ['table:1', 'Name Tea Jam'],
  ['table:1/tr:1', 'Name'],
  ['table:1/tr:1/th:1', 'Name'],
  ['table:1/tr:2', 'Tea'],
  ['table:1/tr:2/td:1', 'Tea'],
  ['table:1/tr:3', 'Jam'],
  ['table:1/tr:3/td:1', 'Jam'],
);

test('an expected text is paired with the locator that names it, in whichever order they stand', () => {
  const [tea, jam] = ['Tea', 'Jam'].map((text, i) => look('toBeVisible', [], `internal:text="${text}"s`, 4 + 2 * i));
  const sealed = [look('toHaveText', ['Tea'], '.first', 4), look('toHaveText', ['Jam'], '.last', 6)];
  expect(pairsOf(TABLE, sealed, [jam, tea]).map(({ now }) => now.selector)).toEqual([tea.selector, jam.selector]);
});

test.each([
  ['the head', [3, 5], [1, 3, 5], 'moved'],
  ['another row', [3], [3, 5], 'changed'],
])('a count of rows that takes in %s', (_name, olds, news, match) => {
  const counting = (selector, rows) => [look('toHaveCount', [rows.length], selector, ...rows)];
  expect(pairsOf(TABLE, counting('.line', olds), counting('internal:role=row', news))[0].match).toBe(match);
});

test('two cells change their order by their rows, and only where those are neighbours', () => {
  const [, , head, row, tea, , jam] = TABLE.elements;
  expect(aheadOf(tea, jam, TABLE)).toBe(row);
  expect(aheadOf(head, jam, TABLE)).toBeUndefined();
  expect(aheadOf(jam, tea, TABLE)).toBeUndefined();
});

describe('a list that was counted', () => {
  const fault = { kind: 'element', effect: { type: 'remove', counted: true }, element: TABLE.elements[3] };
  test.each([
    ['toBeVisible', [], [{ type: 'stray' }]],
    ['toHaveCount', [3], []],
    ['toHaveText', [['Tea', 'Jam']], []],
  ])('gains an unlike item or none, beside %s %j', (matcher, args, effects) => {
    const pairs = [{ sealed: look('toHaveCount', [2], '.line', 3, 5), now: look(matcher, args, 'tr', 3) }];
    const found = unlikeItems({ fault, required: { fault, assertion: 0 } }, fault, { pairing: { pairs } });
    expect(found.map((each) => each.fault.effect)).toEqual(effects);
  });
});
