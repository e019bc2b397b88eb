import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFault } from '../../dist/faults/describe.js';
import { nudge } from '../../dist/faults/nudge.js';
import { renderAnnotations } from '../../dist/report/annotations.js';
import { renderHtml } from '../../dist/report/html/page.js';
import { renderJunit } from '../../dist/report/junit.js';
import { renderMarkdown } from '../../dist/report/markdown.js';
import { renderSarif } from '../../dist/report/sarif.js';
import { renderTerminal } from '../../dist/report/terminal.js';
import { renderJson } from '../../dist/report/text.js';
import { isToken } from '../../dist/secrets/random.js';
import { Secrets } from '../../dist/secrets/secrets.js';
import { exchange, filesOf } from '../support/io.js';
import { leakIn } from '../support/leaks.js';
import { sampleReport } from '../support/sample-report.js';

const NONE = new Map();
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const NUDGES = 'next previous far-above far-below prefix suffix case truncate scramble'.split(' ');
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const BASE62 = `${LOWER}${LOWER.toUpperCase()}0123456789`;
const ALPHABETS = [
  BASE62,
  LOWER,
  '0123456789abcdef',
  '0123456789',
  `${BASE62}+/=_-`,
  `${BASE62} "\\<&%$é`,
  'абвгдежзиклмн19',
];

const drawn = (alphabet, minLength, maxLength) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength, size: 'max' }));
const words = fc.array(fc.constantFrom('correct', 'horse', 'battery', 'staple', 'purple', 'monkey'), { minLength: 3 });
const anySecret = fc.oneof(
  ...ALPHABETS.flatMap((alphabet) => [drawn(alphabet, 10, 24), drawn(alphabet, 24, 260)]),
  words.map((all) => all.join('-')),
);
const spelling = fc.constantFrom(String, JSON.stringify, encodeURIComponent, (text) => text.toLowerCase());

/** What a fault, a matcher's message and a cut make of a value. */
const madeFrom = fc
  .record({ how: fc.constantFrom(...NUDGES), spell: spelling, from: fc.nat(40), length: fc.nat(200) })
  .map(({ how, spell, from, length }) => (value) => {
    const wrong = spell(nudge(value, how));
    const fault = { kind: 'value', route: 'GET /me', field: { in: 'json', path: ['key'] }, value, nudge: how };
    const cut = [...wrong].slice(from, from + length).join('');
    return `${describeFault(fault)}\nReceived: ${wrong}\nShort: …${cut}…`;
  });

test('for any secret and any fault, no format holds ten of its characters in a row', () => {
  const formats = [renderTerminal, renderMarkdown, renderHtml, renderJunit, renderSarif, renderAnnotations, renderJson];
  const property = fc.property(anySecret, madeFrom, (secret, make) => {
    const text = make(secret);
    const report = new Secrets({ API_KEY: secret }, NONE).json(sampleReport(() => text));
    expect(leakIn(formats.map((render) => render(report)).join('\n'), secret)).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 40 * SCALE });
});

test('what was made from a variable is hidden, and comes back exactly', () => {
  const property = fc.property(anySecret, madeFrom, (secret, make) => {
    const [secrets, made] = [new Secrets({ API_KEY: secret }, NONE), { key: make(secret) }];
    const hidden = secrets.json(made);
    expect(leakIn(hidden.key, secret)).toBeUndefined();
    expect(secrets.restoreJson(hidden)).toEqual(made);
  });
  fc.assert(property, { seed: 2, numRuns: 400 * SCALE });
});

test('the same holds for a token that was found in traffic, under any name', () => {
  const token = fc.oneof(drawn(BASE62, 32, 200), drawn('0123456789abcdef', 32, 64), fc.noBias(fc.uuid({ version: 4 })));
  const name = fc.constantFrom('refresh', 't', 'grant', 'value');
  const property = fc.property(token, name, madeFrom, (secret, field, make) => {
    const secrets = new Secrets({}, NONE);
    const recording = [exchange({ responseBody: JSON.stringify({ [field]: secret }) })];
    secrets.learn(recording);
    expect(leakIn(secrets.recording(recording)[0].responseBody + secrets.text(make(secret)), secret)).toBeUndefined();
  });
  fc.assert(property, { seed: 3, numRuns: 200 * SCALE });
});

test('a piece follows its variable to a new value', () => {
  const hidden = new Secrets({ API_KEY: 'k7Qp2xVb9LmZ4tRw' }, NONE).text('K7QP2XVB9LMZ…');
  expect(new Secrets({ API_KEY: 'n3Ws8cHd1JyF6gTe' }, NONE).restoreText(hidden)).toBe('N3WS8CHD1JYF…');
});

test.each(NUDGES)('a short password does not show through the nudge %s', (how) => {
  const hidden = new Secrets({ PASSWORD: 'Blue7kite' }, NONE).text(`got "${nudge('Blue7kite', how)}"`);
  expect(hidden).not.toMatch(/blue|kit/i);
});

test('text that a secret happens to share is left alone', () => {
  const env = {
    PASSWORD: 'Password1',
    ADMIN_PASSWORD: 'my-application-2031',
    DATABASE_URL: 'postgres://app:h8Kq2LmX9z@localhost:5432/shop',
    TEST_EMAIL: 'monitor@shop.example.com',
    API_KEY: 'acme_checkout_k7Qp2xVb9LmZ4tRw',
  };
  const text = 'Password: passwords application/json http://localhost:5173 https://shop.example.com acme_checkout_';
  const secrets = new Secrets(env, filesOf({ 'a.ts': "startsWith('acme_checkout_')" }));
  expect(secrets.text(text)).toBe(text);
  expect(secrets.recording([exchange({ responseBody: text })])[0].responseBody.toString()).toBe(text);
});

test('a secret that the sources hold does not make its pieces public', () => {
  const secret = 'k7Qp2xVb9LmZ4tRw';
  const secrets = new Secrets({ API_KEY: secret }, filesOf({ '.env': `API_KEY=${secret}` }));
  expect(leakIn(secrets.text(secret.slice(0, -2)), secret)).toBeUndefined();
});

test('ids, digests and names stay in a recording, and lists of codes do not', () => {
  const [order, item, code] = [
    '9c1f0b52-7a3e-4d68-b1c4-52e7a90d3f16',
    '5f3a9c1e7b2d4a6c8e0f1b3d',
    'Zx81Kq0PfT4mWc7Lb2Nd',
  ];
  const kept = { order, itemId: item, sha: item + item, type: 'getUserProfileByName2', file: `main.${item}.js` };
  const recording = [
    exchange({ responseBody: JSON.stringify({ ...kept, spare: [code] }) }),
    exchange({ url: `https://shop.test/orders/${order}` }),
  ];
  const secrets = new Secrets({}, NONE);
  secrets.learn(recording);
  const [first, second] = secrets.recording(recording);
  expect(JSON.parse(first.responseBody)).toEqual({ ...kept, spare: ['__VF_SECRET_1__'] });
  expect(second.url).toBe(recording[1].url);
});

test('the keys of a long list stay, unless their field has the name of a secret', () => {
  const values = fc.sample(drawn(BASE62, 32, 32), { seed: 4, numRuns: 102 });
  const items = values.slice(51).map((ref, index) => ({ ref, token: values[index] }));
  const [secrets, recording] = [new Secrets({}, NONE), [exchange({ responseBody: JSON.stringify(items) })]];
  secrets.learn(recording);
  expect(JSON.parse(secrets.recording(recording)[0].responseBody)).toEqual(
    items.map(({ ref }, index) => ({ ref, token: `__VF_SECRET_${index + 1}__` })),
  );
});

test.each([
  'internationalization',
  'ORD-20261225-000123',
  'eu-west-1-prod-db-01-api',
  '2026-12-25T17:42:14.000Z',
  'application/x-www-form-urlencoded',
  'XMLHttpRequestUpload',
  'PAYMENT_METHOD_DECLINED',
  'strict-origin-when-cross-origin',
])('%s is no token', (text) => expect(isToken(text)).toBe(false));

test('a saved sign-in gives its cookies and stored tokens, and not its settings', () => {
  const localStorage = [
    { name: 'u', value: 'open-sesame-4411' },
    { name: 'persist:root', value: JSON.stringify({ me: JSON.stringify({ r: 'Zx81Kq0PfT4mWc7Lb2Nd' }) }) },
    { name: 'theme', value: 'dark-blue' },
  ];
  const secrets = new Secrets({}, NONE);
  const state = { cookies: [{ name: 'c', value: 'c00kie-value' }], origins: [{ localStorage }] };
  secrets.learnSignInState(Buffer.from(JSON.stringify(state)));
  expect(secrets.text('c00kie-value open-sesame-4411 Zx81Kq0PfT4mWc7Lb2Nd dark-blue')).toBe(
    '__VF_SECRET_1__ __VF_SECRET_2__ __VF_SECRET_3__ dark-blue',
  );
});
