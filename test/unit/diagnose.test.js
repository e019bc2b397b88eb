import { expect, test } from 'vitest';
import { diagnose } from '../../dist/experiments/cause/diagnose.js';
import { slownessOf } from '../../dist/experiments/cause/slowness.js';
import { wrongRead, wrongText } from '../../dist/experiments/cause/wrong-values.js';
import { callsOf } from '../../dist/traffic/calls.js';

const home = 'http://app.test';
const recordingOf = (json, responseHeaders = [], query = '') => [
  {
    ...{ method: 'GET', url: `${home}/items${query}`, requestHeaders: [], requestBody: Buffer.alloc(0) },
    ...{ status: 200, responseHeaders, responseBody: Buffer.from(JSON.stringify(json)), startMs: 0, durationMs: 5 },
  },
];
const counting = (received) => ({
  ...{ matcher: 'toBe', negated: false, args: [6], subject: 'value', received },
  ...{ stack: [{ file: 'a.spec.ts', line: 3 }], test: 'list' },
});

/** Why a check that expects six items is red, where it counts another number. */
function stateOf(count, json, headers, sealed = {}, later = {}) {
  const run = {
    ...{ outcome: 'red', startedAt: 0, recording: recordingOf(json, headers), steps: [], snapshots: [] },
    assertions: [{ ...counting(count), passed: false, at: 100 }],
    failure: { assertion: 0, at: 100, message: 'Expected 6' },
  };
  const baseline = { assertions: [counting(6)], faults: [], snapshots: [], steps: [] };
  const patched = Object.entries(later).flatMap(([query, answer]) => callsOf(recordingOf(answer, [], query), home));
  return diagnose(run, { baseline, sealed: callsOf(recordingOf(sealed), home), patched, home, changes: [] }).state;
}

test('a shorter list is no wrong value only where the app newly offers the rest', () => {
  expect(stateOf(4, { nextCursor: 'c2' })).toBe('unexplained');
  expect(stateOf(4, {}, [['link', '</items?page=2>; rel="next"']])).toBe('unexplained');
  expect(stateOf(4, {})).toBe('persists');
  expect(stateOf(4, { hasMore: false })).toBe('persists');
  expect(stateOf(7, { nextCursor: 'c2' })).toBe('persists');
  expect(stateOf(4, { nextCursor: 'c2' }, [], { nextCursor: 'c2' })).toBe('persists');
});

test('a total offers the rest only where the patched check gets it by asking with other numbers', () => {
  const [first, rest] = [[...'abcd'], [...'ef']];
  const all = [...first, ...rest];
  const withTotal = (total, later) => stateOf(4, first, [['x-total-count', total]], all, later);
  expect(withTotal('6', { '?limit=50': all })).toBe('unexplained');
  expect(withTotal('6', { '?page=1': first, '?page=2': rest, '?page=3': [] })).toBe('unexplained');
  expect(stateOf(4, { total: 6, items: first }, [], {}, { '?size=9': { items: all } })).toBe('unexplained');
  expect(withTotal('4', { '?limit=50': all })).toBe('persists');
  expect(withTotal('6', { '?hidden=1': all })).toBe('persists');
  expect(withTotal('6', { '?limit=50&state=all': all })).toBe('persists');
  expect(withTotal('6', { '?limit=5': all.slice(0, 5) })).toBe('persists');
});

test('a text beside the part that is asked for may be another in each run', () => {
  const page = (text, id) => ({
    url: `${home}/tip`,
    elements: [
      { tag: 'body', parent: -1, path: 'body:1', attributes: {}, text, label: '', visible: true },
      { tag: 'section', parent: 0, path: 'body:1/section:1', attributes: { id }, text, label: '', visible: true },
    ],
  });
  const asked = { ...counting(), matcher: 'toContainText', args: ['Order placed'], subject: 'locator' };
  const [healthy, sighting] = ['Order placed Try the dates', { snapshot: 0, elements: [1] }];
  const effect = { type: 'text', nudge: 'next', part: 'Order placed' };
  const fault = { kind: 'element', effect, element: { path: 'body:1/section:1', text: healthy } };
  const baseline = {
    assertions: [{ ...asked, sighting }],
    faults: [{ fault, sighting, assertion: 0 }],
    snapshots: [page(healthy, 'note')],
  };
  const wrong = (text) => wrongText({ snapshots: [page(text, 'note')] }, 0, { baseline, changes: [] })?.change.to;
  expect(wrong('Order placed Try the figs')).toBeUndefined();
  expect(wrong('Order refused Try the dates')).toBe('Order refused Try the dates');
});

test('a request that stays open is slow, unless the page has had all the answers that it needed', () => {
  const [answered] = recordingOf([]);
  const fromPage = {
    ...answered,
    requestHeaders: [
      ['user-agent', 'Chrome/120'],
      ['accept-language', 'en'],
    ],
  };
  const open = { ...fromPage, status: 0, startMs: 300, durationMs: 5000 };
  const isSlow = (recording, healthy, steps = []) =>
    !!slownessOf(
      { startedAt: 0, recording, steps, assertions: [], failure: { at: 5300, timeoutMs: 5000 } },
      home,
      callsOf(healthy, home),
    );
  const elsewhere = { ...fromPage, url: `${home}/old-items` };
  expect(isSlow([fromPage, open], [fromPage])).toBe(false);
  expect(isSlow([fromPage, open], [elsewhere])).toBe(false);
  expect(isSlow([fromPage, open], [fromPage, fromPage])).toBe(true);
  const changing = [fromPage, fromPage, { ...answered, method: 'PUT' }];
  expect(isSlow([fromPage, open], changing)).toBe(false);
  expect(isSlow([fromPage, open], changing, [{ call: 'Frame.click', at: 290 }])).toBe(true);
  expect(isSlow([open], [elsewhere])).toBe(true);
  expect(isSlow([fromPage, open], [])).toBe(true);
});

test('an answer that has only gained empty fields holds no wrong value', () => {
  const expecting = (received) => ({ ...counting(received), matcher: 'toEqual', args: [{ name: 'a' }] });
  const baseline = { assertions: [expecting({ name: 'a' })], faults: [] };
  const wrongFor = (received) =>
    wrongRead({ assertions: [expecting(received)], failure: { assertion: 0 }, recording: [] }, 0, {
      ...{ baseline, changes: [], sealed: [] },
    });
  expect(wrongFor({ name: 'a', roles: [], properties: {} })).toBeUndefined();
  expect(wrongFor({ name: 'b' }).text).toContain('not {"name":"a"}');
});
