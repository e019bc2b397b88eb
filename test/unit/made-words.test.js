import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inSameWords, inWordsOf } from '../../dist/experiments/runs/made-words.js';
import { describeFault } from '../../dist/faults/describe.js';
import { findField } from '../../dist/faults/find/fields.js';
import { inJson, swapping } from '../../dist/support/swap.cjs';

const SEEDED = { seed: 20261230, numRuns: 100, endOnFailure: true };
const SOURCES = {
  files: new Map([['a.spec.ts', Buffer.from("fill('Leeds'); fill('Ada Park')")]]),
  site: { env: { ACCOUNT: 'monitor' } },
};

/** A run that types these values into controls, posts the first, and finds it on a page beside `leftovers`. */
function runOf(typed, leftovers = []) {
  const [name] = Object.values(typed);
  const json = [['content-type', 'application/json']];
  return {
    given: Object.entries(typed).map(([control, value], nth) => ({
      test: 'joins',
      turn: `${nth} typed`,
      name: control,
      value,
    })),
    steps: [],
    assertions: [
      { matcher: 'toHaveText', selector: `internal:text=${JSON.stringify(name)}i`, args: [`Welcome, ${name}`] },
    ],
    snapshots: [{ elements: [...leftovers, name].map((text) => ({ text: text.replace(/\s/g, ' ').slice(0, 400) })) }],
    recording: [
      {
        ...{ method: 'POST', url: `http://app.test/join?name=${encodeURIComponent(name)}` },
        ...{ requestHeaders: json, requestBody: Buffer.from(JSON.stringify({ name })) },
        ...{ responseHeaders: json, responseBody: Buffer.from(JSON.stringify([...leftovers, name])) },
      },
    ],
  };
}

const madeBy = (...typed) =>
  inSameWords(
    typed.map((each) => runOf(each)),
    SOURCES,
  )[0].made;
const wordsOf = (...typed) => madeBy(...typed)?.map(({ value }) => value);

test('words are made up where the next run gives others, and the page or the check shows them', () => {
  const first = { name: 'Bo Lind', password: 'hunter two', town: 'Leeds', title: 'Bo Lind (new)' };
  const second = { name: 'Cy de Vries', password: 'open sesame', town: 'Leeds', title: 'Cy de Vries (new)' };
  expect(wordsOf(first, second)).toEqual(['Bo Lind']);
  expect(wordsOf({ name: 'Bo Lind' }, { name: 'Bo Lind' })).toBeUndefined();
  expect(wordsOf({ name: 'Note 1711' }, { name: 'Note 1712' })).toBeUndefined();
  expect(wordsOf({ name: 'Note 3fa85f64-57' }, { name: 'Note ab0c9d1e-f2' })).toBeUndefined();
  expect(wordsOf({ name: 'Note k3zq' }, { name: 'Note 8xwa' })).toEqual(['Note k3zq']);
});

test('any run is written down as the first was, in its assertions, pages and traffic', () => {
  const rest = fc.array(fc.stringMatching(/^[ \n][a-z'"&é]{2,8}$/), { maxLength: 120, size: 'max' });
  const words = (first) => rest.map((others) => first + others.join(''));
  fc.assert(
    fc.property(words('Bodil'), words('Cyrus'), (one, other) => {
      const [first, second] = inSameWords([runOf({ name: one }), runOf({ name: other })], SOURCES);
      expect(second).toEqual(first);
    }),
    SEEDED,
  );
});

test("the row that the first run left behind does not become a twin of this run's own", () => {
  const made = madeBy({ name: 'Bo Lind' }, { name: 'Cy de Vries' });
  const { snapshots } = inWordsOf(made, runOf({ name: 'Di Moss' }, ['Bo Lind']), SOURCES);
  expect(snapshots[0].elements.map(({ text }) => text)).toEqual(['Di Moss', 'Bo Lind']);
});

test('a patch may type the words into another control, but a constant is no made-up word', () => {
  const made = madeBy({ name: 'Bo Lind' }, { name: 'Cy de Vries' });
  const expected = (typed) => inWordsOf(made, runOf(typed), SOURCES).assertions[0].args;
  expect(expected({ fullName: 'Di Moss' })).toEqual(['Welcome, Bo Lind']);
  expect(expected({ user: 'monitor' })).toEqual(['Welcome, monitor']);
  expect(expected({ name: 'Ada Park' })).toEqual(['Welcome, Ada Park']);
});

test('a short name is not swapped within a longer word', () => {
  const swap = swapping([['Eve', 'sit']], [inJson]);
  expect(swap('EveLeeds, Events, sit, position, visit')).toBe('sitLeeds, Events, Eve, position, visit');
});

test('a swap undoes itself, and leaves JSON whole', () => {
  const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1 }).map((each) => `<${each}>`);
  fc.assert(
    fc.property(text('ab"\\\n'), text('cd$.*'), (a, b) => {
      const swap = swapping([[a, b]], [inJson]);
      const json = JSON.stringify([a, b, 'rest']);
      expect(JSON.parse(swap(json))).toEqual([b, a, 'rest']);
      expect(swap(swap(json))).toBe(json);
    }),
    SEEDED,
  );
});

test("a field is found in the run's own item, and not in the one that an earlier run left in its place", () => {
  const listing = (...tags) => [{ json: tags.map((tag) => ({ tag, topics: 0 })) }];
  const search = { path: [0, 'topics'], healthy: 0, isKind: () => true, holds: (value) => value === 0 };
  const found = (rename) => findField({ ...search, rename }, listing('tag 17'), listing('tag 18', 'tag 19'), []).path;
  expect(found((text) => text.replace('17', '19'))).toEqual([1, 'topics']);
  expect(found(undefined)).toEqual([0, 'topics']);
});

test('a fault in a long text is described at its difference', () => {
  const text = `${'lorem ipsum '.repeat(20)}dolor`;
  const onPage = { kind: 'element', effect: { type: 'text', nudge: 'next' }, element: { name: '<p>', text } };
  const inAnswer = { kind: 'value', route: 'GET /', field: { in: 'json', path: ['body'] }, value: text, nudge: 'next' };
  for (const fault of [onPage, inAnswer]) expect(describeFault(fault)).toMatch(/dolor" to .*dolo[^r]"/);
});

test("the run's own name outweighs the running number that an earlier run's item has now", () => {
  const listing = (...titles) => [{ json: titles.map((title, id) => ({ id, title })) }];
  const search = { path: [0, 'title'], healthy: 'note 17', isKind: () => true, holds: () => true };
  const rename = (text) => text.replace('17', '19');
  expect(findField({ ...search, rename }, listing('note 17'), listing('note 18', 'note 19'), []).path).toEqual([
    1,
    'title',
  ]);
});
