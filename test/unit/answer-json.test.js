import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdsPositions, jsonIn, withJson } from '../../dist/traffic/answer-json.js';

const LINES = [['content-type', 'application/x-ndjson; charset=utf-8']];

test('lines of JSON are a list, however they end, and a changed list is written as lines again', () => {
  const items = fc.array(
    fc.record({ name: fc.string({ unit: 'grapheme' }), tons: fc.integer() }, { noNullPrototype: true }),
  );
  const property = fc.property(items, fc.constantFrom('\n', '\r\n', '\n\n'), fc.boolean(), (list, end, isEnded) => {
    const body = Buffer.from(list.map((item) => JSON.stringify(item)).join(end) + (isEnded ? end : ''));
    expect(jsonIn(LINES, body)).toEqual(list);
    const lines = String(withJson({ headers: LINES, body }, list.slice(1)).body).split('\n');
    expect(lines.filter(Boolean).map((line) => JSON.parse(line))).toEqual(list.slice(1));
  });
  fc.assert(property, { seed: 20270102, numRuns: 100 });
});

test('lines that are not JSON, or that no content type announces, are text', () => {
  expect(jsonIn(LINES, Buffer.from('{"a":1}\n{"a":'))).toBeUndefined();
  expect(jsonIn([['content-type', 'text/plain']], Buffer.from('{"a":1}\n{"a":2}'))).toBeUndefined();
});

test('the JSON of events is a list, and a changed one leaves all else in the stream as it was', () => {
  const headers = [['content-type', 'text/event-stream']];
  const streamOf = (list, end) =>
    [': hello', ...list.map((item) => `event: part${end}data: ${JSON.stringify(item)}`), 'data: [DONE]', ''].join(
      end + end,
    );
  const item = fc.record({ text: fc.string({ unit: 'grapheme' }) }, { noNullPrototype: true });
  const property = fc.property(
    fc.array(item, { minLength: 1 }),
    item,
    fc.constantFrom('\n', '\r\n'),
    (list, other, end) => {
      const body = Buffer.from(streamOf(list, end));
      const changed = (to) => withJson({ headers, body }, to).body;
      expect(jsonIn(headers, body)).toEqual(list);
      expect(String(changed(list.with(0, other)))).toBe(streamOf(list.with(0, other), end));
      for (const to of [[...list, other], list.slice(1)]) expect(jsonIn(headers, changed(to)) ?? []).toEqual(to);
    },
  );
  fc.assert(property, { seed: 20270103, numRuns: 100 });
});

test.each([
  [
    'SvelteKit',
    { type: 'data', nodes: [null, { type: 'data', data: [{ name: 1, open: 2, paid: 2 }, 'Drill', false] }] },
    true,
  ],
  ['React Router', [{ _1: 2 }, 'loan', { _3: 4 }, 'total', '£9.00'], true],
  ['Nuxt', [{ data: 1, prerenderedAt: 3 }, ['ShallowReactive', 2], 'Drill', 1799000000000], true],
  ['a list of small records', [{ id: 1 }, { id: 0 }], false],
  ['a message beside its counts', ['done', { added: 12, removed: 1 }], false],
  ['the nodes of a graph', { nodes: [{ data: ['a', 'b'] }] }, false],
])('the data of %s are told from ordinary JSON', (_name, json, isTable) => {
  expect(holdsPositions(json)).toBe(isTable);
});
