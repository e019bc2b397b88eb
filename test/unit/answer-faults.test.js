// Faults in what a check takes out of an answer by itself: files, encoded fields, cookies and statuses.
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFault } from '../../dist/faults/describe.js';
import { altered, inEveryAnswer } from '../../dist/faults/inject.js';
import { KINDS, kindOf } from '../../dist/faults/kinds.js';
import { answerIn } from '../../dist/proxy/upstream.js';
import { assertion, exchange, HOME, run } from '../support/facts.js';

const SEEDED = { seed: 20270102, numRuns: 50 };
const serving = (type, body) =>
  exchange('GET /file', {}, { responseHeaders: [['content-type', type]], responseBody: Buffer.from(body) });
const withFollowers = (probe) => [probe.fault, ...(probe.ifCaught ?? []).flatMap(withFollowers)];

function faultsFor(recording, asked, kind) {
  const view = { run: run({ recording, assertions: [asked] }), home: HOME, others: [], targets: [[asked, 0]] };
  const probes = KINDS.flatMap((each) => each.aim?.(view) ?? []);
  return probes.flatMap(withFollowers).filter((fault) => fault.kind === kind);
}

const underFault = (fault, served) =>
  kindOf(fault).change(fault)(async () => answerIn(served), { route: fault.route, usual: [], inOwn: String });

test('a file behind a checksum differs by one byte under each of five faults', async () => {
  const property = fc.asyncProperty(fc.uint8Array({ minLength: 3 }), async (content) => {
    const served = serving('application/pdf', [37, ...content]);
    const faults = faultsFor([served], assertion('toBe', ['a checksum of the file']), 'bytes');
    const bodies = await Promise.all(faults.map(async (fault) => (await underFault(fault, served)).body));
    expect(new Set([served.responseBody, ...bodies].map((body) => body.toString('hex'))).size).toBe(6);
    const wrongIn = (body) => [...body.keys(), body.length].filter((i) => body[i] !== served.responseBody[i]).length;
    expect(bodies.map(wrongIn)).toEqual([1, 1, 1, 1, 1]);
  });
  await fc.assert(property, SEEDED);
});

test('a file gets no wrong bytes for its status, a header or words in it', () => {
  const served = serving('text/csv', 'city,rate\nOslo,25\n');
  for (const asked of [200, 'text/csv', 'Oslo'])
    expect(faultsFor([served], assertion('toBe', [asked]), 'bytes')).toEqual([]);
});

test('a text is changed inside a packed file, whose other bytes stay', async () => {
  const around = (word) => Buffer.concat([Buffer.from([0xff, 0]), Buffer.from(word), Buffer.from([0xc3])]);
  const served = serving('application/gzip', gzipSync(around('Zürich')));
  const [fault] = faultsFor([served], assertion('toBe', ['Zürich']), 'value');
  expect(gunzipSync((await underFault(fault, served)).body)).toEqual(around('Züricx'));
});

test('each item that a check picks out of markup has a fault', () => {
  const served = serving('application/rss+xml', '<title>One</title><title>Two</title><title>Three</title>');
  const faults = faultsFor([served], assertion('toEqual', [['One', 'Two', 'Three']]), 'value');
  expect(faults.map(({ field }) => field.text)).toEqual(['One', 'Two', 'Three']);
});

test('a text in Base64 is changed inside, and nothing beside the part that is read is written down', async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('base64', 'base64url'),
    async (more, as) => {
      const served = exchange('GET /file', { content: Buffer.from(`pilot:hidden${more}`).toString(as) });
      const [fault] = faultsFor([served], assertion('toBe', ['pilot']), 'value');
      const { content } = JSON.parse((await underFault(fault, served)).body);
      expect(Buffer.from(content, as).toString()).toBe(`pilox:hidden${more}`);
      expect(describeFault(fault)).toBe('`content` changed from "pilot" to "pilox" in GET /file');
      expect(fault.to).toBeUndefined();
    },
  );
  await fc.assert(property, SEEDED);
});

test('a claim of a signed token is changed, and the rest of the token stays', async () => {
  const tokenOf = (claims) => `eyJhbGciOiJub25lIn0.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.c2ln`;
  const claims = { role: 'pilot', iat: 100, exp: 1000 };
  const served = exchange('POST /token', { token: tokenOf(claims) });
  const tokensFor = (asked) =>
    Promise.all(
      faultsFor([served], assertion('toBe', [asked]), 'value').map(
        async (fault) => JSON.parse((await underFault(fault, served)).body).token,
      ),
    );
  expect(await tokensFor('pilot')).toContain(tokenOf({ ...claims, role: 'pilox' }));
  expect(await tokensFor(900)).toContain(tokenOf({ ...claims, exp: 1001 }));
});

test('only the cookie that an assertion names loses its attributes', async () => {
  const cookies = ['session=1; HttpOnly', 'csrf=2; HttpOnly'];
  const served = exchange('GET /login', {}, { responseHeaders: cookies.map((each) => ['set-cookie', each]) });
  const asked = assertion('toContain', ['HttpOnly'], { received: cookies[0].split('; ') });
  const [fault, other] = faultsFor([served], asked, 'cookie');
  expect(other).toBeUndefined();
  expect((await underFault(fault, served)).headers.map(([, value]) => value)).toEqual(['session=1', cookies[1]]);
});

test('each status in a table gets a fault on its own route', () => {
  const table = { '/open': 200, '/private': 404, '/admin': 401 };
  const recording = Object.entries(table).map(([path, status]) => exchange(`GET ${path}`, {}, { status }));
  const faults = faultsFor(recording, assertion('toEqual', [table]), 'transport');
  expect(faults.map(({ route, effect }) => `${route} ${effect.status}`).sort()).toEqual([
    'GET /admin 400',
    'GET /open 202',
    'GET /private 400',
  ]);
});

test('an item too many does not keep a check turning pages for ever', async () => {
  const fault = { kind: 'collection', route: 'GET /items', path: [], change: 'double' };
  const change = kindOf(fault).change(fault);
  const pages = Array.from({ length: 150 }, () => change(async () => answerIn(exchange('GET /items', []))));
  expect((await Promise.all(pages)).filter(Boolean)).toHaveLength(100);
});

test('wrong data goes into each answer to a page that holds it, and into no other', async () => {
  const call = (route, name, direct = false) => ({ ...exchange(route, [{ name }]), route, direct });
  const calls = [call('GET /jobs', 'mail'), call('POST /states', 'mail'), call('GET /pools', 'all')];
  const field = { in: 'json', path: [0, 'name'] };
  const fault = { kind: 'value', route: 'GET /jobs', field, value: 'mail', nudge: 'next' };
  const wider = await inEveryAnswer(fault, [...calls, call('GET /own', 'mail', true)]);
  expect(describeFault(wider)).toMatch(/in GET \/jobs and POST \/states$/);
  expect(String((await altered(wider, 'POST /states', calls[1])).body)).not.toContain('mail');
  expect(await inEveryAnswer(fault, [calls[0], calls[2]])).toBe(fault);
});
