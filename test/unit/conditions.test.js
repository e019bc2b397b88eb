// The rules on the conditions that a check sets, and on the causes of a red original in a browser.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isSpelledOut, tradesInRequests } from '../../dist/experiments/inputs/trades.js';
import { changedWords } from '../../dist/experiments/sources/words.js';
import { accountFor } from '../../dist/rules/incident/cause.js';
import { pastTheCache } from '../../dist/rules/incident/inputs.js';
import { decide } from '../../dist/rules/verdict.js';
import { valuesSent, withOldValue } from '../../dist/traffic/sent.js';
import { assertion, comparisonOf, exchange, factsOf, red, run, step } from '../support/facts.js';

const tab = (more) => ({ visitor: 0, index: 0, device: { width: '375' }, ...more });
const TOTAL = assertion('toBe', [42], { at: 1 });
const shown = (more) =>
  assertion('toBeVisible', [], { subject: 'locator', selector: 'p', timeoutMs: 5000, tab: tab(), ...more });
const OPEN = step('goto', undefined, 10, { detail: '/' });
const SAVE = step('click', 'button', 100, { tab: tab(), began: 90 });
const onPage = (call, at, more) => ({ ...step('', undefined, at, more), call });
const flow = (steps, last = shown(), more = {}) => run({ steps, assertions: [TOTAL, last], ...more });
const files = (text) => new Map([['a', Buffer.from(text)]]);

function questions(sealed, patched, [before, after] = ['', '']) {
  const comparison = comparisonOf(sealed, patched);
  comparison.code.words = changedWords(files(before), files(after), ['a']);
  const { findings } = decide(factsOf(comparison));
  return findings.filter(({ code }) => code === 'conditions-changed').map(({ message }) => message);
}

describe('the same assertion under other conditions is a question', () => {
  const RELOAD = onPage('Page.reload', 200);
  const OFFLINE = onPage('BrowserContext.setOffline', 50, { detail: 'true' });
  const choose = (detail, chosen) => step('selectOption', 'select', 50, { detail, chosen });
  const keptAfterReload = flow([OPEN, SAVE, RELOAD], shown({ afterAction: 'Page.reload ' }));
  const plain = flow([OPEN, SAVE]);
  const second = flow([OPEN, SAVE], shown({ tab: tab({ visitor: 1 }) }));
  const absentAfter = (pausedMs) =>
    flow([step('waitForTimeout', undefined, 500, { pausedMs })], shown({ matcher: 'toBeHidden', pausedMs }));
  const VALUE = shown({ matcher: 'toHaveValue', args: ['Oslo'] });
  const on = (device) => flow([OPEN], shown({ tab: tab({ device }) }));

  test.each([
    ['a wider screen', on({ width: '375' }), on({ width: '1280' }), /width was 375, and is now 1280/],
    ['a lost time zone', on({ timezoneId: 'Asia/Tokyo' }), on({}), /timezoneId/],
    ['no scripts', on({}), on({ javaScriptEnabled: 'false' }), /javaScriptEnabled/],
    ['no longer offline', flow([OPEN, OFFLINE, SAVE]), plain, /setOffline/],
    ['offline too late', flow([OPEN, OFFLINE, RELOAD]), flow([OPEN, RELOAD, OFFLINE]), /loads a page under/],
    [
      'online too soon',
      flow([OPEN, OFFLINE, SAVE]),
      flow([OPEN, OFFLINE, { ...OFFLINE, detail: 'false' }, SAVE]),
      /works the page under/,
    ],
    ['another option', flow([choose('ch', 'Switzerland')]), flow([choose('1', 'Germany')]), /Germany/],
    ['two visitors merged', second, plain, /Two visitors/],
    ['one visitor split', plain, second, /One visitor/],
    ['cookies cleared', plain, flow([OPEN, SAVE, onPage('BrowserContext.clearCookies', 200)]), /clearCookies/],
    ['a lost Shift', flow([{ ...SAVE, traits: ['Shift'] }]), flow([SAVE]), /Shift, which still works/],
    ['a shorter pause', absentAfter(2000), absentAfter(100), /waits 2000 ms/],
    [
      'a value typed in',
      flow([SAVE], VALUE),
      flow([SAVE, step('fill', 'p', 200, { detail: 'Oslo' })], VALUE),
      /sets what/,
    ],
    ['no reload', keptAfterReload, plain, /loading the page again/],
    ['set again', keptAfterReload, flow([OPEN, SAVE, RELOAD, { ...SAVE, began: 290, at: 300 }]), /loading the page/],
  ])('%s', (_name, sealed, patched, message) => {
    expect(questions(sealed, patched)).toEqual([expect.stringMatching(message)]);
    expect(questions(sealed, sealed)).toEqual([]);
  });

  test.each([
    ['a time zone pinned down', on({}), on({ timezoneId: 'UTC' })],
    ['a bundle that names no tabs', flow([OPEN], shown({ tab: undefined })), on({ width: '1280' })],
    ['the same option by its label', flow([choose('ch', 'Switzerland')]), flow([choose('label', 'Switzerland (8%)')])],
    ['a longer pause', absentAfter(100), absentAfter(2000)],
    ['a value typed before the action', flow([SAVE], VALUE), flow([step('fill', 'p', 50), SAVE], VALUE)],
    ['cookies cleared first', plain, flow([onPage('BrowserContext.clearCookies', 5), OPEN, SAVE])],
    ['opened again in place of a reload', keptAfterReload, flow([OPEN, SAVE, { ...OPEN, at: 200 }])],
    [
      'a new step after the reload',
      keptAfterReload,
      flow([OPEN, SAVE, RELOAD, step('click', 'a', 300, { began: 290 })]),
    ],
  ])('but not %s', (_name, sealed, patched) => expect(questions(sealed, patched)).toEqual([]));

  test('an absence that overtakes the wait for a result, unless it waits by itself', () => {
    const element = (text) => ({ tag: 'p', text, label: '', visible: true, attributes: {}, path: text, parent: -1 });
    const snapshots = [['Error'], ['Saved']].map((texts) => ({ url: '/', elements: texts.map(element) }));
    const seen = (snapshot, ...elements) => ({ sighting: { snapshot, elements } });
    const saved = (at) => shown({ selector: 'b', at, ...seen(1, 0) });
    const noError = (at) => shown({ matcher: 'toBeHidden', at, ...seen(1) });
    const inOrder = (first, second, ...earlier) =>
      run({ snapshots, steps: [{ ...SAVE, ...seen(0, 0) }], assertions: [TOTAL, ...earlier, first(200), second(300)] });
    expect(questions(inOrder(saved, noError), inOrder(noError, saved))).toEqual([
      expect.stringMatching(/comes before/),
    ]);
    expect(questions(inOrder(noError, saved), inOrder(saved, noError))).toEqual([]);
    const error = shown({ at: 50, ...seen(0, 0) });
    expect(questions(inOrder(saved, noError, error), inOrder(noError, saved, error))).toEqual([]);
  });

  const asking = (recording, steps = []) => run({ assertions: [TOTAL], recording, steps });
  const as = (user) => ({ requestHeaders: user ? [['authorization', user]] : [] });
  const refused = (user) =>
    asking([exchange('GET /a', {}, as('ada')), exchange('GET /a', {}, { status: 403, ...as(user) })]);
  const stamps = (length, together) =>
    asking(Array(length).fill(exchange('POST /a')), [
      onPage('APIRequestContext.fetch', 5, { detail: 'POST /a', together }),
    ]);

  test('a refusal of a barer or a fuller request', () => {
    expect(questions(refused('ben'), refused())).toEqual([expect.stringContaining('authorization')]);
    expect(questions(refused(), refused('ben'))).toEqual([expect.stringContaining('adds that')]);
  });

  test('a write that is sent less often, or in turn', () => {
    expect(questions(stamps(10), stamps(3), ['i < 10', 'i < 3'])).toEqual([expect.stringContaining('10 times')]);
    expect(questions(stamps(2, true), stamps(2))).toEqual([expect.stringContaining('in turn')]);
    // A poll takes as many tries as it needs.
    expect(questions(stamps(10), stamps(3))).toEqual([]);
  });
});

describe('what accounts for a red original', () => {
  const sealed = flow([OPEN, SAVE]);
  const account = (patched, diagnosis = { state: 'unexplained' }) => {
    const original = red([TOTAL, shown()], { steps: [OPEN, SAVE] });
    return accountFor({ red: original, diagnosis, comparison: comparisonOf(sealed, patched, { original }) });
  };
  const inPopup = shown({ tab: tab({ index: 1 }) });
  const READY = step('waitForSelector', 'body', 50);

  test.each([
    [/another tab/, flow([OPEN, SAVE], inPopup)],
    [/confirmation/, flow([OPEN, SAVE, onPage('Dialog.accept', 110)])],
    [/pointing or scrolling/, flow([OPEN, SAVE, step('hover', 'li', 110)])],
    [/pointing or scrolling/, flow([OPEN, SAVE, onPage('Page.mouseWheel', 110)])],
  ])('%s, unless the app shows a wrong value', (name, patched) => {
    expect(account(patched)).toMatch(name);
    expect(account(patched, { state: 'persists', symptom: 'value', change: { from: 'a', to: 'b' } })).toBeUndefined();
  });

  test('a wait before an action that did nothing', () => {
    expect(account(flow([OPEN, READY, SAVE]), { state: 'unexplained', stalled: true })).toMatch(/was ready/);
    expect(account(flow([OPEN, READY, SAVE]))).toBeUndefined();
  });

  test('not a tab that the check opens itself', () => {
    expect(account(flow([OPEN, SAVE, step('goto', undefined, 200, { detail: '/b' })], inPopup))).toBeUndefined();
  });
});

test('a click that is not awaited does not make the assertion on its result early', () => {
  const sealed = flow([SAVE], shown({ afterAction: 'Frame.click button' }));
  const matchOf = (began) => comparisonOf(sealed, flow([{ ...SAVE, began, at: 1010 }])).pairing.pairs[1].match;
  expect([matchOf(990), matchOf(1005)]).toEqual(['same', 'early']);
});

test('an assertion is early where it now comes between two like clicks, and only the second sends the request', () => {
  const sealed = flow([SAVE, { ...SAVE, at: 500 }], shown({ afterAction: 'Frame.click button', after: 'POST /save' }));
  const matchOf = (at) => {
    const recording = [exchange('GET /cart', { total: 42 }), exchange('POST /save', {}, { startMs: at })];
    return comparisonOf(sealed, flow([SAVE, { ...SAVE, at }], shown(), { recording })).pairing.pairs[1].match;
  };
  expect([matchOf(500), matchOf(1500)]).toEqual(['same', 'early']);
});

describe('a constant in a request', () => {
  const sending = (requestHeaders, body = {}) =>
    exchange('POST /a', {}, { requestHeaders, requestBody: Buffer.from(JSON.stringify(body)) });
  const traded = (was, is, before, after) => {
    const { traffic } = comparisonOf(run({ recording: [was] }), run({ recording: [is] }));
    return tradesInRequests(traffic)
      .filter((trade) => isSpelledOut(trade, [files(before), files(after)], ['a']))
      .map(({ from, to }) => `${from}>${to}`);
  };

  test.each([
    [
      'a header',
      sending([['x-lang', 'de']]),
      sending([['x-lang', 'en']]),
      "'X-Lang': 'de'",
      "'X-Lang': 'en'",
      ['de>en'],
    ],
    [
      'a cookie',
      sending([['cookie', 'a=1; role=clerk']]),
      sending([['cookie', 'a=1']]),
      "role, 'clerk'",
      '',
      ['clerk>'],
    ],
    ['a field', sending([], { n: 1, gift: true }), sending([], { n: 1 }), 'gift: true', '', ['true>']],
    [
      'not a field with a successor',
      sending([], { gift: true }),
      sending([], { wrap: 1 }),
      'gift: true',
      'wrap: 1',
      [],
    ],
    [
      'not one that moves to a variable',
      sending([['key', 'k1']]),
      sending([['key', 'k2']]),
      "key: 'k1'",
      'key: KEY',
      [],
    ],
  ])('that is traded or left out: %s', (_name, was, is, before, after, trades) => {
    expect(traded(was, is, before, after)).toEqual(trades);
  });

  test('is put back where it stood, and nothing else changes', () => {
    const values = fc.dictionary(fc.stringMatching(/^x[a-z]{1,4}$/), fc.stringMatching(/^\w{1,6}$/), { minKeys: 2 });
    const carrier = fc.constantFrom(
      (all) => sending(Object.entries(all)),
      (all) =>
        sending([
          [
            'cookie',
            Object.entries(all)
              .map((pair) => pair.join('='))
              .join('; '),
          ],
        ]),
      (all) => sending([], { inner: all }),
    );
    const contents = (request) =>
      valuesSent(request)
        .map(({ place, name, value }) => `${place} ${name}=${value}`)
        .sort();
    fc.assert(
      fc.property(carrier, values, fc.constantFrom('', 'other-value'), (carry, all, now) => {
        const [old] = valuesSent(carry(all));
        const { [old.name]: _old, ...rest } = all;
        const patched = carry(now ? { ...rest, [old.name]: now } : rest);
        expect(contents(withOldValue(old, now)(patched))).toEqual(contents(carry(all)));
      }),
      { seed: 7, numRuns: 200 },
    );
  });
});

test.each([
  ["await page.setExtraHTTPHeaders({ 'Cache-Control': 'no-cache' });", 'cache-control'],
  ["await page.route('**/collect', (route) => route.abort());", undefined],
])('after %s the header by which a page is asked past the caches is %s', (added, name) => {
  const load = (...requestHeaders) => ({
    ...{ method: 'GET', url: 'http://app.test/', route: 'GET /', requestHeaders, requestBody: Buffer.alloc(0) },
    responseHeaders: [['content-type', 'text/html']],
  });
  const traffic = { original: [load()], patched: [load(['cache-control', 'no-cache'])] };
  const code = { words: changedWords(files(''), files(added), ['a']) };
  expect(pastTheCache({ traffic, code, attempts: [] })).toBe(name);
});
