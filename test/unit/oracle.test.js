import { expect as playwrightExpect } from '@playwright/test';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judge } from '../../dist/experiments/challenge.js';
import { Scheduler } from '../../dist/experiments/runs/scheduler.js';
import { doubtSelection } from '../../dist/faults/find/graphql.js';
import { findRoutes } from '../../dist/faults/find/routes.js';
import { findValue } from '../../dist/faults/value/relocate.js';
import { leavesOf, valueAt, withValue } from '../../dist/model/json.js';
import { accepts, samplesOf, withChanges } from '../../dist/model/predicate.js';
import { stands } from '../../dist/rules/requirements.js';
import { exitCodeOf } from '../../dist/rules/verdict.js';
import { shownIn } from '../../dist/support/likeness.js';
import { accountsIn } from '../../dist/traffic/accounts.js';
import { textsIn } from '../../dist/traffic/html.js';
import { isNoise, routeOf } from '../../dist/traffic/route.js';

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 300 });
const request = (path, body = '', requestHeaders = []) => ({
  method: body ? 'POST' : 'GET',
  url: `http://app.test${path}`,
  requestHeaders,
  requestBody: Buffer.from(body),
});

describe('values', () => {
  test("`accepts` agrees with Playwright's own matchers wherever it gives an answer", () => {
    const value = fc.oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.constantFrom('', 'a', 'ab', 'paid', 'unpaid', null, true, false),
    );
    const unary = fc
      .constantFrom('toBeTruthy', 'toBeFalsy', 'toBeNull', 'toBeDefined', 'toBeUndefined')
      .map((name) => [name, []]);
    const binary = fc.tuple(fc.constantFrom('toBe', 'toEqual', 'toStrictEqual'), fc.tuple(value));
    const bound = fc.tuple(
      fc.constantFrom('toBeLessThan', 'toBeGreaterThanOrEqual', 'toBeCloseTo'),
      fc.tuple(fc.integer({ min: -3, max: 3 })),
    );
    const cases = fc.oneof(fc.tuple(fc.oneof(unary, binary), value), fc.tuple(bound, fc.integer({ min: -3, max: 3 })));
    holds(cases, fc.boolean(), ([[matcher, args], received], negated) => {
      let passed = true;
      try {
        (negated ? playwrightExpect(received).not : playwrightExpect(received))[matcher](...args);
      } catch {
        passed = false;
      }
      expect(accepts({ matcher, negated, args }, received)).toBe(passed);
    });
  });

  test('a number is found where it is shown as money, in either notation', () => {
    holds(fc.integer({ min: 1, max: 99_999_999 }), fc.constantFrom('en-US', 'de-DE', 'fr-FR'), (cents, locale) => {
      const text = new Intl.NumberFormat(locale, { style: 'currency', currency: 'EUR' }).format(cents / 100);
      expect(shownIn(`Total ${text}`, cents)).toBeDefined();
      expect(shownIn(`Total ${text}`, cents * 7 + 3)).toBeUndefined();
    });
  });

  test('changing one value of a document leaves every other as it was', () => {
    holds(
      fc.dictionary(fc.string({ unit: 'grapheme-ascii', maxLength: 3 }), fc.jsonValue({ maxDepth: 3 })),
      fc.nat(),
      (given, pick) => {
        const document = JSON.parse(JSON.stringify(given));
        const leaves = leavesOf(document);
        fc.pre(leaves.length > 0);
        const chosen = leaves[pick % leaves.length];
        const changed = withValue(document, chosen.path, 'changed');
        for (const leaf of leaves) expect(valueAt(changed, leaf.path)).toBe(leaf === chosen ? 'changed' : leaf.value);
      },
    );
  });

  test.each([
    ['^(paid|failed)$', ['paid', 'failed']],
    ['book(ed|ing)', ['booked', 'booking']],
    ['^\\$\\d+\\.\\d{2}$', ['$1.11']],
  ])('the samples of /%s/ are %j', (source, samples) => expect(samplesOf(source)).toEqual(samples));

  test('the texts of markup are found as they are spelled, whatever its attributes hold', () => {
    expect(textsIn('<p title="a > b">Tea &amp; cake<!-- <b> --><b>4')).toEqual(['Tea &amp; cake', '4']);
  });

  test('a declared change applies to whole words and numbers only', () => {
    const changes = [{ from: '5', to: '6' }];
    expect(withChanges([5, '5 items', 150, '150', '1.5', '5.50'], changes)).toEqual([
      6,
      '6 items',
      150,
      '150',
      '1.5',
      '5.50',
    ]);
  });
});

describe('routes and accounts', () => {
  test('an id made by the server never changes a route', () => {
    const id = fc.oneof(
      fc.uuid(),
      fc.nat().map(String),
      fc.stringMatching(/^[a-z]{3}_[0-9a-f]{16}$/),
      fc.stringMatching(/^INV-[0-9a-f]{8}$/),
    );
    holds(id, (made) => {
      expect(routeOf(request(`/api/v2/orders/${made}/items`), 'http://app.test')).toBe('GET /api/v2/orders/:id/items');
    });
  });

  test('a GraphQL route is named by its first field, whatever comments, fragments and aliases come first', () => {
    const route = (query, operationName) =>
      routeOf(request('/q', JSON.stringify({ query, operationName })), 'http://app.test');
    expect(route('# a { b }\nfragment F on Query { mine: stall { id } }\nquery Q { ...F }')).toBe('POST /q#stall');
    expect(route('query A { a } query B { b }', 'B')).toBe('POST /q#b');
    expect(route('tea {green}')).toBe('POST /q');
  });

  test("a page's request is no noise for its name alone", () => {
    const page = [
      ['user-agent', 'Chrome/1'],
      ['accept-language', 'en'],
    ];
    for (const path of ['/api/payments/collect', '/api/patients/7/vitals'])
      expect(isNoise(request(path, '{}', page))).toBe(false);
    expect(isNoise(request('/collect', '{}', [...page, ['sec-fetch-mode', 'no-cors']]))).toBe(true);
  });

  test('an account is found in JSON, in a form and in basic authentication, and an address that is only typed is not', () => {
    const form = [['content-type', 'application/x-www-form-urlencoded']];
    const recording = [
      request('/api/tokens', '{"user":{"email":"A@x.test","password":"p"}}'),
      request('/enter', 'username=b&password=p', form),
      request('/report', '', [['authorization', `Basic ${btoa('c:p')}`]]),
      request('/newsletter', '{"email":"d@x.test"}'),
    ];
    expect(accountsIn(recording)).toEqual(['a@x.test', 'b', 'c']);
  });
});

describe('faults follow drift', () => {
  const call = (json, route = 'GET /invoice', status = 200) => ({
    route,
    json,
    status,
    method: 'GET',
    responseHeaders: [],
    responseBody: null,
  });
  const place = (before, after, path, moves = []) => {
    const fault = {
      kind: 'value',
      route: 'GET /invoice',
      field: { in: 'json', path },
      nudge: 'next',
      value: valueAt(before, path),
    };
    return findValue(fault, [call(before)], [call(after)], { changes: [], moves });
  };

  test('a nested field is found again, and never in a place that held the value before', () => {
    const name = fc.stringMatching(/^[a-z]{4,8}$/);
    holds(
      fc.uniqueArray(name, { minLength: 4, maxLength: 4 }),
      fc.integer(),
      ([field, wrapper, decoy, renamed], value) => {
        const found = place(
          { [field]: value, [decoy]: { [field]: value } },
          { [decoy]: { [field]: value }, [wrapper]: { [renamed]: value } },
          [field],
        );
        expect(found.fault.field.path).toEqual([wrapper, renamed]);
      },
    );
  });

  test('facts that share a value are paired one to one by name', () => {
    const [before, after] = [{ subtotal: 9, total: 9 }, { amounts: { grand_total: 9, subtotal: 9 } }];
    expect(place(before, after, ['total']).fault.field.path).toEqual(['amounts', 'grand_total']);
    expect(place(before, after, ['subtotal']).fault.field.path).toEqual(['amounts', 'subtotal']);
  });

  test('the same place comes first, a tie is not guessed, and a field that is gone is missing', () => {
    expect(place({ total: 9 }, { total: 8, legacy: 9 }, ['total']).changed).toEqual({ from: 9, to: 8 });
    expect(place({ total: 9 }, { a: 9, b: 9 }, ['total']).state).toBe('lost');
    expect(place({ total: 9, quote: 9 }, { quote: 9 }, ['total']).state).toBe('missing');
  });

  test('a tie names a move, and a maintainer settles it by giving one', () => {
    const tied = [{ total: 9 }, { a: 9, b: 9 }, ['total']];
    expect(place(...tied).move).toEqual({ from: 'total', to: 'a' });
    expect(place(...tied, [{ from: 'total', to: 'b' }]).fault.field.path).toEqual(['b']);
  });

  test('a value is found however far into a response it stands', () => {
    const items = (name) => ({ items: Array.from({ length: 12_000 }, (_each, i) => ({ sku: i, [name]: -1 - i })) });
    expect(place(items('price'), items('cost'), ['items', 11_999, 'price']).fault.field.path).toEqual([
      'items',
      11_999,
      'cost',
    ]);
  });

  test('a GraphQL field is not taken for renamed where it still answers, or the server names another', () => {
    const route = 'POST /graphql#book';
    const asking = (fields, json) => ({
      ...request('/graphql', JSON.stringify({ query: `{ book(id: 1) { ${fields} } }` })),
      ...{ route, json, direct: true },
    });
    const answer = { data: { book: { title: 'Emma' } } };
    const path = ['data', 'book', 'title'];
    const judged = (fields, original) =>
      doubtSelection(
        [route, route],
        [path, path],
        {
          sealed: [asking('title', answer)],
          original: [asking('title', original)],
          patched: [asking(fields, answer)],
        },
        [],
      )?.state;
    const refusal = (more = '') => ({ errors: [{ message: `Cannot query field "title" on type "Book".${more}` }] });
    expect(judged('title', answer)).toBeUndefined();
    expect(judged('title: series', answer)).toBe('dropped');
    expect(judged('title: name', refusal())).toBeUndefined();
    expect(judged('title: fullTitle', refusal(' Did you mean "fullTitle"?'))).toBeUndefined();
    expect(judged('title: series', refusal(' Did you mean "fullTitle"?'))).toBe('lost');
  });

  test('a route has moved only where the old one no longer works', () => {
    const [sealed, patched] = [[call({ total: 9 })], [call({ total: 9 }, 'GET /v2/invoice')]];
    const placed = (original) => findRoutes({ sealed, patched, original, originalGreen: false }).get('GET /invoice');
    expect(placed([call({}, 'GET /invoice', 410)])).toEqual({ state: 'found', route: 'GET /v2/invoice' });
    expect(placed(sealed)).toEqual({ state: 'dropped' });
    expect(placed([call({}, 'GET /invoice', 503)])).toEqual({ state: 'lost', reason: expect.stringContaining('503') });
  });

  test('a route that is unlike its successor has moved where its refusal names that', () => {
    const at = (route, json, status) => ({
      ...call(json, route, status),
      ...{
        direct: true,
        responseBody: Buffer.from(JSON.stringify(json)),
      },
    });
    const placed = (message) =>
      findRoutes({
        sealed: [at('GET /login', { key: 'a' })],
        original: [at('GET /login', { message }, 404)],
        patched: [at('GET /users/ada/tokens', { token: 'b' }, 201)],
        originalGreen: false,
      }).get('GET /login').state;
    const messages = ['Use /users/:name/tokens.', 'Use /users/{name}/tokens', 'Use /users/:name/keys.', 'Not found'];
    expect(messages.map(placed)).toEqual(['found', 'found', 'lost', 'lost']);
  });

  test.each([{ error: 403 }, { reworded: 'since' }])(
    'a route that is still refused moves only with others: %j',
    (sealedBody) => {
      const refused = (route, status = 403) => call({ error: status }, route, status);
      const sealed = [call({ total: 9 }, 'GET /bills/open'), call(sealedBody, 'GET /bills/secret', 403)];
      const placed = (route, status) =>
        findRoutes({
          sealed,
          original: [refused('GET /bills/open', 404), refused('GET /bills/secret', status)],
          patched: [call({ total: 9 }, 'GET /invoices/open'), refused(route)],
          originalGreen: false,
        }).get('GET /bills/secret');
      expect(placed('GET /invoices/secret')).toEqual({ state: 'found', route: 'GET /invoices/secret' });
      expect(placed('GET /vault/secret', 404)).toEqual({ state: 'found', route: 'GET /vault/secret' });
      for (const to of ['GET /vault/secret', 'GET /invoices/locked'])
        expect(placed(to)).toMatchObject({ state: 'lost', move: { from: 'GET /bills/secret', to } });
    },
  );

  test('a route that still works may follow only the API version that another route needs', () => {
    const sealed = [call({ token: 'a' }, 'POST /v1/session'), call({ total: 9 }, 'GET /v1/invoice')];
    const placed = (session, status) =>
      findRoutes({
        sealed,
        original: [sealed[0], call({ total: 9 }, 'GET /v1/invoice', status)],
        patched: [call({ token: 'a' }, session), call({ total: 9 }, 'GET /v2/invoice')],
        originalGreen: false,
      }).get('POST /v1/session');
    expect(placed('POST /v2/session', 410)).toEqual({ state: 'found', route: 'POST /v2/session' });
    expect(placed('POST /v2/session', 200)).toEqual({ state: 'dropped' });
    expect(placed('POST /v3/session', 410)).toEqual({ state: 'dropped' });
    expect(placed('POST /v2/sandbox/session', 410)).toEqual({ state: 'dropped' });
  });
});

describe('the verdict', () => {
  test.each([
    ['shadow', [0, 0, 0]],
    ['migration', [0, 1, 0]],
    ['enforce', [0, 1, 2]],
  ])('exits in %s mode with %j', (mode, codes) =>
    expect(['PASS', 'FAILED', 'UNCERTAIN'].map((verdict) => exitCodeOf(verdict, mode))).toEqual(codes),
  );

  test.each([
    ['at-most', 5, [5, 4], [6, null]],
    ['at-most', null, [null, 9], []],
    ['superset', ['a'], [['a', 'b'], null], [[], ['b']]],
    ['superset', null, [null], [['a']]],
    ['subset', ['a'], [[], ['a']], [['a', 'b']]],
    ['keep-false', false, [false], [true]],
    ['keep-true', false, [false, true], []],
  ])('a requirement that is %s %j stands at %j and not at %j', (direction, value, louder, quieter) => {
    expect([...louder, ...quieter].map((now) => stands({ direction, value }, now))).toEqual([
      ...louder.map(() => true),
      ...quieter.map(() => false),
    ]);
  });

  test('a red run is a catch only where the fault was delivered and the run is sound', () => {
    const result = (outcome, delivered) =>
      judge({ outcome, delivered, assertions: [], steps: [], tests: [] }, undefined, { pairs: [], skipped: 0 });
    expect([
      result('red', true),
      result('red', false),
      result('error', true),
      result('green', true),
      result('skipped', true),
    ]).toEqual(['caught', 'unclear', 'unclear', 'missed', 'missed']);
  });

  test.each([
    ['a later one fails', 1, 'Error: expect(locator).toHaveText(expected) failed', 'swallowed'],
    ["the test's limit ends a later one", 1, 'Test timeout of 30000ms exceeded.', 'swallowed'],
    ["the test's limit ends no other", undefined, 'Test timeout of 30000ms exceeded.', 'caught'],
  ])('an assertion that has failed, where %s', (_name, assertion, message, expected) => {
    const assertions = [1, 2].map((line) => ({ matcher: 'toHaveText', stack: [{ file: 'a.js', line }], at: line }));
    const pairs = assertions.map((now) => ({ now, match: 'same' }));
    const run = { outcome: 'red', delivered: true, assertions, steps: [], failure: { assertion, message, at: 2 } };
    expect(judge(run, 0, { pairs, skipped: 0 })).toBe(expected);
  });

  test('an assertion is swallowed also where the next one fails in the same millisecond', () => {
    const assertions = [1, 2].map((line) => ({ matcher: 'toBe', stack: [{ file: 'a.js', line }], at: 1 }));
    const pairs = assertions.map((now) => ({ now, match: 'same' }));
    const run = {
      outcome: 'red',
      delivered: true,
      assertions,
      steps: [],
      failure: { assertion: 1, message: '', at: 1 },
    };
    expect(judge(run, 0, { pairs, skipped: 0 })).toBe('swallowed');
  });
});

test('the scheduler keeps to its workers, and leaves a run that must be alone alone', async () => {
  const scheduler = new Scheduler(2);
  let running = 0;
  const job = (alone) =>
    scheduler.run({ alone }, async (ticket) => {
      running += 1;
      await new Promise(setImmediate);
      const seen = { running, crowded: ticket.crowded };
      running -= 1;
      return seen;
    });
  const seen = await Promise.all([false, false, false, true, false, false].map(job));
  expect(Math.max(...seen.map((each) => each.running))).toBeLessThanOrEqual(2);
  expect(seen[3]).toEqual({ running: 1, crowded: false });
});
