import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';

test('the repository can be cloned', async ({ baseURL }, info) => {
  const folder = info.outputPath('clone');
  execFileSync('git', ['clone', '--quiet', '--branch', 'master', `${baseURL}/rita/billing.git`, folder]);
  const log = execFileSync('git', ['log', '--format=%s'], { cwd: folder, encoding: 'utf8' });
  expect(log).toContain('Add the rates');
  expect(readFileSync(`${folder}/README.md`, 'utf8')).toContain('# billing');
});
