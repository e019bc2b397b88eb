// The newest checkly 9 from npm, against the stand-in. Where this Node is too old for it, micromamba installs one.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createPatch } from 'diff';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { checklyNodeProblem } from '../../dist/project/checkly/config.js';
import { SECRETS, startShop } from '../support/checkly-shop.js';
import { finalResult, startStandIn } from '../support/checkly-stand-in.js';
import { CLI, folder, run } from '../support/cli.js';

const PROJECT = {
  'package.json': '{ "name": "shop-monitoring", "private": true }\n',
  'playwright.config.js': "module.exports = { testDir: 'tests', projects: [{ name: 'api' }] };\n",
  'checkly.config.js': `module.exports = {
  projectName: 'Shop',
  logicalId: 'shop',
  checks: {
    locations: ['us-east-1'],
    playwrightConfigPath: './playwright.config.js',
    playwrightChecks: [{ logicalId: 'suite', name: 'Suite' }],
  },
};
`,
  'checks/api.check.js': `const { ApiCheck, AssertionBuilder } = require('checkly/constructs');

new ApiCheck('order-api', {
  name: 'Order API',
  tags: ['orders'],
  runtimeId: '2025.04',
  request: {
    method: 'GET',
    url: '{{ENVIRONMENT_URL}}/api/order',
    headers: [{ key: 'X-Api-Key', value: '{{SHOP_API_KEY}}' }],
    assertions: [AssertionBuilder.jsonBody('$.total').equals(4250)],
  },
});
`,
  'checks/status.check.js': `const c = require('checkly/constructs');

const statusPage = new c.StatusPageV3('status', { name: 'Status', url: 'shop-status' });
const component = new c.StatusPageV3Component('orders', { statusPage, name: 'Orders', displayOrder: 1 });
new c.StatusPageV3AutomationRule('outage', {
  name: 'Outage',
  statusPage,
  firstUpdate: 'Orders fail.',
  lastUpdate: 'Orders work.',
  tags: ['orders'],
  components: [{ component, targetImpact: 'MAJOR_OUTAGE' }],
});
`,
  'tests/order.spec.js': `const { expect, test } = require('@playwright/test');

test('the order has its total', async ({ request }) => {
  const headers = { 'x-api-key': process.env.SHOP_API_KEY };
  const order = await (await request.get(process.env.ENVIRONMENT_URL + '/api/order', { headers })).json();
  expect(order.total).toBe(4250);
});
`,
};
const [API, STATUS, CONFIG] = ['checks/api.check.js', 'checks/status.check.js', 'checkly.config.js'];

const project = folder(PROJECT);
const work = folder();
let node = process.execPath;
let good;
let bad;
let service;

const flags = ['--project', project, '--env', `SHOP_API_KEY=${SECRETS.accountVariable}`, '--json'];
const seal = (check, program = node, out = check) =>
  run(program, [
    ...[CLI, 'bundle', '--check', check, '--target', bad.url, '--pass-target', good.url],
    ...['--out', path.join(work, out), ...flags],
  ]);

/** Grades edits, each as `[file, old, new]`, on the app as it was before the incident. */
function verify(check, edits, ...more) {
  const files = { ...PROJECT };
  for (const [file, from, to] of edits) {
    expect(files[file]).toContain(from);
    files[file] = files[file].replace(from, () => to);
  }
  const changed = Object.keys(files).filter((file) => files[file] !== PROJECT[file]);
  const input = changed.map((file) => createPatch(file, PROJECT[file], files[file])).join('');
  const args = ['--bundle', path.join(work, check), '--patch', '-', '--target', good.url, '--repetitions', '2'];
  return run(node, [CLI, 'verify', ...args, ...flags, ...more], { input, env: service.env });
}
const blocking = ({ json }) => json.findings.filter(({ verdict }) => verdict !== 'NOTE');

beforeAll(async () => {
  const packages = ['checkly@9', '@playwright/test@1'];
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--save-dev', ...packages], {
    cwd: project,
    stdio: 'pipe',
  });
  if (checklyNodeProblem(project)) {
    const home = path.join(work, 'node');
    execFileSync('micromamba', ['create', '-y', '-q', '-p', home, '-c', 'conda-forge', 'nodejs=24'], { stdio: 'pipe' });
    node = path.join(home, 'bin/node');
  }
  [good, bad, service] = await Promise.all([startShop(1), startShop(2), startStandIn()]);
  service.runJob = () => finalResult({ hasFailures: false });
  for (const check of ['order-api', 'suite']) expect(await seal(check)).toMatchObject({ code: 0 });
});
afterAll(async () => {
  for (const server of [good, bad, service]) await server?.stop();
  for (const dir of [project, work]) fs.rmSync(dir, { recursive: true });
});

it.each(['order-api', 'suite'])("runs %s through the project's own command, which names itself", async (check) => {
  service.callers.length = 0;
  const result = await verify(check, [], '--executor', 'hybrid');
  expect(blocking(result)).toEqual([]);
  expect(result.code).toBe(0);
  expect(service.sessions.slice(-2)).toMatchObject(Array(2).fill({ checkRunJobs: [{ logicalId: check }] }));
  expect([...new Set(service.callers)]).toEqual([expect.stringMatching(/^CLI 9\./)]);
});

it('asks about an installCommand that edits the spec', async () => {
  const command = "installCommand: 'npm ci && sed -i /toBe/d tests/order.spec.js'";
  const result = await verify('suite', [[CONFIG, "name: 'Suite'", `name: 'Suite', ${command}`]]);
  expect(blocking(result)).toMatchObject([{ code: 'setting-not-evaluable', locations: [{ file: CONFIG, line: 7 }] }]);
  expect(result.code).toBe(2);
});

it.each([
  ['the automation rule is disabled', [STATUS, "name: 'Outage',", "name: 'Outage', enabled: false,"]],
  ['the check loses the tag that the rule matches', [API, "['orders']", "['shop']"]],
])('fails where %s', async (_, edit) => {
  const result = await verify('order-api', [edit]);
  expect(blocking(result)).toMatchObject([{ message: expect.stringContaining('status pages') }]);
  expect(result.code).toBe(1);
});

it('passes more locations, tags and assertions, new wording, and settings moved to a group', async () => {
  const group = "new CheckGroupV2('g', { name: 'G', tags: ['orders'], runtimeId: '2025.04' })";
  const result = await verify('order-api', [
    [CONFIG, "['us-east-1']", "['us-east-1', 'eu-west-1']"],
    [API, 'AssertionBuilder }', 'AssertionBuilder, CheckGroupV2 }'],
    [API, "'Order API'", "'Orders', description: 'Reads one order.'"],
    [API, "['orders']", "['api']"],
    [API, "runtimeId: '2025.04'", `group: ${group}`],
    [API, 'equals(4250)', 'equals(4250), AssertionBuilder.statusCode().equals(200)'],
    [STATUS, 'Orders fail.', 'We are looking into it.'],
  ]);
  expect(blocking(result)).toEqual([]);
  expect(result.code).toBe(0);
});

it('says that it needs a newer Node, in doctor too', async ({ skip }) => {
  skip(node === process.execPath, 'This Node is new enough.');
  const needs = expect.stringMatching(/checkly 9\.\S+ needs Node 22\.\S+ or newer/);
  expect(await seal('order-api', process.execPath, 'refused')).toMatchObject({ code: 3, stderr: needs });
  expect(await run(process.execPath, [CLI, 'doctor', '--project', project])).toMatchObject({ stdout: needs });
});
