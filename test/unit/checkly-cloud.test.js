import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { loadChecklyChecks } from '../../dist/project/checkly/load.js';
import { readAccount } from '../../dist/runners/cloud/account.js';
import { connectResults } from '../../dist/runners/cloud/results.js';
import { assertCloudCredentials, runInCloud } from '../../dist/runners/cloud/run.js';
import { vetSession } from '../../dist/runners/cloud/session.js';
import { siteWith } from '../support/checkly-site.js';
import { API_KEY, finalResult, startStandIn } from '../support/checkly-stand-in.js';
import { ROOT } from '../support/cli.js';

// Under `checkly test`, this project writes down what it can see and asks the relay for more than a session needs.
const CHECKS = `import fs from 'node:fs'
import { ApiCheck, AssertionBuilder } from 'checkly/constructs'
const request = { method: 'GET', url: '{{ENVIRONMENT_URL}}/', assertions: [AssertionBuilder.statusCode().equals(200)] }
for (const id of ['twin', 'graded']) new ApiCheck(id, { name: 'Same (name)', locations: ['us-east-1'], privateLocations: ['office'], request })
if (process.env.CHECKLY_API_URL) {
  const get = (path) => fetch(process.env.CHECKLY_API_URL + path)
  const seen = { env: process.env, argv: process.argv, variables: (await get('/v1/variables')).status, locations: await (await get('/v1/private-locations')).json() }
  fs.writeFileSync('seen.json', JSON.stringify(seen))
}`;

let service;
let opened;
let check;
const cloud = (options) => runInCloud({ site: opened.site, check, lender: ROOT, repetitions: 2, ...options });

beforeAll(async () => {
  service = await startStandIn();
  const created_at = '2026-01-01';
  const keys = [{ id: 'k', rawKey: 'pl_agent_key', maskedKey: '...', created_at }];
  service.privateLocations.push({
    id: '7b1f0c1e-52a4-4f0b-8d5c-3c0d6f1a9e22',
    name: 'Office',
    slugName: 'office',
    created_at,
    keys,
  });
  opened = siteWith(
    {
      'package.json': '{ "name": "p" }',
      'checkly.config.mjs': `export default { projectName: 'p', logicalId: 'p', checks: { checkMatch: '*.check.mjs' } }`,
      'a.check.mjs': CHECKS,
    },
    { env: { ENVIRONMENT_URL: 'http://app.test', PHRASE: `it's #1 "here"` } },
  );
  check = (await loadChecklyChecks(opened.site)).find(({ id }) => id === 'graded');
});
beforeEach(() => {
  for (const [name, value] of Object.entries(service.env)) vi.stubEnv(name, value);
});
afterAll(async () => {
  vi.unstubAllEnvs();
  opened.close();
  await service.stop();
});

it("runs one check round its locations through the real CLI, and keeps the key from the project's code", async () => {
  service.runJob = (_, { type }) => finalResult({ hasFailures: type === 'PRIVATE' });
  expect(await cloud()).toMatchObject([
    { outcome: 'green', region: 'us-east-1' },
    { outcome: 'red', region: 'office' },
  ]);
  expect(service.sessions.map(({ checkRunJobs }) => checkRunJobs.map(({ logicalId }) => logicalId))).toEqual([
    ['graded'],
    ['graded'],
  ]);
  expect(service.sessions[0].checkRunJobs[0].environmentVariables).toMatchObject([
    { key: 'ENVIRONMENT_URL', value: 'http://app.test' },
    { key: 'PHRASE', value: `it's #1 "here"` },
  ]);
  expect(new Set(service.calls.filter((call) => !call.startsWith('GET')))).toEqual(
    new Set(['POST /next/checkly-storage/upload-code-bundle', 'POST /v1/test-sessions/run']),
  );
  const posters = service.callers.filter((_, index) => service.calls[index].startsWith('POST'));
  expect([...new Set(posters)]).toEqual([expect.stringMatching(/^CLI 8\.\d+\.\d+$/)]);

  const seen = fs.readFileSync(path.join(opened.site.dir, 'seen.json'), 'utf8');
  expect(JSON.parse(seen).variables).toBe(403);
  expect(seen).not.toContain(API_KEY);
  expect(seen).not.toContain('pl_agent_key');
  expect(service.problems).toEqual([]);
});

it('is not green where the CLI matches no check, although the CLI exits with 0', async () => {
  expect(await cloud({ check: { ...check, name: 'Another' } })).toMatchObject([
    { outcome: 'error', detail: expect.stringContaining('Unable to find checks to run') },
  ]);
});

it('does not run a check that would ask another origin than the target', async () => {
  const plan = { type: 'api', definition: { ...check.plan.definition, url: 'http://elsewhere.test/' } };
  expect(await cloud({ check: { ...check, plan } })).toMatchObject([
    { outcome: 'error', detail: expect.stringContaining('not the target') },
  ]);
});

it('says which credential is missing or wrong', async () => {
  vi.stubEnv('CHECKLY_API_KEY', 'wrong');
  expect(await cloud()).toMatchObject([{ outcome: 'error', detail: expect.stringContaining('Check CHECKLY_API_KEY') }]);
  vi.stubEnv('CHECKLY_API_KEY', '');
  expect(assertCloudCredentials).toThrow(/needs CHECKLY_API_KEY in/);
});

it('refuses a session that is not the check that was graded', () => {
  const { url, assertions } = check.plan.definition;
  const vet =
    (job, region = 'us-east-1') =>
    () =>
      vetSession(
        {
          runLocation: { region },
          checkRunJobs: [{ logicalId: 'graded', checkType: 'API', request: { url, assertions }, ...job }],
        },
        { check, region: 'us-east-1', suiteId: 's' },
      );
  expect(vet({ testRetryStrategy: { maxRetries: 3 } })().checkRunJobs[0].testRetryStrategy).toBeNull();
  expect(vet({ request: { url, assertions: [] } })).toThrow(/another request, assertion or script/);
  expect(vet({ logicalId: 'twin' })).toThrow(/did not select/);
  expect(vet({}, 'eu-west-1')).toThrow(/did not ask for us-east-1/);
});

it.each([
  ['cancelled', 'api', finalResult({ hasFailures: false, isCancelled: true }), 'error'],
  ['errored', 'api', finalResult({ hasFailures: false, hasErrors: true }), 'error'],
  ['empty', 'api', finalResult({}), 'error'],
  ['never started', 'api', [['error', { message: 'no runner' }]], 'error'],
  ['marked as degraded', 'playwright', finalResult({ hasFailures: false, isDegraded: true }), 'error'],
  ['slow but passing', 'api', finalResult({ hasFailures: false, isDegraded: true }), 'green'],
  [
    'failed after a passing attempt',
    'api',
    [['result', { resultType: 'ATTEMPT', result: { hasFailures: false } }], ...finalResult({ hasFailures: true })],
    'red',
  ],
])('reads a run that is %s', async (_, type, messages, outcome) => {
  service.runJob = () => messages;
  const account = readAccount('This test');
  const results = await connectResults(account);
  const reading = await new Promise((resolve) => {
    results.watch('suite', { plan: { type } }, resolve).then(() =>
      fetch(`${account.apiUrl}/v1/test-sessions/run`, {
        method: 'POST',
        headers: { authorization: `Bearer ${account.apiKey}`, 'x-checkly-account': account.id },
        body: JSON.stringify({ checkRunJobs: [{ logicalId: 'c', sourceInfo: { checkRunSuiteId: 'suite' } }] }),
      }),
    );
  });
  results.close();
  expect(reading.outcome).toBe(outcome);
});
