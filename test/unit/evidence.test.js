import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readEvidenceFile } from '../../dist/capture/evidence.js';
import { parseHar, toHar } from '../../dist/traffic/har.js';
import { HarEntries } from '../../dist/traffic/har-entries.js';
import { makeLargeEvidence } from '../../scripts/bench/evidence.mjs';
import { ROOT } from '../support/cli.js';
import { exchange, scratch, zipOf } from '../support/io.js';

const fixture = (name) => path.join(ROOT, 'test/fixtures/traces', name);
const read = (content, attempt) => readEvidenceFile(path.join(scratch({ file: content }), 'file'), attempt);
const har = (...entries) => Buffer.from(JSON.stringify({ log: { entries } }));

describe.each(['1.45.3', '1.54.2', '1.66.1'])('Playwright %s', (version) => {
  test('a trace gives the traffic of all its contexts in order, and the failure', async () => {
    const { recording, message } = await readEvidenceFile(fixture(`${version}-failing.zip`));
    expect(recording.map(({ method, url, status }) => `${method} ${new URL(url).pathname} ${status}`)).toEqual([
      'POST /api/login 200',
      'GET /help 200',
      'GET /start 302',
      'GET /cart 200',
      'GET /api/cart 200',
    ]);
    expect(`${recording[0].requestBody} ${recording[0].responseBody} ${recording[4].responseBody}`).toBe(
      '{"user":"demo"} {"name":"Zoë"} {"total":"41.00"}',
    );
    expect(recording[0].responseHeaders.filter(([name]) => name === 'set-cookie')).toHaveLength(2);
    expect(message).toMatch(/Received( string)?: "41.00"/);
  });

  test('an archive of attempts gives the failing or the passing one', async () => {
    const trace = (outcome) => fs.readFileSync(fixture(`${version}-${outcome}.zip`));
    const zip = await zipOf({ 'cart-retry1/trace.zip': trace('passing'), 'cart/trace.zip': trace('failing') });
    expect(`${(await read(zip)).recording[4].responseBody}`).toContain('41.00');
    expect(`${(await read(zip, 'passing')).recording[4].responseBody}`).toContain('42.00');
  });

  test('a zipped HAR has its bodies', async () => {
    const { recording } = await readEvidenceFile(fixture(`${version}-help.har.zip`));
    expect(recording.map(({ responseBody }) => `${responseBody}`)).toEqual(['<h1>Help</h1>']);
  });
});

const SHARED = path.join(ROOT, '../shared/har');
test.skipIf(!fs.existsSync(SHARED)).each(['insomnia', 'postdata', 'with-bom'])(
  'the export %s.har loads',
  async (name) => {
    expect((await readEvidenceFile(path.join(SHARED, `${name}.har`))).recording).toMatchObject([{ status: 200 }]);
  },
);

test("a 304 stays where the check's own code asked for it, and not where a page's cache did", async () => {
  const statusFor = async (more) => {
    const headers = Object.entries({ 'If-None-Match': '"1"', ...more }).map(([name, value]) => ({ name, value }));
    const request = { method: 'GET', url: 'https://a.test/x', headers };
    const file = har(
      { request, response: { status: 200, content: { text: 'a' } } },
      { request, response: { status: 304 } },
    );
    return (await read(file)).recording[1].status;
  };
  expect(await statusFor({})).toBe(304);
  expect(await statusFor({ 'User-Agent': 'Chrome/120', 'Accept-Language': 'en' })).toBe(200);
});

test("a browser's HAR is made plain", async () => {
  const headers = (fields) => Object.entries(fields).map(([name, value]) => ({ name, value }));
  const request = { method: 'GET', url: 'https://a.test/x#top', headers: headers({ ':path': '/x', Accept: '*/*' }) };
  const content = { encoding: 'base64', text: zlib.gzipSync('hello').toString('base64') };
  const file = har(
    {
      request,
      response: { status: 200, headers: headers({ 'Content-Encoding': 'gzip', 'Set-Cookie': 'a=1\nb=2' }), content },
    },
    { request, response: { status: 304 } },
    { request: { method: 'GET', url: 'data:,x' } },
    { request, response: { status: 200, content: { size: 9 } } },
    { request, response: { status: 0, _error: 'net::ERR_FAILED' } },
  );
  const hello = {
    url: 'https://a.test/x',
    requestHeaders: [['accept', '*/*']],
    responseBody: Buffer.from('hello'),
    status: 200,
  };
  for (const bytes of [
    file,
    `\ufeff${file}`,
    Buffer.from(`\ufeff${file}`, 'utf16le'),
    Buffer.from(`\ufeff${file}`, 'utf16le').swap16(),
  ]) {
    expect((await read(bytes)).recording).toMatchObject([
      {
        ...hello,
        responseHeaders: [
          ['set-cookie', 'a=1'],
          ['set-cookie', 'b=2'],
        ],
      },
      hello,
      { responseBody: null },
      { status: 0, error: 'net::ERR_FAILED' },
    ]);
  }
});

test('a time that is written as text is still a time', async () => {
  const { recording } = await read(har({ time: '12.5', request: { method: ' get ', url: 'https://a.test/' } }));
  expect(recording).toMatchObject([{ method: 'GET', durationMs: 12.5 }]);
});

test('any bodies survive being written as HAR', () => {
  const body = fc.oneof(fc.uint8Array(), fc.string({ unit: 'binary' }));
  const property = fc.property(body, fc.option(body), (requestBody, responseBody) => {
    const recording = [exchange({ method: 'POST', requestBody, responseBody })];
    expect(parseHar(Buffer.from(JSON.stringify(toHar(recording))))).toEqual(recording);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('entries are the same wherever the chunks end', () => {
  const text = fc.string({ unit: fc.constantFrom('"', '\\', '{', '}', '[', ']', 'é') });
  const property = fc.property(
    fc.array(fc.dictionary(text, fc.array(text))),
    fc.integer({ min: 1, max: 9 }),
    (entries, size) => {
      const bytes = Buffer.from(JSON.stringify({ log: { pages: [{ title: 'entries' }], entries, more: [{}] } }));
      const seen = [];
      const cutter = new HarEntries('It', (entry) => seen.push(entry));
      for (let at = 0; at < bytes.length; at += size) cutter.write(bytes.subarray(at, at + size));
      cutter.end();
      expect(seen).toEqual(entries);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['', /is empty/],
  ['<html>', /neither a ZIP file nor a HAR/],
  ['{"log":{"entries":[', /cut short/],
  ['['.repeat(1000), /nested deeper/],
  [`{"log":{${'"a":[],'.repeat(2000)}`, /limit of 1000 fields/],
  [har(), /no HTTP request/],
  [har({}), /entry 1 lacks/],
  [har({ request: { method: 'GET.', url: 'https://a.test/' } }), /entry 1 is not an HTTP method/],
  [Buffer.from(`${har({})}`, 'utf16le'), /UTF-16 without a byte order mark/],
  [zipOf({ 'a.txt': '' }), /neither a Playwright trace/],
  [zipOf({ 'a/trace.zip': '', 'b/trace.zip': '' }), /name one of: a\/trace.zip, b\/trace.zip/],
  [fs.readFileSync(fixture('1.45.3-failing.zip')).subarray(0, 5000), /damaged or cut short/],
])('bad evidence %# is named', async (content, cause) => {
  await expect(read(await content)).rejects.toThrow(cause);
});

test.each([
  ['har', 200],
  ['trace', 40],
])('a padded %s shares equal bodies and drops large pictures', async (kind, count) => {
  const { recording } = await readEvidenceFile(await makeLargeEvidence(scratch(), kind, 0.02, [exchange()]));
  expect([recording.length, recording[0]]).toEqual([count, exchange()]);
  const bodies = (ending) =>
    new Set(recording.filter(({ url }) => url.endsWith(ending)).map(({ responseBody }) => responseBody));
  expect(bodies('.js').size).toBe(1);
  expect([...bodies('.jpg')]).toEqual(kind === 'trace' ? [null] : []);
});
