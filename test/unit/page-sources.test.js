// Where a page of a new release gets its data from, and the reads that a patch aims elsewhere.
import { expect, test } from 'vitest';
import { findRoutes } from '../../dist/faults/find/routes.js';
import { pastItsTie, withCopies } from '../../dist/faults/value/neighbours.js';
import { conditionEntries } from '../../dist/rules/conditions/index.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, comparisonOf, exchange, HOME, run } from '../support/facts.js';

const CHROME = ['user-agent', 'HeadlessChrome/140'];
const BY_PAGE = { requestHeaders: [CHROME, ['accept-language', 'en']] };
const calls = (more, ...rows) =>
  callsOf(
    rows.map(([route, json]) => exchange(route, json, more)),
    HOME,
  );
const faultAt = (path, value) => ({
  kind: 'value',
  route: 'GET /runs',
  field: { in: 'json', path },
  value,
  nudge: 'next',
});

test.each([
  ['/worker.js?v=2', false],
  ['/cart', true],
])('with no language and the referrer %s, a request is the check’s own: %s', (from, direct) => {
  expect(calls({ requestHeaders: [CHROME, ['referer', HOME + from]] }, ['GET /a'])[0].direct).toBe(direct);
});

test("a route that the original's page asks at a new address is not taken for one that is less like it", () => {
  const [models, info] = [
    ['GET /api/models/search', { models: ['a'] }],
    ['GET /api/preview/info', {}],
  ];
  const sealed = calls(BY_PAGE, ['GET /api/preview/models/search', { models: ['a'] }]);
  const placeFor = (original, patched) =>
    findRoutes({
      sealed,
      original: calls(BY_PAGE, ...original),
      patched: calls(BY_PAGE, ...patched),
      originalGreen: false,
    }).get(sealed[0].route);
  expect(placeFor([info], [info]).state).toBe('found');
  expect(placeFor([info, models], [info]).state).toBe('lost');
  expect(placeFor([info, models], [info, models])).toEqual({ state: 'found', route: models[0] });
});

test("a text's new copy in the same item is changed with it, but only for a page", () => {
  const [was, is] = [
    [{ tag: 'a' }, { tag: 'a' }],
    [
      { tag: 'a', name: 'a' },
      { tag: 'a', name: 'a' },
    ],
  ];
  const copiesFor = (asker) =>
    withCopies(faultAt([1, 'tag'], 'a'), 'GET /runs', {
      traffic: { sealed: calls(asker, ['GET /runs', was]), patched: calls(asker, ['GET /runs', is]) },
    }).copies;
  expect([copiesFor(BY_PAGE), copiesFor({})]).toEqual([[[1, 'name']], undefined]);
});

test.each([
  [[1, 5, 5], 31],
  [[1, 5, 6], undefined],
])('a near miss in the middle of %j becomes %j in other data', (was, to) => {
  const traffic = { sealed: calls({}, ['GET /runs', was]), patched: calls({}, ['GET /runs', [10, 20, 30]]) };
  expect(pastItsTie(faultAt([1], 20), faultAt([1], 5), { traffic }).to).toBe(to);
});

test.each([
  ['box+small', [], 1],
  ['box+small', ['one'], 0],
  ['box', [], 0],
])('a search for %s that is to find %j raises %i questions', (query, wanted, count) => {
  const searching = (words) =>
    run({
      assertions: [assertion('toEqual', [wanted])],
      recording: [exchange(`GET /plants?q=${words}`, wanted), exchange('GET /plants?q=box', [], { startMs: 2000 })],
    });
  const comparison = comparisonOf(searching('box'), searching(query));
  comparison.code.words.texts = [' small'];
  expect(conditionEntries(comparison)).toHaveLength(count);
});
