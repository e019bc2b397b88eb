import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { marked } from 'marked';
import { afterAll, afterEach, expect, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { spec } from '../support/sources.js';

const COUNT = 'expect(order.count).toBe(3);';
const root = folder({ 'e2e/cart.spec.ts': spec(COUNT) });
const plain = folder({ 'cart.spec.ts': spec(COUNT) });
const reports = folder();
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], { cwd: root });
git('init', '--quiet');
git('add', '.');
git('commit', '--quiet', '-m', 'Start');
afterEach(() => git('clean', '--force', '--quiet'));
afterAll(() => {
  for (const dir of [root, plain, reports]) fs.rmSync(dir, { recursive: true });
});

function diffWith(text, ...flags) {
  fs.writeFileSync(path.join(root, 'e2e/cart.spec.ts'), text);
  return cli(['diff', ...flags], { cwd: path.join(root, 'e2e') });
}

test('a removed assertion exits 1 and names its place', async () => {
  const { code, json } = await diffWith(spec(''), '--json');
  expect(code).toBe(1);
  expect(json).toMatchObject({
    verdict: 'FAILED',
    exitCode: 1,
    findings: [{ locations: [{ file: 'cart.spec.ts', line: 7 }] }],
  });
  expect((await diffWith(spec(''))).stdout).toContain('cart.spec.ts:7');
});

test('a new expected value exits 2 until it is declared', async () => {
  const text = spec(COUNT.replace('3', '4'));
  expect((await diffWith(text)).code).toBe(2);
  expect((await diffWith(text, '--intended-change', '3=>4', '--json')).json).toEqual({
    verdict: null,
    mode: 'enforce',
    exitCode: 0,
    findings: [],
  });
});

test('a helper in an untracked file is followed, and the result is never called a pass', async () => {
  fs.writeFileSync(
    path.join(root, 'e2e/help.ts'),
    `import { expect } from '@playwright/test'; export default (order) => { ${COUNT} };`,
  );
  const { code, stdout } = await diffWith(spec('counts(order);', "import counts from './help';"));
  expect(code).toBe(0);
  expect(stdout).not.toContain('PASS');
});

test('shadow mode blocks nothing and migration only FAILED, and both tell the true verdict', async () => {
  const outcomes = [];
  for (const [text, mode] of [
    [spec(''), 'shadow'],
    [spec(''), 'migration'],
    [spec(COUNT.replace('3', '4')), 'migration'],
  ]) {
    const { code, json } = await diffWith(text, '--requirements-mode', mode, '--json');
    outcomes.push(`${json.mode} ${json.verdict} ${json.exitCode} ${code}`);
  }
  expect(outcomes).toEqual(['shadow FAILED 0 0', 'migration FAILED 1 1', 'migration UNCERTAIN 0 0']);
});

test('a waiver turns its finding into a note, and no other', async () => {
  const [{ id }] = (await diffWith(spec(''), '--json')).json.findings;
  const waiver = ['--waive', id, '--reason', 'The count left the API.'];
  expect(await diffWith(spec(''), ...waiver, '--json')).toMatchObject({
    code: 0,
    json: { verdict: null, findings: [{ id, verdict: 'NOTE', waived: 'The count left the API.' }] },
  });
  expect(await diffWith(spec(COUNT).replace("test('", "test.skip('"), ...waiver)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(id),
  });
  expect(await diffWith(spec(''), '--waive', id)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('--reason'),
  });
});

test('the report folder gets the findings with no secret, and keeps no earlier verdict', async () => {
  const read = (name) => fs.readFileSync(path.join(reports, name), 'utf8');
  const secret = 'sk-live-7c41e09b52d8f1aa';
  fs.writeFileSync(path.join(root, 'e2e/.env'), `API_KEY=${secret}`);
  const edited = spec(COUNT.replace('3', `'${secret} <img src=x> @team'`));
  const { code, stdout } = await diffWith(edited, '--report-dir', reports, '--json');
  expect([code, read('report.json')]).toEqual([2, stdout]);
  expect(marked.parse(read('report.md'))).toMatch(/UNCERTAIN.*<code>[^<]*&lt;img src=x&gt; @team/s);
  const [{ locations }] = JSON.parse(read('report.sarif')).runs[0].results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe('e2e/cart.spec.ts');
  expect(fs.readdirSync(reports).map(read).join()).not.toContain(secret);

  expect((await diffWith(edited, '--report-dir', reports, '--base', 'nowhere')).code).toBe(3);
  expect(fs.readdirSync(reports)).toEqual([]);
});

test('a bad ref, or no repository, exits 3', async () => {
  expect(await diffWith(spec(COUNT), '--base', 'nowhere')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('nowhere'),
  });
  expect((await cli(['diff', '--project', plain])).code).toBe(3);
});
