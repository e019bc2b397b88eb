import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stderrProgress } from '../../dist/cli/progress.js';
import { measure } from '../../dist/experiments/measure.js';
import { Injector } from '../../dist/faults/inject.js';
import { rehome } from '../../dist/proxy/origins.js';
import { Replay } from '../../dist/proxy/replay.js';
import { bypassEntries } from '../../dist/rules/incident/bypasses.js';
import { Vault } from '../../dist/support/vault.js';
import { fieldsSent, withFieldSent } from '../../dist/traffic/calls.js';
import { asKnown, isNoise, routesIn } from '../../dist/traffic/route.js';
import { chosenIn, without } from '../../dist/traffic/sent.js';
import { folder } from '../support/cli.js';

const SEEDED = { seed: 20261225, numRuns: 100 };

const exchange = (url, type = 'application/json', body = '') => ({
  ...{ method: 'POST', url: `http://app.test${url}`, requestHeaders: [['content-type', type]] },
  ...{ requestBody: Buffer.from(body), status: 200, responseHeaders: [], responseBody: Buffer.from('saved') },
});

describe('a random name that does not look like an id', () => {
  const known = new Set(['POST /flows/:id', 'GET /flows/all', 'GET /mail/qwertyui/html']);

  test.each([
    ['POST /flows/run-abcdefgh', 'POST /flows/:id'],
    ['GET /mail/:id/html', 'GET /mail/qwertyui/html'],
    ['GET /flows/all', 'GET /flows/all'],
    ['GET /flows/none', 'GET /flows/none'],
    ['PUT /flows/run-abcdefgh', 'PUT /flows/run-abcdefgh'],
  ])('%s is %s', (asked, route) => expect(asKnown(asked, known)).toBe(route));

  test('is answered on a replay, and gets its fault', async () => {
    const replay = new Replay([exchange('/flows/run-a1b2c3d4')], 'http://app.test');
    expect(replay.answer(exchange('/flows/run-abcdefgh'))?.status).toBe(200);
    const fault = { kind: 'transport', route: 'POST /flows/:id', effect: { type: 'status', status: 500 } };
    const real = async () => ({ status: 200, headers: [], body: Buffer.alloc(0) });
    expect(
      (
        await new Injector(fault, 0, new Map([...known].map((route) => [route, []]))).answer(
          'POST /flows/run-abcdefgh',
          real,
        )
      ).status,
    ).toBe(500);
  });
});

test('a short word with a counter is an id only where a write has issued it', () => {
  const issuing = (id) => ({ ...exchange('/tokens'), responseBody: Buffer.from(JSON.stringify({ id })) });
  const routeAfter = (id) => routesIn([issuing(id)])(exchange('/tokens/a2'), 'http://app.test');
  expect([routeAfter('a2'), routeAfter('a3')]).toEqual(['POST /tokens/:id', 'POST /tokens/a2']);
});

test('putting a value back changes that field alone, in a query, JSON or a form', () => {
  const text = fc.string({ minLength: 1, unit: 'grapheme' });
  const carriers = fc.constantFrom(
    (fields) => exchange(`/search?${new URLSearchParams(fields)}`),
    (fields) => exchange('/search', 'application/json', JSON.stringify({ query: fields })),
    (fields) => exchange('/search', 'application/x-www-form-urlencoded', String(new URLSearchParams(fields))),
  );
  fc.assert(
    fc.property(carriers, text, text, (carrier, from, to) => {
      const sent = fieldsSent(withFieldSent('q', from, to)(carrier({ q: from, other: from })));
      expect(sent).toEqual(Object.entries({ q: to, other: from }));
    }),
    SEEDED,
  );
});

test('a value is left out of a query, a form, JSON, the headers or the cookies, and no other with it', () => {
  const word = fc.stringMatching(/^[\w.-]{1,8}$/);
  const carriers = fc.constantFrom(
    (fields) => exchange(`/find?${new URLSearchParams(fields)}`),
    (fields) => exchange('/find', 'application/x-www-form-urlencoded', String(new URLSearchParams(fields))),
    (fields) => exchange('/find', 'application/json', JSON.stringify({ nested: [fields] })),
    (fields) => ({ ...exchange('/find'), requestHeaders: Object.entries(fields) }),
    ({ q, other }) => ({ ...exchange('/find'), requestHeaders: [['cookie', `q=${q}; other=${other}`]] }),
  );
  fc.assert(
    fc.property(carriers, word, (carrier, value) => {
      const left = chosenIn([without(({ name }) => name === 'q')(carrier({ q: value, other: value }))]);
      expect(left.map((each) => [each.name, each.value])).toEqual([['other', value]]);
    }),
    SEEDED,
  );
});

test('a vault gives back a value only whole, and only for its key', () => {
  const dir = folder();
  const vault = new Vault(dir);
  fc.assert(
    fc.property(fc.string(), fc.jsonValue(), fc.nat(), fc.boolean(), (key, value, at, isCut) => {
      vault.set(key, { value });
      expect(vault.get(key)).toEqual({ value });
      expect(vault.get(`${key}x`)).toBeUndefined();
      const file = path.join(dir, fs.readdirSync(dir)[0]);
      const bytes = fs.readFileSync(file);
      bytes[at % bytes.length] ^= 1;
      fs.writeFileSync(file, isCut ? bytes.subarray(0, at % bytes.length) : bytes);
      expect(vault.get(key)).toBeUndefined();
      vault.remove([key], 60_000);
    }),
    SEEDED,
  );
  expect(fs.readdirSync(dir)).toEqual([]);
  fs.rmSync(dir, { recursive: true });
});

test('progress says how long the rest will take at its pace so far', () => {
  const lines = [];
  let now = 0;
  const progress = stderrProgress(
    (line) => lines.push(line),
    () => now,
  );
  for (const done of [1, 2, 3, 30, 40]) {
    now = done * 6000;
    progress('Repeating', { done, total: 40 });
  }
  expect(lines).toEqual([
    '[  6.0s] Repeating 1/40\n',
    '[ 12.0s] Repeating 2/40\n',
    '[ 18.0s] Repeating 3/40, about 4 min left\n',
    '[180.0s] Repeating 30/40, about 60 s left\n',
    '[240.0s] Repeating 40/40\n',
  ]);
});

describe('an API on another origin', () => {
  test("lets the app's new address read a recording that has moved there", () => {
    const allowing = (origin) => ({
      ...exchange('/me'),
      responseHeaders: [['access-control-allow-origin', origin]],
    });
    const recording = [allowing('http://base.test:400'), allowing('http://base.test:4000')];
    expect(rehome(recording, 'http://base.test:400', 'http://head.test')).toEqual([
      allowing('http://head.test'),
      allowing('http://base.test:4000'),
    ]);
  });

  test("gets no faults in a browser's preflight, but in one that the check sends", () => {
    const preflight = (...more) => ({
      ...exchange('/me'),
      method: 'OPTIONS',
      requestHeaders: [['user-agent', 'Chrome/156'], ['access-control-request-method', 'POST'], ...more],
    });
    expect(isNoise(preflight(['referer', 'http://base.test/']))).toBe(true);
    expect(isNoise(preflight())).toBe(false);
  });
});

test('no fault is measured on a replay that is red without one, where there is no target to turn to', async () => {
  const check = { hasTarget: false, replays: async () => false };
  await expect(measure(check, {})).rejects.toThrow('not green on a replay of its own healthy run');
});

test.each([
  ["Object.assign(document.querySelector('p'), { textContent: 'Paid' })", 1],
  ['Object.assign({}, document.body.dataset)', 0],
])('the script %s changes the page in %i ways', (detail, count) => {
  const steps = [{ call: 'Frame.evaluateExpression', detail, stack: [] }];
  const comparison = { baseline: { steps: [] }, run: { steps }, check: { id: 'a', file: 'a' } };
  expect(bypassEntries(comparison)).toHaveLength(count);
});
