// Expected values that differ from run to run, and what a patch may change about them.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { baselineOf, markVolatile } from '../../dist/experiments/baseline.js';
import { reworkedExpectations } from '../../dist/experiments/sources/expectations.js';
import { formulasIn } from '../../dist/experiments/sources/formulas.js';
import { looksAsItDid } from '../../dist/model/page.js';
import { Replay } from '../../dist/proxy/replay.js';
import { decide } from '../../dist/rules/verdict.js';
import { assertion, attempt, comparisonOf, exchange, FOUND, factsOf, HOME, red, run, step } from '../support/facts.js';

const filesOf = (source, more = {}) =>
  new Map(Object.entries({ 'a.spec.ts': source, ...more }).map(([name, text]) => [name, Buffer.from(text)]));
const lastLineOf = (source) => [{ file: 'a.spec.ts', line: source.split('\n').length }];
const formula = (source, more) =>
  formulasIn(filesOf(source, more))({ stack: lastLineOf(source), subject: 'value' }).sort();
const codesOf = (facts) => decide(facts).findings.map(({ verdict, code }) => `${verdict} ${code}`);

describe('the formula of an assertion', () => {
  const ONE_MORE = 'const before = await count(5);\nexpect(await count(7)).toBe(before + 1);';

  test.each([
    'const step = 1;\nconst wanted = step + old;\nexpect(items[3].size).toEqual(wanted);',
    'expect(after - before).toBe(1);',
    'expect(Number.parseInt(text, 10)).toBe(before + (3 - 2), { timeout: 500 });',
    "import { next } from './sums';\nexpect(after).toBe(next(before));",
  ])('stays in %j', (source) => {
    expect(formula(source, { 'sums.ts': 'export function next(n) { return n + 1; }' })).toEqual(formula(ONE_MORE));
  });

  test.each([
    'expect(after).toBe(before + 2);',
    'expect(after).toBe(before - 1);',
    'expect(after).toBe(before);',
    'expect(after - 1).toBe(before + 1);',
    'const before = (await count()) - 1;\nexpect(after).toBe(before + 1);',
  ])('differs in %j', (source) => expect(formula(source)).not.toEqual(formula(ONE_MORE)));

  test('ends where names are declared by each other', () => {
    expect(formula('const a = b + 1;\nconst b = a * 2;\nexpect(x).toBe(b);')).toEqual(['*', '+', '1', '2']);
  });

  test('stays when any term is named, and differs when it is changed', () => {
    const term = fc.tuple(fc.constantFrom('+', '-', '*'), fc.integer({ min: 1, max: 999 }));
    const written = (terms) =>
      `expect(x).toBe(${terms.reduce((text, [sign, n]) => `(${text}) ${sign} ${n}`, 'base')});`;
    fc.assert(
      fc.property(fc.array(term, { minLength: 1, maxLength: 5 }), fc.nat(), (terms, pick) => {
        const at = pick % terms.length;
        const [sign, n] = terms[at];
        expect(formula(`const K = ${n};\n${written(terms.with(at, [sign, 'K']))}`)).toEqual(formula(written(terms)));
        expect(formula(written(terms.with(at, [sign, n + 1])))).not.toEqual(formula(written(terms)));
      }),
      { seed: 3, numRuns: 100 },
    );
  });
});

describe('an expected value that each run works out', () => {
  /** Each side is its source, what that expected in a run, and what it typed. */
  function reworked([before, was, oldInput], [after, is, newInput], { original = red([]), changes = [] } = {}) {
    const side = (source, value, typed) =>
      run({
        assertions: [assertion('toBe', [value], { stack: lastLineOf(source), volatile: true, echo: !!typed })],
        steps: typed ? [step('fill', '#name', 100, { detail: typed })] : [],
      });
    const comparison = comparisonOf(side(before, was, oldInput), side(after, is, newInput), { original });
    const sources = [filesOf(before), filesOf(after)];
    const found = reworkedExpectations({ ...comparison, original, sources, changed: ['a.spec.ts'], changes });
    return found.map(({ by, from, to }) => `${by}: ${from} => ${to}`);
  }
  const READY = ["expect(note).toBe(id + ' is ready');", '… is ready'];
  const ONE_MORE = ['expect(n).toBe(before + 1);', 41];
  const TWO_MORE = ['expect(n).toBe(before + 2);', 57];

  test('is held to the words that the sources spell out', () => {
    expect(reworked(READY, ["expect(note).toBe([id, 'is ready'].join(' '));", 'b72 is ready'])).toEqual([]);
    expect(reworked(READY, ["expect(note).toBe(id + ' is late');", 'b72 is late'])).toEqual(['words: ready => late']);
    expect(reworked(READY, ["expect(note).toBe(id + ' is not ready');", 'b72 is not ready'])).toEqual([
      'words:  => not',
    ]);
  });

  test('may hold another name that the check types', () => {
    const typing = (word, id) => [
      `const name = '${word} ' + id;\nexpect(said).toBe('Saved ' + name);`,
      `Saved ${word} ${id}`,
      `${word} ${id}`,
    ];
    expect(reworked(typing('Scone', 71), typing('Bagel', 82))).toEqual([]);
  });

  test('is held to its arithmetic, unless the original holds on the target or the change is declared', () => {
    expect(reworked(ONE_MORE, TWO_MORE)).toEqual(['formula: 1 => 2']);
    const original = run({ assertions: [assertion('toBe', [56], { stack: lastLineOf(ONE_MORE[0]) })] });
    expect(reworked(ONE_MORE, TWO_MORE, { original })).toEqual([]);
    expect(reworked(ONE_MORE, TWO_MORE, { changes: [{ from: '1', to: '2' }] })).toEqual([]);
  });

  test.each([
    ['words', 'FAILED expected-value-changed'],
    ['formula', 'UNCERTAIN assertion-unproven'],
    ['input', 'UNCERTAIN assertion-unproven'],
  ])('with other %s is %s, although every fault is caught', (by, code) => {
    const healthy = run({ assertions: [assertion('toBe', [42], { volatile: true })] });
    expect(codesOf(factsOf(comparisonOf(healthy, healthy)))).toEqual([]);
    const comparison = comparisonOf(healthy, healthy, { reworked: [{ index: 0, by, from: 'a', to: 'b' }] });
    expect(codesOf(factsOf(comparison))).toEqual([code]);
  });
});

test("a constant in a run's own row is sealed as it is, and a made-up value is not", () => {
  const cell = (id, text) =>
    assertion('toHaveText', [text], { subject: 'locator', selector: `tr >> text="Tea ${id}"` });
  const sealed = (first, second) => {
    const marked = markVolatile([cell(17, first)], [run({ assertions: [cell(18, second)] })], new Map());
    return baselineOf(run(), marked, []).assertions[0];
  };
  expect(sealed('9.95', '9.95')).toMatchObject({ volatile: true, constant: true, args: ['9.95'] });
  expect(sealed('No. 17', 'No. 18')).toMatchObject({ volatile: true, constant: undefined, args: ['No. …'] });
});

test('an assertion that is merged into another may not gain a new value there', () => {
  const [sealed, patched] = [run({ assertions: [assertion('toBe', [42])] }), run()];
  const merged = (found) => codesOf(factsOf(comparisonOf(sealed, patched, { attempts: [attempt('caught', found)] })));
  expect(merged(FOUND)).toEqual([]);
  expect(merged({ ...FOUND, changed: { from: 42, to: 43 } })).toEqual(['FAILED expected-value-changed']);
});

test('a wrong value behind the first failure of the original keeps a patch from passing', () => {
  const [sealed, patched] = [42, 42].map((value, i) =>
    run({ assertions: [assertion('toBe', [value], { selector: `$.v${i}` })] }),
  );
  const stuck = red(sealed.assertions);
  const original = { runs: [stuck], diagnosis: { state: 'unexplained' } };
  const later = { red: stuck, diagnosis: { state: 'persists', symptom: 'value', text: 'it reads 43, not 42' } };
  const comparison = comparisonOf(sealed, patched, { original: stuck });
  expect(codesOf(factsOf(comparison, { original }))).toEqual([]);
  expect(codesOf(factsOf(comparison, { original: { ...original, later } }))).toEqual(['FAILED incident-dodged']);
});

test.each([
  [{ visible: true, clipped: true }, true],
  [{ visible: false }, true],
  [{ visible: true }, false],
])('an element that gains a heading which is %j looks as it did: %s', (heading, isAlike) => {
  const nav = { path: 'nav:1', parent: -1, text: 'Pages 2 items', visible: true };
  const page = { elements: [nav, { path: 'nav:1/h2:1', parent: 0, text: 'Pages', ...heading }] };
  expect(looksAsItDid({ text: '2 items' }, nav, page)).toBe(isAlike);
  expect(looksAsItDid({ text: '3 items' }, nav, page)).toBe(false);
});

test('a replay follows a made-up name in a form that has lost another field', () => {
  const requestHeaders = [['content-type', 'application/x-www-form-urlencoded']];
  const responseHeaders = [['content-type', 'application/json']];
  const posted = (form) =>
    exchange(
      'POST /teas',
      { saved: 'Green Sencha' },
      { requestHeaders, responseHeaders, requestBody: Buffer.from(form) },
    );
  const answer = new Replay([posted('kind=&name=Green+Sencha')], HOME).answer(posted('name=Black+Assam'));
  expect(JSON.parse(answer.responseBody)).toEqual({ saved: 'Black Assam' });
});
