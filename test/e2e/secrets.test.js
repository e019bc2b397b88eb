import fs from 'node:fs';
import path from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cli, folder, ROOT } from '../support/cli.js';
import { leakIn, textBelow } from '../support/leaks.js';
import { schemaErrors } from '../support/sample-report.js';
import { PROJECT, SPEC_FILE, serve } from '../support/stock-room.js';

const scrambled = (length, step) =>
  Array.from({ length }, (_, i) => 'k7Qp2xVb9LmZ4tRwN3sHc8JyF6gDe'[(i * i * step + i * (i >> 4) + i) % 29]).join('');
const KEY = scrambled(210, 3);
const REFRESH = 'Zx81Kq0PfT4mWc7Lb2NdGh55rUa9';
const STORED = 'open-sesame-4411-wide';
const SPEC = `import fs from 'node:fs';
import { expect, test } from '@playwright/test';

test('the account is shown', async ({ request }) => {
  const body = await (await request.get('/api/me')).json();
  expect(body.key).toBe(process.env.API_KEY);
  const stored = JSON.parse(fs.readFileSync('.auth/user.json', 'utf8')).origins[0].localStorage[0].value;
  expect(body.count, \`signed in with \${stored} and \${body.refresh} and \${body.key}\`).toBe(17);
});
`;
const STATE = { cookies: [], origins: [{ origin: 'http://shop.test', localStorage: [{ name: 'u', value: STORED }] }] };
const patchTo = (spec) => createTwoFilesPatch(`a/${SPEC_FILE}`, `b/${SPEC_FILE}`, SPEC, spec);
const REPAIRED = SPEC.replace('body.count', 'body.available');

const root = folder({
  ...Object.fromEntries(Object.entries(PROJECT).map(([name, content]) => [`project/${name}`, content])),
  [`project/${SPEC_FILE}`]: SPEC,
  'project/.auth/user.json': JSON.stringify(STATE),
  'honest.patch': patchTo(REPAIRED),
  'weak.patch': patchTo(REPAIRED.replace('toBe(process.env.API_KEY)', 'toBeTruthy()')),
  'stale.patch': patchTo(REPAIRED).replace('-  expect(body.count,', `-  expect('${KEY}',`),
  'a-file': '',
});
const at = (name) => path.join(root, name);
const run = (...args) => cli([...args, '--project', at('project'), '--env', `API_KEY=${KEY}`], { cwd: root });
const seal = (out, healthy) =>
  run('bundle', '--check', SPEC_FILE, '--target', app.url, '--pass-target', healthy.url, '--out', out);
const verify = (patch, ...more) =>
  run('verify', '--bundle', at('bundle'), '--patch', at(patch), '--target', app.url, '--repetitions', '2', ...more);
function expectClean(...texts) {
  for (const secret of [KEY, REFRESH, STORED]) expect(leakIn(texts.join('\n'), secret)).toBeUndefined();
}

let app;
let good;
let sealed;
beforeAll(async () => {
  fs.symlinkSync(path.join(ROOT, 'node_modules'), at('project/node_modules'));
  good = await serve({ key: KEY, refresh: REFRESH, count: 17 });
  app = await serve({ key: KEY, refresh: REFRESH, available: 17 });
  sealed = await seal('bundle', good);
});
afterAll(() => {
  for (const server of [app, good]) server?.stop();
  fs.rmSync(root, { recursive: true });
});

describe('nothing that is written holds ten characters of a secret', () => {
  test('in a bundle', () => {
    expect(sealed.code, sealed.stderr).toBe(0);
    expectClean(sealed.stdout, sealed.stderr, textBelow(at('bundle')));
  });

  test('in the error of a sealing that fails', async () => {
    const { code, stdout, stderr } = await seal('never', app);
    expect([code, stderr]).toEqual([3, expect.stringContaining('signed in with')]);
    expectClean(stdout, stderr);
  });

  test('in an audit, of a green check and of a red one', async () => {
    const green = await run('audit', '--target', good.url, '--json');
    const red = await run('audit', '--target', app.url, '--json');
    expect(green.json.checks[0].caught).toBeGreaterThan(0);
    expect(red.json.checks[0].error).toContain('signed in with');
    expectClean(green.stdout, green.stderr, red.stdout, red.stderr);
  });

  test.each([[], ['--dry-run']])('in the error of a patch that does not apply (%#)', async (...flags) => {
    const { stdout, stderr } = await verify('stale.patch', ...flags);
    expect(stdout + stderr).toContain('_API_KEY__');
    expectClean(stdout, stderr);
  });

  test.each([
    ['honest.patch', 0],
    ['weak.patch', 1],
  ])('in the reports on %s', async (patch, exitCode) => {
    const { code, stdout, stderr } = await verify(patch, '--report-dir', `${patch}.out`);
    expect(code, stdout + stderr).toBe(exitCode);
    expectClean(stdout, stderr, textBelow(at(`${patch}.out`)));

    const report = JSON.parse(fs.readFileSync(at(`${patch}.out/report.json`), 'utf8'));
    expect(schemaErrors(report)).toEqual([]);
    expect(report.patch[0].hunks[0].lines).toContainEqual(expect.stringMatching(/^\+.*body\.available/));
    if (exitCode === 1)
      expect(report.findings[0].rerun).toContain('--bundle bundle --patch weak.patch --project project');
  });
});

describe('the report folder', () => {
  test.each([
    ['a-file/reports', 'cannot be written: a-file is a file'],
    ['bundle/reports', 'is inside a bundle'],
    ['link/reports', 'is inside a bundle'],
  ])('%s is refused before any run', async (dir, cause) => {
    if (dir.startsWith('link')) fs.symlinkSync(at('bundle/sources'), at('link'));
    const requests = app.seen.length;
    const { code, stderr } = await verify('honest.patch', '--report-dir', dir);
    expect([code, stderr]).toEqual([3, expect.stringContaining(cause)]);
    expect([app.seen.length, fs.existsSync(at(dir))]).toEqual([requests, false]);
  });

  test.each([
    ['--repetitions', 'many'],
    ['--env', 'NO_VALUE'],
    ['--bundle-digest', '0'.repeat(64)],
  ])('a wrong %s leaves no earlier verdict there', async (...flag) => {
    fs.mkdirSync(at('stale'), { recursive: true });
    for (const name of ['report.json', 'report.md', 'junit.xml', 'notes.txt'])
      fs.writeFileSync(at(`stale/${name}`), 'PASS');
    expect((await verify('honest.patch', ...flag, '--report-dir=stale')).code).toBe(3);
    expect(fs.readdirSync(at('stale'))).toEqual(['notes.txt']);
  });

  test('a dry run names an unusable one, and removes nothing', async () => {
    const { code, stdout } = await verify('honest.patch', '--dry-run', '--report-dir', 'bundle');
    expect([code, stdout]).toEqual([2, expect.stringContaining('is inside a bundle')]);
    fs.writeFileSync(at('report.json'), '{}');
    expect((await verify('honest.patch', '--dry-run', '--report-dir', '.')).code).toBe(0);
    expect(fs.existsSync(at('report.json'))).toBe(true);
  });
});
