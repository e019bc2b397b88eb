import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { spec } from '../support/sources.js';

const COUNT = 'expect(order.count).toBe(3);';
const root = folder({ 'e2e/cart.spec.ts': spec(COUNT) });
const plain = folder({ 'cart.spec.ts': spec(COUNT) });
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.test', ...args], { cwd: root });
git('init', '--quiet');
git('add', '.');
git('commit', '--quiet', '-m', 'Start');
afterAll(() => {
  for (const dir of [root, plain]) fs.rmSync(dir, { recursive: true });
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

test('a bad ref, or no repository, exits 3', async () => {
  expect(await diffWith(spec(COUNT), '--base', 'nowhere')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('nowhere'),
  });
  expect((await cli(['diff', '--project', plain])).code).toBe(3);
});
