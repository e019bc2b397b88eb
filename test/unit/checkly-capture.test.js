import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import yazl from 'yazl';
import { captureFromCheckly } from '../../dist/capture/checkly/capture.js';
import { multistepRecording } from '../../dist/capture/checkly/exchanges.js';
import { showsOverlap } from '../../dist/capture/checkly/results.js';
import { toChecks } from '../../dist/project/checkly/checks.js';
import { hasChecklyConfig, loadChecklyChecks } from '../../dist/project/checkly/load.js';
import { InputError, Unevaluable } from '../../dist/support/errors.js';
import { hasOpenApi, replyProblems } from '../support/checkly-openapi.js';
import { siteWith } from '../support/checkly-site.js';
import { API_KEY, startStandIn, storedCheck, storedResult } from '../support/checkly-stand-in.js';

const REQUEST = {
  method: 'GET',
  url: 'https://shop.test/cart',
  assertions: [{ source: 'JSON_BODY', property: '$.total', comparison: 'EQUALS', target: '42' }],
};

const apiResult = (total) => ({
  apiCheckResult: {
    request: { method: 'GET', url: REQUEST.url, headers: { Accept: '*/*' }, params: { id: 'a b' } },
    response: {
      status: 200,
      body: JSON.stringify({ total }),
      headers: { 'Content-Encoding': 'gzip', 'set-cookie': ['a=1', 'b=2'] },
    },
    assertions: [{ ...REQUEST.assertions[0], error: total === 42 ? null : `Expected ${total} to equal 42` }],
    jobLog: { setup: [{ level: 'INFO', msg: 'signed in' }] },
  },
});

let service;
let check;

/** The project's side, with these settings. */
function project(fields = {}) {
  const resource = { logicalId: 'cart', checkType: 'API', channels: [], request: REQUEST, ...fields };
  const { site, close } = siteWith({});
  const checks = toChecks({ checks: [resource], windows: [], config: { properties: {} } }, site);
  close();
  return async () => checks;
}

const capture = (options) => captureFromCheckly({ check: check.id, projectChecks: project(), ...options });
const failure = (options) =>
  capture(options).then(
    () => 'no error',
    (error) => error,
  );

function zipOf(files) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name);
  zip.end();
  return buffer(zip.outputStream);
}

beforeEach(async () => {
  service = await startStandIn();
  for (const [name, value] of Object.entries(service.env)) vi.stubEnv(name, value);
  check = storedCheck('cart', 'API', { request: REQUEST });
  service.checks.push(check);
  service.results.push(
    storedResult(check, 0, false, apiResult(42)),
    storedResult(check, 300, true, apiResult(40)),
    storedResult(check, 600, true, apiResult(41)),
    storedResult(check, 900, false, apiResult(42)),
  );
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await service.stop();
  expect(service.problems).toEqual([]);
  expect(service.calls.filter((call) => !call.startsWith('GET '))).toEqual([]);
});

it('takes the newest failure and the last pass before it, across pages and rate limits', async () => {
  for (let second = 310; second < 460; second++)
    service.results.push(storedResult(check, second, false, { isCancelled: true }));
  for (let index = 0; index < 120; index++)
    service.variables.push({ key: `V${index}`, value: `value-of-${index}`, locked: false, secret: false });
  service.variables.push({ key: 'HIDDEN', value: '', locked: true, secret: true });
  service.limited = 3;
  const evidence = await capture();
  expect(evidence).toMatchObject({
    source: 'checkly',
    check: 'cart',
    overlap: false,
    message: 'JSON_BODY $.total: Expected 41 to equal 42',
  });
  expect(evidence.failing).toMatchObject([
    {
      url: 'https://shop.test/cart?id=a%20b',
      responseHeaders: [
        ['set-cookie', 'a=1'],
        ['set-cookie', 'b=2'],
      ],
    },
  ]);
  expect(String(evidence.passing[0].responseBody)).toBe('{"total":42}');
  expect(service.calls).toContain(`GET /v1/check-results/${check.id}/${service.results[0].id}`);
  expect(Object.keys(evidence.env)).toHaveLength(120);
  expect(evidence.secrets).toEqual(expect.arrayContaining([API_KEY, 'value-of-119']));
  expect(evidence.notes).toEqual([expect.stringContaining('does not reveal the secrets HIDDEN')]);
  expect(String(evidence.attachments.get('failing.log'))).toBe('INFO signed in\n');
});

it("seals the service's requirements, and reports where the project differs", async () => {
  service.channels.push(
    { id: 7, type: 'EMAIL', config: { address: 'a@shop.test' } },
    { id: 8, type: 'SMS', config: { number: '1' } },
  );
  const alertChannelSubscriptions = [7, 8].map((alertChannelId) => ({ alertChannelId, activated: true }));
  service.groups.push({
    id: 1,
    name: 'g',
    activated: true,
    concurrency: 3,
    apiCheckDefaults: {},
    useGlobalAlertSettings: true,
    alertChannelSubscriptions,
  });
  Object.assign(check, { groupId: 1, frequency: 1 });
  const group = {
    v: 2,
    useGlobalAlertSettings: true,
    channels: [{ type: 'EMAIL', config: { address: 'a@shop.test' } }, { id: 8 }],
  };
  const { requirements, notes } = await capture({ projectChecks: project({ group }) });
  expect(requirements.find(({ key }) => key === 'frequency').value).toBe(60);
  expect(notes).toEqual([
    "In Checkly, the interval between runs (seconds) is 60. In the project it is 600. Checkly's value is sealed.",
  ]);
});

it("shows Rocky's newest analysis", async () => {
  const analysis = (created_at, rootCause) => ({ created_at, analysis: { rootCause } });
  const seen = { firstSeen: '2026-01-10', lastSeen: '2026-01-10', archivedUntilNextEvent: false };
  const rootCauseAnalyses = [analysis('2026-01-11', 'The tax is lost.'), analysis('2026-01-10', 'Unknown.')];
  service.errorGroups.push({
    id: 'e',
    checkId: check.id,
    errorHash: 'h',
    rawErrorMessage: 'x',
    cleanedErrorMessage: 'x',
    ...seen,
    rootCauseAnalyses,
  });
  service.results[2].errorGroupIds = ['e'];
  expect((await capture({ check: 'cart' })).analysis).toBe('Root cause: The tax is lost.');
});

it('makes sources that load without Checkly and hold no credential, where there is no project', async () => {
  service.channels.push({ id: 7, type: 'SLACK', config: { url: 'https://hooks.test/private-path' } });
  service.snippets.push({ id: 3, script: 'request.headers.a = "b"' });
  Object.assign(check, { setupSnippetId: 3, alertChannelSubscriptions: [{ alertChannelId: 7, activated: true }] });
  check.request = { ...REQUEST, headers: [{ key: 'X-Tenant', value: 'locked-value', locked: true }] };
  const { sources, env } = await capture({ projectChecks: async () => null });
  expect(hasChecklyConfig(sources)).toBe(true);
  expect([...sources.values()].join()).not.toMatch(/locked-value|private-path/);
  expect(env).toEqual({ REQUEST_HEADER_X_TENANT: 'locked-value' });

  const { site, close } = siteWith(Object.fromEntries(sources));
  const [loaded] = await loadChecklyChecks({ ...site, fork: undefined }).finally(close);
  expect(loaded).toMatchObject({
    id: 'cart',
    entries: ['setup.ts'],
    plan: { definition: { headers: [['X-Tenant', '{{{REQUEST_HEADER_X_TENANT}}}']] } },
  });
  expect(loaded.requirements.find(({ key }) => key === 'alertChannels').value).toHaveLength(2);
});

describe('assets', () => {
  const har = JSON.stringify({
    log: {
      entries: [
        {
          startedDateTime: '2026-01-10T00:00:00Z',
          time: 5,
          request: { method: 'GET', url: 'https://shop.test/', headers: [] },
          response: { status: 500, headers: [], content: { text: 'down' } },
        },
      ],
    },
  });
  let failing;
  const browserCapture = () => capture({ projectChecks: project({ checkType: 'BROWSER', request: undefined }) });

  beforeEach(() => {
    check = storedCheck('cart', 'BROWSER', { script: '// spec' });
    failing = storedResult(check, 300, true, { browserCheckResult: { errors: ['\u001b[31mNo total\u001b[39m'] } });
    service.checks.push(check);
    service.results.push(failing, storedResult(check, 0, false));
  });

  it('come from one shared archive, without our credentials, and an expired one costs a note', async () => {
    const url = service.store(
      await zipOf({ 'a.har': har, 'shot.png': 'picture', 'logs.txt': '[{"level":"WARN","msg":"slow"}]' }),
    );
    const shared = (type, name) => ({ type, name, url, archive: { entryName: name } });
    service.assets[failing.id] = [
      { type: 'trace', name: 'trace.zip', url: service.store() },
      shared('file', 'a.har'),
      shared('screenshot', 'shot.png'),
      shared('log', 'logs.txt'),
    ];
    const evidence = await browserCapture();
    expect(evidence).toMatchObject({ failing: [{ status: 500 }], passing: null, message: 'No total' });
    expect([...evidence.attachments].map(String)).toEqual(['failing.log,WARN slow\n', 'failing-1.png,picture']);
    expect(evidence.notes).toEqual([
      "The failing result's trace trace.zip has expired (403).",
      expect.stringContaining('--pass-target'),
    ]);
    expect(service.downloads).toHaveLength(2);
    expect(service.downloads.flatMap(Object.keys)).not.toContain('authorization');
    expect(service.downloads.flatMap(Object.keys)).not.toContain('x-checkly-account');
  });

  it('that hold no recording end in the cause and the way out', async () => {
    service.assets[failing.id] = [{ type: 'trace', name: 'trace.zip', url: service.store() }];
    await expect(browserCapture()).rejects.toThrow(/no recorded request.*has expired.*--target/);
  });
});

it.each([
  ['an unknown check', () => ({ check: 'nothing' }), /has no check nothing/],
  ['an unknown result', () => ({ result: 'gone' }), /has no result gone.*30 days/],
  ['a --result that passed', () => ({ result: service.results[0].id }), /passed\. Give --result/],
  ['a --pass-result that failed', () => ({ passResult: service.results[1].id }), /did not pass/],
  [
    'another project',
    () => ({ projectChecks: project({ logicalId: 'other' }) }),
    /no check with the logical ID cart\. It has: other/,
  ],
  ['no failure', () => void service.results.splice(1, 2), /no failed result/],
  ['a wrong key', () => void vi.stubEnv('CHECKLY_API_KEY', 'wrong'), /401.*Check CHECKLY_API_KEY/],
  ['no account', () => void vi.stubEnv('CHECKLY_ACCOUNT_ID', ''), /needs CHECKLY_ACCOUNT_ID/],
])('refuses %s as bad input', async (_, arrange, message) => {
  const error = await failure(arrange());
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

it('gives up on a rate limit that does not lift', async () => {
  service.limited = 100;
  expect(await failure()).toBeInstanceOf(Unevaluable);
});

it('finds an overlap only where a run beside the failing one passed, and none failed alone', async () => {
  const run = (second, failed) => storedResult(check, second, failed);
  const failing = run(100, true);
  const shows = (...others) => showsOverlap(failing, [failing, ...others]);
  expect([
    shows(run(101, false)),
    shows(run(101, true)),
    shows(run(103, false)),
    shows(run(101, false), run(400, true)),
  ]).toEqual([true, false, false, false]);
  service.results.push(run(301, false), run(601, false));
  expect((await capture()).overlap).toBe(true);
});

it('reads any Multistep report without a crash', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const record = fc.record({
    requestHeaders: any,
    responseHeaders: any,
    body: any,
    requestBody: any,
    params: any,
    duration: any,
  });
  fc.assert(
    fc.property(any, record, (noise, fields) => {
      const checklyData = [noise, { ...fields, method: 'get', url: 'https://a.test/', status: 200 }];
      expect(multistepRecording({ steps: [{ checklyData }] })).toMatchObject([{ method: 'GET', status: 200 }]);
    }),
    { seed: 4 },
  );
});

it.skipIf(!hasOpenApi)("holds the stand-in to Checkly's OpenAPI document", async () => {
  await capture();
  expect(service.validated).toContain('/v1/checks/{id}');
  expect(replyProblems('/v1/checks/{id}', { ...check, frequency: 'often' })).not.toEqual([]);
});
