// What the pages of common frameworks do by themselves, and what a check cannot see on them.
import { describe, expect, test } from 'vitest';
import { findRoutesAndPages } from '../../dist/faults/find/pages.js';
import { blindAbsences } from '../../dist/rules/conditions/out-of-sight.js';
import { callsOf } from '../../dist/traffic/calls.js';
import { assertion, comparisonOf, exchange, HOME, red, run, step } from '../support/facts.js';
import { pageOf } from '../support/page.js';

const BROWSER = [
  ['user-agent', 'Chrome/'],
  ['accept-language', 'en'],
];
const fetched = (route, json, more) => exchange(route, json, { requestHeaders: BROWSER, ...more });
const loaded = (route, more) =>
  fetched(route, 'shell', {
    requestHeaders: [...BROWSER, ['upgrade-insecure-requests', '1']],
    responseHeaders: [['content-type', 'text/html']],
    ...more,
  });
const at = (path, html) => ({ ...pageOf(html), url: HOME + path });

function placeOf(route, [sealed, original, patched], pages = {}) {
  const calls = (recording) => callsOf(recording, HOME);
  const traffic = { sealed: calls(sealed), original: calls(original), patched: calls(patched), originalGreen: false };
  return findRoutesAndPages(traffic, [], { sealed: [], patched: run(), ...pages }).get(route);
}

test("a development server's module is no route, even where its answer has no type", () => {
  const module = fetched('GET /src/App.vue', '', {
    status: 304,
    requestHeaders: [...BROWSER, ['sec-fetch-dest', 'script']],
  });
  expect(callsOf([module, fetched('GET /cart')], HOME).map(({ route }) => route)).toEqual(['GET /cart']);
});

describe('a request that the browser makes before the script has loaded', () => {
  const byScript = [fetched('POST /loans'), fetched('GET /done/__data.json', { total: 9 })];
  const byBrowser = [loaded('POST /loans', { status: 303 }), loaded('GET /done')];

  test.each([
    ['POST /loans', 'POST /loans', byScript, byBrowser],
    ['GET /done/__data.json', 'GET /done', byScript, byBrowser],
    ['GET /done', 'GET /done/__data.json', byBrowser, byScript],
  ])('%s stands for %s', (route, now, sealed, patched) => {
    expect(placeOf(route, [sealed, sealed, patched])).toEqual({ state: 'found', route: now });
  });

  test('is not one that the check makes by opening that page', () => {
    const patched = run({ steps: [step('goto', undefined, 10, { detail: '/done' })] });
    expect(placeOf('GET /done/__data.json', [byScript, byScript, byBrowser], { patched })).toEqual({
      state: 'dropped',
    });
  });
});

test('a read that has moved to GraphQL is a query, however like a mutation it is', () => {
  const operation = (query, data) =>
    fetched('POST /graphql', { data }, { requestBody: Buffer.from(JSON.stringify({ query })) });
  const patched = [
    operation('query Watching { watching }', { watching: true }),
    operation('mutation Watch { watch }', { watch: true }),
  ];
  const sealed = [fetched('GET /api/watch', { watching: true })];
  expect(placeOf('GET /api/watch', [sealed, patched, patched]).route).toBe('POST /graphql#watching');
});

describe('a page of an app that answers every address with one document', () => {
  const original = red([assertion('toBeVisible', [], { sighting: { snapshot: 0, elements: [] } })], {
    snapshots: [at('/tools', '')],
  });
  const placeWith = (html, ...more) =>
    placeOf('GET /tools', [[loaded('GET /tools')], [loaded('GET /tools'), ...more], [loaded('GET /catalogue')]], {
      original,
      patched: run({ snapshots: [at('/catalogue', html)] }),
    });
  const [OLD, NEW] = ['<a href="/tools">Old</a>', '<a href="/catalogue">New</a>'];

  test('has moved where the links say so', () => {
    expect(placeWith(NEW)).toEqual({ state: 'found', route: 'GET /catalogue' });
  });
  test('is a question where no link leads to either', () => {
    expect(placeWith('')).toMatchObject({ state: 'lost', move: { from: 'GET /tools', to: 'GET /catalogue' } });
  });
  test('has not moved while users are still sent to it, or while its data fails', () => {
    expect(placeWith(OLD + NEW)).toEqual({ state: 'dropped' });
    expect(placeWith(NEW, fetched('GET /api/tools', {}, { status: 500 }))).toEqual({ state: 'dropped' });
  });
});

describe('an assertion that a row has gone', () => {
  const ROW = 'internal:role=row[name="Soup"i]';
  const list = at('/dishes', '<main><table><tr><td>Soup</td></tr></table></main>');
  const row = list.elements.findIndex(({ tag }) => tag === 'tr');
  const endingOn = (page) =>
    run({
      snapshots: [list, page],
      steps: [step('click', ROW, 100, { sighting: { snapshot: 0, elements: [row] } })],
      assertions: [
        assertion('toHaveCount', [0], { subject: 'locator', selector: ROW, sighting: { snapshot: 1, elements: [] } }),
      ],
    });
  const emptied = at('/dishes?deleted=1', '<main></main>');
  const confirming = at('/dishes/7/delete', '<main>Sure?</main>');
  const doubts = (was, is) => blindAbsences(comparisonOf(endingOn(was), endingOn(is), { original: red([]) }));

  test.each([
    [confirming, /on another page/],
    [at('/dishes', '<main aria-hidden="true"></main><div role="alertdialog">Sure?</div>'), /a dialog hides the page/],
  ])('is a question where the row could not be seen anyway', (page, reason) => {
    expect(doubts(emptied, page).map(({ message }) => message)).toEqual([expect.stringMatching(reason)]);
  });
  test('is none on its own page, or where the original looked elsewhere too', () => {
    expect([...doubts(emptied, emptied), ...doubts(confirming, confirming)]).toEqual([]);
  });
});
