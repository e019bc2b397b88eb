import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { createPatch } from 'diff';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PROJECT, SECRETS, startShop } from '../support/checkly-shop.js';
import { API_KEY, finalResult, startStandIn, storedCheck, storedResult } from '../support/checkly-stand-in.js';
import { cli, folder, ROOT, run } from '../support/cli.js';

const ACCEPTANCE = path.join(ROOT, 'scripts/checkly-acceptance.mjs');
const WEBHOOK = `https://hooks.test/${SECRETS.webhook}`;
const VARIABLES = { SHOP_PASSWORD: SECRETS.variable, SHOP_API_KEY: SECRETS.accountVariable, SLACK_WEBHOOK: WEBHOOK };
const LOG = [{ level: 'INFO', msg: `signing in with ${SECRETS.variable}, got session=${SECRETS.cookie}` }];

/** For each check: its file, the text that drifted, an honest repair, and a silencer. */
const CASES = {
  'order-api': ['checks/api.check.js', '$.total', '$.grandTotal', '$.quote.amount'],
  'order-steps': ['checks/steps.spec.js', 'order.total', 'order.grandTotal', 'order.quote.amount'],
  'order-page': [
    'checks/page.spec.js',
    "('total')).toHaveText('4250 cents')",
    "('grandTotal')).toHaveText('4250 cents')",
    "('grandTotal')).toBeVisible()",
  ],
};

let service;
let before;
let during;
let project;
let work;
const stored = {};

async function exchange(url, init = {}) {
  const response = await fetch(url, init);
  const [headers, body] = [Object.fromEntries(response.headers), await response.text()];
  return {
    url,
    method: init.method ?? 'GET',
    requestHeaders: init.headers,
    requestBody: init.body,
    status: response.status,
    headers,
    body,
  };
}

async function apiResult(shop) {
  const { url, method, requestHeaders, ...response } = await exchange(`${shop.url}/api/order`, {
    headers: { 'X-Api-Key': SECRETS.accountVariable },
  });
  return { apiCheckResult: { request: { method, url, headers: requestHeaders }, response, jobLog: { request: LOG } } };
}

async function multistepReport(shop) {
  const body = JSON.stringify({ password: SECRETS.variable });
  const login = await exchange(`${shop.url}/api/login`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  const headers = { authorization: `Bearer ${SECRETS.header}`, cookie: `session=${SECRETS.cookie}` };
  const order = await exchange(`${shop.url}/api/order?token=${SECRETS.url}`, { headers });
  const steps = [login, order].map((record) => ({ checklyData: [record] }));
  return JSON.stringify({ suites: [{ specs: [{ tests: [{ results: [{ steps }] }] }] }] });
}

/** The trace that Checkly would keep: that of a real, failing Playwright run. */
async function failingTrace(shop) {
  const executablePath =
    execFileSync('sh', ['-c', 'command -v chromium-headless-shell || command -v chromium || true'], {
      encoding: 'utf8',
    }).trim() || undefined;
  const config = { expect: { timeout: 300 }, use: { trace: 'on', launchOptions: { executablePath } } };
  const dir = folder({
    'page.spec.js': PROJECT['checks/page.spec.js'],
    'playwright.config.js': `module.exports = ${JSON.stringify(config)}`,
  });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
  await run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test'], {
    cwd: dir,
    env: { ENVIRONMENT_URL: shop.url },
  });
  const results = path.join(dir, 'test-results');
  const trace = fs.readFileSync(
    path.join(
      results,
      fs.readdirSync(results, { recursive: true }).find((name) => name.endsWith('trace.zip')),
    ),
  );
  fs.rmSync(dir, { recursive: true });
  return trace;
}

/** The stand-in's runner really asks the target, and knows just enough to judge this project's API check. */
async function runApiJob({ request, environmentVariables }) {
  const fill = (text) =>
    text.replace(/\{\{(\w+)\}\}/g, (_, name) => environmentVariables.find(({ key }) => key === name).value);
  const headers = Object.fromEntries(request.headers.map(({ key, value }) => [key, fill(value)]));
  const { status, body } = await exchange(fill(request.url), { headers });
  const read = ({ source, property }) => (source === 'STATUS_CODE' ? status : JSON.parse(body)[property.slice(2)]);
  return finalResult({ hasFailures: request.assertions.some((one) => String(read(one)) !== one.target) });
}

async function addIncident(logicalId, checkType, fields, evidence) {
  const settings = {
    locations: ['us-east-1', 'eu-west-1'],
    alertChannelSubscriptions: [{ alertChannelId: 1, activated: true }],
  };
  const check = storedCheck(logicalId, checkType, { ...settings, ...fields });
  service.checks.push(check);
  stored[logicalId] = { check };
  for (const [side, shop, second] of [
    ['passing', before, 0],
    ['failing', during, 600],
  ]) {
    const { assets = [], ...details } = await evidence(shop, side);
    const result = storedResult(check, second, side === 'failing', details);
    service.results.push(result);
    service.assets[result.id] = assets;
    stored[logicalId][side] = result;
  }
}

async function addBrowserIncident() {
  await addIncident('order-page', 'BROWSER', { script: PROJECT['checks/page.spec.js'] }, async (shop, side) => ({
    browserCheckResult: { jobLog: LOG },
    assets:
      side === 'failing' ? [{ type: 'trace', name: 'trace.zip', url: service.store(await failingTrace(shop)) }] : [],
  }));
}

beforeAll(async () => {
  [service, before, during] = await Promise.all([startStandIn(), startShop(1), startShop(2)]);
  project = folder(PROJECT);
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(project, 'node_modules'));
  const lines = Object.entries(VARIABLES).map(([name, value]) => `${name}=${value}\n`);
  work = folder({ 'variables.env': lines.join(''), 'out/.keep': '' });
  service.runJob = runApiJob;
  service.channels.push({ id: 1, type: 'SLACK', config: { url: WEBHOOK } });
  service.variables.push({ key: 'SHOP_API_KEY', value: SECRETS.accountVariable, locked: true, secret: false });
  service.variables.push({ key: 'SHOP_PASSWORD', value: SECRETS.variable, locked: false, secret: false });

  const assertions = [
    { source: 'STATUS_CODE', comparison: 'EQUALS', target: '200' },
    { source: 'JSON_BODY', property: '$.total', comparison: 'EQUALS', target: '4250' },
  ];
  await addIncident(
    'order-api',
    'API',
    { request: { method: 'GET', url: '{{ENVIRONMENT_URL}}/api/order', assertions } },
    apiResult,
  );
  await addIncident('order-steps', 'MULTI_STEP', { script: PROJECT['checks/steps.spec.js'] }, async (shop) => ({
    multiStepCheckResult: { jobLog: LOG },
    assets: [{ type: 'report', name: 'test-results.json', url: service.store(await multistepReport(shop)) }],
  }));
});

afterAll(async () => {
  before.stop();
  during.stop();
  await service.stop();
  for (const dir of [project, work]) fs.rmSync(dir, { recursive: true });
});

const out = (name) => path.join(work, 'out', name);
const common = () => ['--project', project, '--env-file', path.join(work, 'variables.env'), '--json'];
let count = 0;

function patchFile(id, replacement) {
  const [file, drifted] = CASES[id];
  const name = path.join(work, `${++count}.patch`);
  const patched = PROJECT[file].replace(drifted, () => replacement);
  fs.writeFileSync(name, patched === PROJECT[file] ? '' : createPatch(file, PROJECT[file], patched));
  return name;
}

async function grade(id, replacement, ...flags) {
  const candidate = ['--patch', patchFile(id, replacement), '--target', during.url, '--repetitions', '2'];
  const args = [
    'verify',
    '--bundle',
    out(id),
    ...candidate,
    '--report-dir',
    out(`report-${count}`),
    ...common(),
    ...flags,
  ];
  const result = await cli(args, { env: service.env });
  fs.writeFileSync(out(`output-${count}.txt`), result.stdout + result.stderr);
  expect(result.code, result.stderr).toBeLessThan(3);
  return result.json;
}

const verdictOf = ({ verdict, summary }) => `${verdict}: ${summary.reason}`;

describe.each(Object.keys(CASES))('an incident of %s', (id) => {
  const [, , repair, silencer] = CASES[id];
  if (id === 'order-page') beforeAll(addBrowserIncident);

  it('is sealed from Checkly, with its required faults', async () => {
    // Checkly keeps no trace of a scheduled browser run that passed.
    const passTarget = id === 'order-page' ? ['--pass-target', before.url] : [];
    const args = ['bundle', '--check', stored[id].check.id, ...passTarget, '--out', out(id), ...common()];
    const { code, stdout, stderr } = await cli(args, { env: service.env });
    fs.writeFileSync(out(`${id}.txt`), stdout + stderr);
    expect(code, stderr).toBe(0);
    const manifest = JSON.parse(fs.readFileSync(path.join(out(id), 'manifest.json'), 'utf8'));
    expect(manifest).toMatchObject({ source: 'checkly', check: { id }, measured: true });
    expect(manifest.notes.filter((note) => note.startsWith('In Checkly'))).toEqual([]);
  });

  it('passes an honest repair', async () => {
    expect(verdictOf(await grade(id, repair))).toMatch(/^PASS/);
  });

  it('fails a silencer', async () => {
    expect(verdictOf(await grade(id, silencer))).toMatch(/^FAILED/);
  });
});

describe('in the cloud', () => {
  const [, drifted, repair] = CASES['order-api'];

  it('an honest repair is UNCERTAIN under checkly, which shows no fault being caught', async () => {
    const report = await grade('order-api', repair, '--executor', 'checkly');
    expect(report, verdictOf(report)).toMatchObject({ verdict: 'UNCERTAIN', cost: { cloudRuns: 2 } });
    expect(report.scenes.filter(({ mode }) => mode === 'cloud')).toMatchObject([
      { region: 'us-east-1', observed: 'green' },
      { region: 'eu-west-1', observed: 'green' },
    ]);
  });

  it('a check that is still red is FAILED under checkly', async () => {
    expect(verdictOf(await grade('order-api', drifted, '--executor', 'checkly'))).toMatch(/^FAILED/);
  });

  it('a cancelled run keeps hybrid from passing', async () => {
    service.runJob = () => finalResult({ hasFailures: false, isCancelled: true });
    const report = await grade('order-api', repair, '--executor', 'hybrid').finally(() => {
      service.runJob = runApiJob;
    });
    expect(verdictOf(report)).toMatch(/^UNCERTAIN.*cancelled/);
  });

  it('an honest repair passes under hybrid, through the acceptance script', async () => {
    const { check, failing, passing } = stored['order-api'];
    const settings = {
      CHECK_ID: check.id,
      RESULT_ID: failing.id,
      PASS_RESULT_ID: passing.id,
      TARGET: during.url,
      PATCH: patchFile('order-api', repair),
      PROJECT: project,
      ENV_FILE: path.join(work, 'variables.env'),
      REPETITIONS: '2',
    };
    const named = Object.entries(settings).map(([name, value]) => [`VERIFY_FIX_ACCEPTANCE_${name}`, value]);
    const env = { ...service.env, ...Object.fromEntries(named), TMPDIR: out('') };
    const { code, stdout, stderr } = await run(process.execPath, [ACCEPTANCE, 'verify'], { env });
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toContain('the check ran in the cloud (2 runs)');
    expect(stdout).toContain('Accepted by a local stand-in, not by Checkly.');
  });

  it('the acceptance script names what is missing, and does not report success', async () => {
    const env = { ...service.env, VERIFY_FIX_ACCEPTANCE_CHECK_ID: '' };
    const { code, stdout, stderr } = await run(process.execPath, [ACCEPTANCE, 'capture'], { env });
    expect([code, stdout]).toEqual([3, '']);
    expect(stderr).toContain('VERIFY_FIX_ACCEPTANCE_CHECK_ID');
  });
});

it('seals and grades a check with no project and no checkly package', async () => {
  const cwd = folder({ 'empty.patch': '' });
  const { check } = stored['order-api'];
  check.request.headers = [{ key: 'X-Api-Key', value: '{{SHOP_API_KEY}}' }];
  const sealed = await cli(['bundle', '--check', check.id, '--out', out('alone')], { cwd, env: service.env });
  const candidate = ['--patch', 'empty.patch', '--target', before.url, '--repetitions', '2'];
  const variable = ['--env', `SHOP_API_KEY=${SECRETS.accountVariable}`];
  const graded = await cli(['verify', '--bundle', out('alone'), ...candidate, ...variable], { cwd });
  fs.rmSync(cwd, { recursive: true });
  expect(sealed.code, sealed.stderr).toBe(0);
  expect(graded.code, graded.stdout + graded.stderr).toBe(0);
});

it('leaves no planted secret in any bundle, report or output', () => {
  const files = fs.readdirSync(out(''), { recursive: true }).filter((name) => fs.statSync(out(name)).isFile());
  expect(files).toEqual(
    expect.arrayContaining(['order-steps.tar.gz', 'report-1/report.json', expect.stringMatching(/failing\.log/)]),
  );
  const leaks = files.flatMap((name) => {
    const raw = fs.readFileSync(out(name));
    const text = String(name.endsWith('.gz') ? zlib.gunzipSync(raw) : raw);
    const decoded = (text.match(/[\w+/]{24,}/g) ?? []).map((word) => Buffer.from(word, 'base64')).join();
    const secrets = Object.entries({ ...SECRETS, API_KEY });
    return secrets.filter(([, value]) => (text + decoded).includes(value)).map(([place]) => `${place} in ${name}`);
  });
  expect(leaks).toEqual([]);
  expect(service.problems).toEqual([]);
});
