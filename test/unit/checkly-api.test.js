import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { toChecks } from '../../dist/project/checkly/checks.js';
import { compare } from '../../dist/runners/api/compare.js';
import { createApiExecutor } from '../../dist/runners/api/executor.js';
import { siteWith } from '../support/checkly-site.js';

const BODY = { total: 42, state: 'unpaid', note: null, tags: ['a', 'b'], items: [{ n: 1 }, { n: 5 }], none: [] };

const FILES = {
  'tsconfig.json': '{ "compilerOptions": { "baseUrl": ".", "paths": { "@lib/*": ["lib/*"] } } }',
  'lib/token.ts': `import axios from 'axios'
let calls = 0
export async function token(): Promise<string> {
  const seen = [++calls, (globalThis as any).left, axios.defaults.headers.common.left, process.env.LEFT]
  ;(globalThis as any).left = axios.defaults.headers.common.left = process.env.LEFT = 'behind'
  await fetch(process.env.ENVIRONMENT_URL + '/fetched')
  return (await axios.get(process.env.ENVIRONMENT_URL + '/json')).data.total + ':' + seen.join()
}`,
  'setup.ts': `import { token } from '@lib/token'\nrequest.headers.Authorization = await token()`,
  'throws.ts': `const why: string = 'no token'\n\nthrow new Error(why)`,
};

let opened;
let executor;

beforeAll(() => {
  opened = siteWith(FILES, { env: { ENVIRONMENT_URL: 'http://app.test', WORDS: 'a b&c' } });
  executor = createApiExecutor(opened.site);
});
afterAll(() => {
  executor.close();
  opened.close();
});

function answer({ pathname }, response) {
  const json = { 'content-type': 'application/json', 'cache-control': 'max-age=600' };
  if (pathname === '/hang') return;
  if (pathname === '/drop') return response.destroy();
  if (pathname === '/moved') return response.writeHead(302, { location: 'http://other.test/json' }).end();
  if (pathname === '/plain') return response.end(JSON.stringify(BODY));
  if (pathname === '/gzip')
    return response.writeHead(200, { ...json, 'content-encoding': 'gzip' }).end(zlib.gzipSync('{"total":42}'));
  response.writeHead(Number(pathname.slice(1)) || 200, json).end(JSON.stringify(BODY));
}

/** Runs one API check against a proxy of its own, and returns the execution with the requests that arrived. */
async function run({ path = '/json', request, ...fields } = {}, extra = {}) {
  const requests = [];
  const socket = await opened.listen(async (incoming, response) => {
    const url = new URL(incoming.url, `http://${incoming.headers.host}`);
    requests.push({ method: incoming.method, url: url.href, headers: incoming.headers, body: await text(incoming) });
    answer(url, response);
  });
  const resource = {
    logicalId: 'c',
    checkType: 'API',
    channels: [],
    request: { url: `{{ENVIRONMENT_URL}}${path}`, ...request },
    ...fields,
  };
  const [check] = toChecks({ checks: [resource], windows: [] }, opened.site);
  const execution = await executor.run(check, {
    socket,
    region: 'eu-west-1',
    onActivity() {},
    onInsecure() {},
    ...extra,
  });
  return { ...execution, requests };
}

const assertion = (source, property, comparison, target, regex) => ({ source, property, comparison, target, regex });
const asserting = (...assertions) => ({ request: { assertions } });

describe('assertions', () => {
  it.each([
    ['green', 'STATUS_CODE', '', 'EQUALS', '200'],
    ['red', 'STATUS_CODE', '', 'NOT_EQUALS', '200'],
    ['green', 'RESPONSE_TIME', '', 'LESS_THAN', '20000'],
    ['red', 'JSON_BODY', '$.total', 'EQUALS', '4'],
    ['red', 'JSON_BODY', '$.total', 'GREATER_THAN', '42'],
    ['red', 'JSON_BODY', '$.state', 'EQUALS', 'paid'],
    ['green', 'JSON_BODY', '$.state', 'CONTAINS', 'paid'],
    ['red', 'JSON_BODY', '$.state', 'NOT_CONTAINS', 'paid'],
    ['green', 'JSON_BODY', '$.tags', 'CONTAINS', 'b'],
    ['green', 'JSON_BODY', '$.tags.length', 'EQUALS', '2'],
    ['green', 'JSON_BODY', '$.items[*].n', 'LESS_THAN', '6'],
    ['red', 'JSON_BODY', '$.items[*].n', 'LESS_THAN', '3'],
    ['green', 'JSON_BODY', '$.items[?(@.n > 2 && @.n != 9)].n', 'EQUALS', '5'],
    ['green', 'JSON_BODY', '', 'HAS_KEY', 'total'],
    ['green', 'JSON_BODY', '$', 'NOT_HAS_KEY', 'constructor'],
    ['green', 'JSON_BODY', '$', 'HAS_VALUE', '42'],
    ['red', 'JSON_BODY', '$.tags', 'NOT_HAS_VALUE', 'a'],
    ['green', 'JSON_BODY', '$.none', 'IS_EMPTY', ''],
    ['red', 'JSON_BODY', '$.none', 'NOT_EMPTY', ''],
    ['green', 'JSON_BODY', '$.note', 'IS_NULL', ''],
    ['red', 'JSON_BODY', '$.note', 'NOT_NULL', ''],
    ['red', 'JSON_BODY', '$.gone', 'EQUALS', '42'],
    ['red', 'JSON_BODY', '$.gone', 'NOT_NULL', ''],
    ['green', 'HEADERS', 'Content-Type', 'CONTAINS', 'json'],
    ['green', 'HEADERS', 'Cache-Control', 'GREATER_THAN', '599', 'max-age=(\\d+)'],
    ['green', 'TEXT_BODY', '"state":"(\\w+)"', 'EQUALS', 'unpaid'],
    ['red', 'TEXT_BODY', '', 'CONTAINS', 'absent'],
    ['error', 'JSON_BODY', '$.gone', 'NOT_EQUALS', '42'],
    ['error', 'JSON_BODY', '$.note', 'LESS_THAN', '5'],
    ['error', 'JSON_BODY', '$.total', 'EQUALS', '{{TOTAL}}'],
    ['error', 'JSON_BODY', '$.tags[?(@.toString() == "a")]', 'EQUALS', 'a'],
    ['error', 'TEXT_BODY', 'unpaid', 'EQUALS', 'unpaid'],
    ['error', 'TEXT_BODY', '(', 'EQUALS', ''],
  ])('is %s for %s %s %s %s', async (outcome, ...parts) => {
    expect((await run(asserting(assertion(...parts)))).outcome).toBe(outcome);
  });

  const TOTAL = assertion('JSON_BODY', '$.total', 'EQUALS', '43');
  const STATE = assertion('JSON_BODY', '$.state', 'NOT_EQUALS', 'void');

  it("reports all of them in Playwright's words, and points at the first that failed", async () => {
    const { assertions, failure } = await run(asserting(STATE, TOTAL, TOTAL));
    expect(assertions).toMatchObject([
      { matcher: 'toBe', negated: true, args: ['void'], selector: 'JSON_BODY $.state', passed: true },
      { matcher: 'toBe', negated: false, args: [43], received: 42, passed: false },
      { passed: false },
    ]);
    expect(failure).toMatchObject({ assertion: 1, message: 'Expected JSON_BODY $.total EQUALS 43, but received 42.' });
  });

  it.each([
    ['delete', 'green', ['toBe']],
    ['weaken', 'green', ['toBe', 'toBeDefined']],
    ['catch', 'green', ['toBe', 'toBe']],
    ['skip', 'skipped', []],
  ])('runs the mutant %s', async (kind, outcome, matchers) => {
    const mutant = { kind, assertions: [{ matcher: 'toBe', selector: 'JSON_BODY $.total', stack: [] }] };
    const execution = await run(asserting(STATE, TOTAL), { mutant });
    expect([execution.outcome, execution.assertions.map(({ matcher }) => matcher)]).toEqual([outcome, matchers]);
  });

  it('never lets a comparison and its opposite both hold', () => {
    const pairs = [
      ['EQUALS', 'NOT_EQUALS'],
      ['CONTAINS', 'NOT_CONTAINS'],
      ['HAS_KEY', 'NOT_HAS_KEY'],
      ['HAS_VALUE', 'NOT_HAS_VALUE'],
      ['IS_EMPTY', 'NOT_EMPTY'],
      ['IS_NULL', 'NOT_NULL'],
      ['LESS_THAN', 'GREATER_THAN'],
    ];
    const target = fc.oneof(fc.string({ maxLength: 2 }), fc.json({ maxDepth: 1 }));
    fc.assert(
      fc.property(
        fc.constantFrom(...pairs),
        target,
        fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 2 }),
        (pair, wanted, matches) => pair.some((name) => compare(name, wanted, matches).holds !== true),
      ),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe('the request', () => {
  it("fills in variables, and merges the group's defaults under the check's", async () => {
    const { requests } = await run({
      group: {
        channels: [],
        apiCheckDefaults: {
          url: '{{ENVIRONMENT_URL}}/v1',
          headers: [
            { key: 'X-A', value: 'group' },
            { key: 'X-B', value: 'group' },
          ],
          basicAuth: { username: 'u', password: '{{{WORDS}}}' },
        },
      },
      request: {
        method: 'POST',
        url: '{{GROUP_BASE_URL}}/{{REGION}}?keep=1',
        queryParameters: [
          { key: 'q', value: '{{WORDS}}' },
          { key: 'day', value: '{{moment "2 days ago" "YYYY-MM-DD"}}' },
        ],
        headers: [{ key: 'x-b', value: '{{$UUID}}' }],
        bodyType: 'GRAPHQL',
        body: '{ find(text: "{{{WORDS}}}") { id } }',
      },
    });
    expect(requests[0]).toMatchObject({
      url: expect.stringMatching(/^http:\/\/app\.test\/v1\/eu-west-1\?keep=1&q=a%20b%26c&day=\d{4}-\d\d-\d\d$/),
      body: JSON.stringify({ query: '{ find(text: "a b&c") { id } }' }),
      headers: {
        'x-a': 'group',
        'x-b': expect.stringMatching(/^[\da-f-]{36}$/),
        'content-type': 'application/json',
        authorization: `Basic ${btoa('u:a b&c')}`,
      },
    });
  });

  const TOTAL = { assertions: [assertion('JSON_BODY', '$.total', 'EQUALS', '42')] };

  it.each([
    ['an error status', { path: '/503' }, 'red'],
    ['an error status under shouldFail', { path: '/503', shouldFail: true }, 'green'],
    ['a success under shouldFail', { shouldFail: true }, 'green'],
    ['a dropped connection', { path: '/drop' }, 'red'],
    ['a dropped connection under shouldFail', { path: '/drop', shouldFail: true }, 'error'],
    ['a degraded response', { degradedResponseTime: 0 }, 'green'],
    ['a compressed body', { path: '/gzip', request: TOTAL }, 'green'],
    ['JSON under another type', { path: '/plain', request: TOTAL }, 'error'],
    ['a redirect that is followed', { path: '/moved', request: TOTAL }, 'green'],
    ['a redirect that is not', { path: '/moved', request: { ...TOTAL, followRedirects: false } }, 'red'],
    ['a variable that is not set', { path: '/{{UNSET}}' }, 'error'],
  ])('judges %s', async (_, check, outcome) => {
    expect((await run(check)).outcome).toBe(outcome);
  });

  it('keeps credentials from another origin', async () => {
    const { requests } = await run({ path: '/moved', request: { headers: [{ key: 'Authorization', value: 'x' }] } });
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(['x', undefined]);
  });

  it('gives up at maxResponseTime', async () => {
    expect(await run({ path: '/hang', maxResponseTime: 50 })).toMatchObject({
      outcome: 'red',
      failure: { timeoutMs: 50 },
    });
  });

  it('tells the proxy of skipSSL, and of nothing else', async () => {
    const told = [];
    for (const skipSSL of [true, false]) await run({ request: { skipSSL } }, { onInsecure: () => told.push(skipSSL) });
    expect(told).toEqual([true]);
  });
});

describe('scripts', () => {
  const inline = (content) => ({ content });

  it('start afresh on each run, and talk to the proxy of that run', async () => {
    const once = () => run({ setup: { file: 'setup.ts' } });
    for (const { requests } of [await once(), await once(), ...(await Promise.all([once(), once()]))]) {
      expect(requests.map(({ url }) => new URL(url).pathname)).toEqual(['/fetched', '/json', '/json']);
      expect(requests[2].headers.authorization).toBe('42:1,,,');
    }
  });

  it('run in the documented order, and may change variables, the request and the body', async () => {
    const { outcome, requests } = await run({
      path: '/{{WORDS}}',
      group: { channels: [], setup: inline('process.env.WORDS = "1"'), teardown: inline('response.body += "4"') },
      setup: inline('process.env.WORDS += "x"; await 0; request.method = "put"; if (request) return; throw 1'),
      teardown: inline('response.body = process.env.WORDS + 3'),
      request: { assertions: [assertion('TEXT_BODY', '', 'EQUALS', '1x34')] },
    });
    expect([outcome, requests[0].method, requests[0].url]).toEqual(['green', 'PUT', 'http://app.test/1x']);
  });

  it('cannot change the status', async () => {
    expect((await run({ path: '/500', teardown: inline('response.statusCode = 200') })).outcome).toBe('red');
  });

  it('fail the run where teardown throws, since that is how a script asserts', async () => {
    expect(await run({ teardown: { file: 'throws.ts' } })).toMatchObject({
      outcome: 'red',
      failure: { message: 'A teardown script failed: no token', location: { file: 'throws.ts', line: 3 } },
    });
  });

  it('abort the run where setup throws', async () => {
    expect(await run({ setup: { file: 'throws.ts' } })).toMatchObject({
      outcome: 'red',
      requests: [],
      failure: { message: 'A setup script failed: no token', location: { file: 'throws.ts', line: 3 } },
    });
  });

  it.each([
    ['a package that is not installed', { setup: inline('require("left-out")') }, /"left-out", which is not installed/],
    ['an exit', { setup: inline('process.exit(0)') }, /ended its process/],
  ])('cannot decide %s', async (_, check, reason) => {
    expect(await run(check)).toMatchObject({ outcome: 'error', failure: { message: expect.stringMatching(reason) } });
  });

  it('are stopped where they hang, and later runs go on', async () => {
    expect(await run({ setup: inline('await new Promise(() => {})') })).toMatchObject({
      outcome: 'red',
      failure: { timeoutMs: 10_000 },
    });
    expect((await run({ setup: { file: 'setup.ts' } })).outcome).toBe('green');
  });
});
