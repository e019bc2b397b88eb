import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Matcher } from '../../dist/secrets/matcher.js';
import { Secrets } from '../../dist/secrets/secrets.js';
import { exchange, filesOf, textsOf } from '../support/io.js';

const NONE = new Map();
const PASSWORD = 'p@ss "wörd"/<7>&';
const base64 = (text) => Buffer.from(text).toString('base64');

test.each([
  (value) => value,
  encodeURIComponent,
  base64,
  (value) => JSON.stringify({ value }),
  (value) => new URLSearchParams({ value }).toString(),
  (value) => value.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;'),
])('a variable is hidden in spelling %#, and its current value comes back', (spell) => {
  const secrets = new Secrets({ PASSWORD }, NONE);
  const hidden = secrets.text(spell(PASSWORD));
  expect(hidden).toMatch(/__VF_\w+_PASSWORD__/);
  expect(() => secrets.assertClean('a.log', spell(PASSWORD))).toThrow(/^a.log (?!.*rd").*PASSWORD/);
  secrets.assertClean('a.log', hidden);
  expect(new Secrets({ PASSWORD: 'new "one" & more' }, NONE).restoreText(hidden)).toBe(spell('new "one" & more'));
});

test.each(['a', 'ab', 'abc'])('a variable is hidden inside longer base64, after %j', (user) => {
  const secrets = new Secrets({ PASSWORD }, NONE);
  const header = base64(`${user}:${PASSWORD}!`);
  expect(secrets.text(header)).toContain('_PASSWORD__');
  expect(secrets.restoreText(secrets.text(header))).toBe(header);
});

test('ordinary values are left alone', () => {
  const env = {
    CI: '1',
    TEST_USER: 'demo',
    AUTH_URL: 'https://id.test/login',
    REGION: 'eu-west-1',
    SKU: 'SKU-20931-XL',
    PASSWORD: 'test',
  };
  const text = Object.values(env).join(' ');
  expect(new Secrets(env, filesOf({ 'a.ts': "test('SKU-20931-XL')" })).text(text)).toBe(text);
});

test('a short password is hidden as a word, and never in the structure', () => {
  const value = { kind: 'value', value: 'value', text: 'values', screenshot: 'AA/value/AA' };
  expect(new Secrets({ PASSWORD: 'value' }, NONE).json(value)).toEqual({ ...value, value: '__VF_ENV_PASSWORD__' });
});

test('secrets in traffic are replaced consistently, in order of appearance', () => {
  const jwt = `eyJhbGciOiJIUzI1NiJ9.${Buffer.from('{"sub":"someone"}').toString('base64url')}.c2lnbmF0dXJl`;
  const recording = [
    exchange({
      url: 'https://me:s3cr3t-in-url@shop.test/login?api_key=k3y-in-the-query&page=checkout',
      requestHeaders: [['x-api-key', 'k3y-in-a-header']],
      requestBody: 'user=me&password=two+words%21',
      responseHeaders: [
        ['set-cookie', 'sid=c00kie%2Fvalue; Path=/'],
        ['set-cookie', 'theme=dark'],
        ['content-length', '1'],
      ],
      responseBody: JSON.stringify({
        accessToken: 't0ken-in-json',
        token_type: 'Bearer',
        password: 'Enter your password',
        id: jwt,
      }),
    }),
    exchange({
      requestHeaders: [
        ['authorization', 'Bearer t0ken-in-json'],
        ['cookie', 'sid=c00kie%2Fvalue; theme=dark'],
      ],
      responseBody: '<input type="hidden" name="_csrf" value="csrf-in-the-f0rm"> c00kie/value public-t0ken',
    }),
    exchange({ requestHeaders: [['x-token', 'public-t0ken']] }),
  ];
  const secrets = new Secrets({}, filesOf({ 'a.ts': "'public-t0ken'" }));
  secrets.learn(recording);
  const [login, cart] = secrets.recording(recording);
  expect(login.url).toBe('https://me:__VF_SECRET_1__@shop.test/login?api_key=__VF_SECRET_2__&page=checkout');
  expect(login.requestHeaders).toEqual([['x-api-key', '__VF_SECRET_3__']]);
  expect(login.requestBody.toString()).toBe('user=me&password=__VF_SECRET_4__');
  expect(login.responseHeaders.map(([, value]) => value)).toEqual([
    'sid=__VF_SECRET_5__; Path=/',
    'theme=dark',
    `${login.responseBody.length}`,
  ]);
  const { id, ...body } = JSON.parse(login.responseBody);
  expect(JSON.parse(Buffer.from(id.split('.')[1], 'base64url')).sub).toBe('__VF_SECRET_6__');
  expect(body).toEqual({ accessToken: '__VF_SECRET_7__', token_type: 'Bearer', password: 'Enter your password' });
  expect(cart.requestHeaders.map(([, value]) => value)).toEqual([
    'Bearer __VF_SECRET_7__',
    'sid=__VF_SECRET_5__; theme=dark',
  ]);
  expect(cart.responseBody.toString()).toMatch(/value="__VF_SECRET_8__"> __VF_SECRET_5__ public-t0ken$/);
});

test('a token made of words is a secret, and an error code is not', () => {
  const secrets = new Secrets({ PASSWORD: 'PASSWORD' }, NONE);
  secrets.learn([exchange({ responseBody: '{"token":"open-sesame","password":"TOO_SHORT"}' })]);
  const hidden = secrets.text('open-sesame TOO_SHORT PASSWORD');
  expect(hidden).toBe('__VF_SECRET_1__ TOO_SHORT __VF_ENV_PASSWORD__');
  secrets.assertClean('a', hidden);
});

test("a pattern or a slot in a page's script is no secret, and a link's token is", () => {
  const secrets = new Secrets({}, NONE);
  const code = 'const found = /^(?:.*; )?csrf_token=([^;]*)($|;)/; go(`/a?token={{state.token}}`)';
  secrets.learn([exchange({ responseBody: `<script>${code}</script><a href="/b?token=open-sesame">` })]);
  expect(secrets.text(`${code} open-sesame`)).toBe(`${code} __VF_SECRET_1__`);
});

test('a further secret is hidden for good', () => {
  const secrets = new Secrets({}, NONE, ['byp4ss-the-preview']);
  expect(textsOf(secrets.restoreFiles(secrets.files(filesOf({ a: 'byp4ss-the-preview' }))))).toEqual({
    a: '__VF_SECRET_1__',
  });
});

test('files come back exactly', () => {
  const env = { PASSWORD, TOKEN: 'abcd1234abcd', TOKEN_2: 'abcd1234abcd5' };
  const piece = fc.constantFrom(
    ...Object.values(env),
    base64(PASSWORD),
    '__VF_',
    '__VF_ENV_TOKEN__',
    'MARK_',
    '_',
    '__VF',
    'VF_',
    'abcd',
  );
  const content = fc
    .array(fc.oneof(piece, fc.uint8Array({ maxLength: 3 })))
    .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))));
  const property = fc.property(content, (bytes) => {
    const files = new Map([['a', bytes]]);
    const secrets = new Secrets(env, files);
    const sealed = secrets.files(files);
    secrets.assertClean('a', sealed.get('a'));
    expect(new Secrets(env, sealed).restoreFiles(sealed)).toEqual(files);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the matcher agrees with a regular expression', () => {
  const letters = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b'), minLength, maxLength, size: 'max' });
  const property = fc.property(fc.array(letters(4, 8), { minLength: 1 }), letters(0, 60), (words, text) => {
    const matcher = new Matcher();
    for (const word of words) matcher.add({ text: word, replacement: `<${word}>` });
    const longestFirst = new RegExp(words.toSorted((a, b) => b.length - a.length).join('|'), 'g');
    expect(matcher.replace(Buffer.from(text)).toString()).toBe(text.replace(longestFirst, '<$&>'));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
