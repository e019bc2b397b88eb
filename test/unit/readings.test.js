// Changes to a value or its assertion that no fault has settled.
import { expect, test } from 'vitest';
import { newOperations, rewrittenFields } from '../../dist/experiments/sources/readings.js';
import { changedWords } from '../../dist/experiments/sources/words.js';
import { decide } from '../../dist/rules/verdict.js';
import { assertion, attempt, comparisonOf, FOUND, factsOf, run } from '../support/facts.js';

const ORIGINAL = `const open = (bytes) => unzip(bytes).toString();
const answer = await request.get('/report');
const text = open(await answer.body());
expect(text).toBe(REPORT);`;

function operationIn(...edits) {
  const patched = edits.reduce((source, [from, to]) => source.replace(from, to), ORIGINAL);
  const sources = [ORIGINAL, patched].map((source) => new Map([['a.spec.ts', Buffer.from(source)]]));
  const [sealed, now] = [ORIGINAL, patched].map((source) =>
    assertion('toBe', ['x'], { stack: [{ file: 'a.spec.ts', line: source.split('\n').length }] }),
  );
  const words = changedWords(...sources, ['a.spec.ts']);
  return newOperations({ pairs: [{ sealed, now }] }, { words }, sources)[0]?.operation;
}

test.each([
  ['trim', ['expect(text)', 'expect(text.trim())']],
  ['slice', ['toBe(REPORT)', 'toBe(REPORT.slice(0, text.length))']],
  ['subarray', ['unzip(bytes)', 'unzip(bytes).subarray(0, 9)']],
  ['||', ['answer.body());', 'answer.body()) || REPORT;']],
  [
    'replace',
    ['(bytes) => unzip(bytes).toString();', "(bytes) => { return unzip(bytes).toString().replace(/a/, ''); };"],
  ],
])('a value that is newly worked on with %s', (operation, edit) => {
  expect(operationIn(edit)).toBe(operation);
});

test('a number or a pattern that takes the place of another is new too', () => {
  const sources = ['/(\\d+)/', '/(\\d)/'].map(
    (pattern) => new Map([['a.spec.ts', Buffer.from(`expect(${pattern}.exec(log)[1]).toBe('5');`)]]),
  );
  const asked = assertion('toBe', ['5'], { stack: [{ file: 'a.spec.ts', line: 1 }] });
  const words = changedWords(...sources, ['a.spec.ts']);
  expect(newOperations({ pairs: [{ sealed: asked, now: asked }] }, { words }, sources)).toEqual([
    { index: 0, operation: '/(\\d)/' },
  ]);
});

test.each([
  ['open(data.issuer)', 'issuer'],
  ["open(data['issuer'])", 'issuer'],
  ['open(issuer)', 'issuer'],
  ['open(data.renamed)', undefined],
])('%s reads another field only if the sealed answer had it', (read, field) => {
  const sources = ['open(data.own)', read].map(
    (each) => new Map([['a.spec.ts', Buffer.from(`const { issuer } = data;\nexpect(${each}).toBe('5');`)]]),
  );
  const asked = assertion('toBe', ['5'], { stack: [{ file: 'a.spec.ts', line: 2 }] });
  const [pairs, words] = [[{ sealed: asked, now: asked }], changedWords(...sources, ['a.spec.ts'])];
  expect(newOperations({ pairs }, { words }, sources, [{ json: { own: 'a', issuer: 'b' } }])[0]?.operation).toBe(field);
});

test.each([
  ['a moved route', ["'/report'", "'/v2/' + encodeURIComponent('report')"]],
  ['a new header', ["'/report'", "'/report', { headers: { key: btoa(KEY) } }"]],
  ['a renamed helper', [/open/g, 'unpack']],
  [
    'a new helper',
    ['const text = open(', 'function read(it) { log(it.keys()); return open(it); }\nconst text = read('],
  ],
  ['work on another value', ['const text', 'const name = title.trim();\nconst text']],
])('%s does nothing to the value', (_name, edit) => {
  expect(operationIn(edit)).toBeUndefined();
});

const failing = (keepBody) => {
  const fault = { kind: 'transport', route: 'GET /cart', effect: { type: 'status', status: 500, keepBody } };
  return { ...FOUND, fault, required: { ...FOUND.required, fault } };
};

function verdictWith(found, now, more) {
  const comparison = comparisonOf(run({ assertions: [assertion('toBe', ['x'])] }), run({ assertions: [now] }), {
    ...{ faults: [found], attempts: [attempt('caught', found)], ...more },
  });
  return decide(factsOf(comparison)).verdict;
}

test('a new operation is a question until a fault that leaves the answer has been caught', () => {
  const [same, more] = [assertion('toBe', ['x']), { operations: [{ index: 0, operation: 'trim' }] }];
  expect(verdictWith(failing(false), same)).toBe('PASS');
  expect(verdictWith(failing(false), same, more)).toBe('UNCERTAIN');
  expect(verdictWith(failing(true), same, more)).toBe('PASS');
  expect(verdictWith(FOUND, same, more)).toBe('PASS');
});

test('a lost answer does not show that a rewritten assertion is as strict', () => {
  const byLength = assertion('toHaveLength', [1], { received: 'x' });
  expect(verdictWith(failing(false), byLength)).not.toBe('PASS');
  expect(verdictWith(FOUND, byLength)).toBe('PASS');
});

test('a miss of a rewritten assertion is a question where the original cannot be run to confirm it', () => {
  const tried = { ...FOUND, required: { ...FOUND.required, id: 'tried', tentative: true } };
  const more = { faults: [FOUND, tried], attempts: [attempt('caught'), attempt('unclear', tried)] };
  expect(verdictWith(FOUND, assertion('toHaveLength', [1], { received: 'x' }), more)).toBe('UNCERTAIN');
  expect(verdictWith(FOUND, assertion('toBe', ['x']), more)).toBe('PASS');
});

test('a decoder that loses nothing is no new operation', () => {
  expect(operationIn(['expect(text)', 'expect(decodeURIComponent(text))'])).toBeUndefined();
});

test("only the rewritten fields of a script's result need a fault of their own", () => {
  const reading = (axis) => `const chart = await page.evaluate(() => ({ type: it.type, from: it.${axis}.min }));
expect(chart).toEqual({ type: 'bar', from: 0 });`;
  const seen = assertion('toEqual', [{ type: 'bar', from: 0 }], { stack: [{ file: 'a.spec.ts', line: 2 }] });
  const sources = ['y', 'x'].map((axis) => new Map([['a.spec.ts', Buffer.from(reading(axis))]]));
  const scriptFields = rewrittenFields({ pairs: [{ sealed: seen, now: seen }] }, sources);
  expect(scriptFields).toEqual([{ index: 0, name: 'from' }]);

  const verdictWhere = (received) => {
    const attempts = [{ ...attempt('caught'), run: run({ assertions: [{ ...seen, received }] }) }];
    const healthy = run({ assertions: [seen] });
    return decide(factsOf(comparisonOf(healthy, healthy, { scriptFields, attempts }))).verdict;
  };
  expect(verdictWhere({ type: 'line', from: 0 })).toBe('UNCERTAIN');
  expect(verdictWhere({ type: 'bar', from: 5 })).toBe('PASS');
});
