import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renaming } from '../../dist/faults/find/made-values.js';
import { value as kind } from '../../dist/faults/value/index.js';
import { valueFault } from '../../dist/faults/value/ladder.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { asKnown } from '../../dist/traffic/route.js';
import { exchange, HOME } from '../support/facts.js';

const saving = (path) => callsOf([exchange(`POST ${path}`)], HOME);

test('a random name is followed where one of two runs happens to draw no digit', () => {
  const word = (pattern) => fc.stringMatching(pattern);
  const property = fc.property(word(/^[a-z]{9}$/), word(/^[a-z]{4}\d[a-z]{4}$/), fc.boolean(), (plain, mixed, swap) => {
    const [was, is] = (swap ? [plain, mixed] : [mixed, plain]).map((each) => `note-${each}`);
    expect(renaming(saving(`/files/${was}`), saving(`/files/local/${is}.json`))(`Saved ${was}`)).toBe(`Saved ${is}`);
  });
  fc.assert(property, { seed: 5, numRuns: 100 });
});

test('a word of a route is taken for no name', () => {
  for (const now of ['/sales', '/sales/104233', '/order2'])
    expect(renaming(saving('/orders'), saving(now))('orders')).toBe('orders');
});

test("a folder's own address does not make the route of a name in it ambiguous", () => {
  const known = new Set(['GET /files/', 'GET /files/note-qwrtzkpl']);
  expect(asKnown('GET /files/:id', known)).toBe('GET /files/note-qwrtzkpl');
  expect(asKnown('GET /files/', new Set(['GET /files/:id']))).toBe('GET /files/');
});

test("a run's own item varies although the next run finds it in the same place, and a constant beside it does not", async () => {
  const runAdding = (...names) => ({
    recording: [exchange(`POST /files/${names.at(-1)}`), exchange('GET /files', ['readme', ...names])],
  });
  const view = { run: runAdding('note-17a4'), others: [runAdding('note-17a4', 'note-52c9')], home: HOME };
  const listing = callsOf(view.run.recording, HOME)[1];
  const varies = (value, i) => !!valueFault(view, listing, { in: 'json', path: [i] }, value).volatile;
  expect(listing.json.map(varies)).toEqual([false, true]);

  const change = kind.change(valueFault(view, listing, { in: 'json', path: [1] }, 'note-17a4'));
  const inOwn = renaming(...[view.run, view.others[0]].map(({ recording }) => callsOf(recording, HOME)));
  const { body } = await change(async () => ({ headers: [], body: view.others[0].recording[1].responseBody }), {
    inOwn,
  });
  expect(JSON.parse(body)).toEqual(['readme', 'note-17a4', 'note-52c0']);
});
