import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { diagnoseNode } from '../../dist/commands/setup/doctor.js';
import { cli, folder, ROOT } from '../support/cli.js';
import { git, PROJECT, sealedRepository } from '../support/stock-room.js';

const WORKFLOW = '.github/workflows/verify-fix.yml';

function repository(files, branch = 'main') {
  const dir = folder(files);
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  if (branch) git(dir, 'init', '--quiet', `--initial-branch=${branch}`);
  return dir;
}

const written = (dir) => fs.readFileSync(path.join(dir, WORKFLOW), 'utf8');
const stepsOf = (dir) => parse(written(dir)).jobs.gate.steps;
const gateOf = (dir) => stepsOf(dir).find((step) => step.id === 'gate');

describe('init', () => {
  test('writes the workflow of the manual, names the next step, and overwrites only when asked', async () => {
    const cwd = repository({ ...PROJECT, 'package-lock.json': '{}' });
    const first = await cli(['init'], { cwd });
    expect(first.code, first.stderr).toBe(0);
    expect(first.stdout).toMatch(/Next:\n {2}1\. .*verify-fix bundle --project \. .* --out \.verify-fix\/incident/);
    expect(written(cwd)).toBe(fs.readFileSync(path.join(ROOT, 'docs/recipes/github-actions.yml'), 'utf8'));
    expect((await cli(['init', '--json'], { cwd })).json.written).toBe(false);

    fs.writeFileSync(path.join(cwd, WORKFLOW), 'name: mine\n');
    expect(await cli(['init'], { cwd })).toMatchObject({ code: 3, stderr: expect.stringContaining('--force') });
    expect(written(cwd)).toBe('name: mine\n');
    await cli(['init', '--force'], { cwd });
    expect(gateOf(cwd).with['requirements-mode']).toBe('shadow');
  });

  test('fits a Checkly project in a pnpm workspace, on another default branch', async () => {
    const cwd = repository({ 'pnpm-lock.yaml': '', 'apps/my: checks/checkly.config.ts': '' }, 'trunk');
    await cli(['init', '--action', 'acme/verify-fix@v1', '--target', 'https://pr-{number}.example.com'], { cwd });
    expect(gateOf(cwd)).toMatchObject({
      uses: 'acme/verify-fix@v1',
      with: {
        'candidate-project': 'apps/my: checks',
        base: 'origin/trunk',
        target: `https://pr-\${{ github.event.pull_request.number }}.example.com`,
      },
    });
    expect(stepsOf(cwd).find((step) => step.run?.includes('pnpm install'))['working-directory']).toBe('.');
    expect(stepsOf(cwd).filter((step) => step.with?.ref)).toEqual([]);
  });

  test('pins a bundle that is sealed already', async () => {
    const { repository: cwd, bundle, digest, remove } = await sealedRepository();
    onTestFinished(remove);
    fs.cpSync(bundle, path.join(cwd, 'incidents/stock'), { recursive: true });
    const { stderr } = await cli(['init', '--bundle', 'incidents/stock'], { cwd });
    expect(stderr).toBe('');
    const expected = { 'bundle-dir': 'incidents/stock', 'bundle-digest': digest, 'candidate-project': 'apps/monitor' };
    expect(gateOf(cwd).with).toMatchObject(expected);
  });

  test.each([
    ['git repository', PROJECT, [], null],
    ['No playwright.config', { 'README.md': '' }, []],
    ['--project: a, b', { 'a/playwright.config.ts': '', 'b/checkly.config.js': '' }, []],
    ['outside it', PROJECT, ['--bundle', '../incident']],
    ['OWNER/REPOSITORY@REVISION', PROJECT, ['--action', 'a/b@v1\nrun: x']],
    ['GitHub would evaluate it', PROJECT, ['--bundle', `\${{ secrets.KEY }}`]],
  ])('refuses with "%s"', async (cause, files, flags, branch) => {
    const cwd = repository(files, branch);
    expect(await cli(['init', ...flags], { cwd })).toMatchObject({ code: 3, stderr: expect.stringContaining(cause) });
    expect(fs.existsSync(path.join(cwd, '.github'))).toBe(false);
  });
});

describe('doctor', () => {
  async function diagnose(files, { installed, env } = {}) {
    const cwd = repository(files, null);
    if (installed) fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(cwd, 'node_modules'));
    const { code, json } = await cli(['doctor', '--json'], { cwd, env });
    return { code, ...Object.fromEntries(json.checks.map(({ id, status, detail }) => [id, `${status} ${detail}`])) };
  }

  test('finds what a working project needs', async () => {
    const { code, project, browser } = await diagnose(PROJECT, { installed: true });
    expect(project).toMatch(/^ok .* @playwright\/test \d/);
    expect(browser).toMatch(/^ok .*Chrom/);
    expect(code).toBe(0);
  });

  test('names all that is missing at once', async () => {
    expect(await diagnose(PROJECT, { env: { PATH: '', VERIFY_FIX_BROWSER: 'no-such-browser' } })).toMatchObject({
      code: 3,
      git: expect.stringMatching(/^warning/),
      project: expect.stringMatching(/^problem .*lacks @playwright\/test/),
      browser: expect.stringMatching(/^problem .*no-such-browser/),
      isolation: expect.stringMatching(/^warning .*bubblewrap/),
    });
  });

  test('only warns of a missing browser where there may be API checks alone', async () => {
    const result = await diagnose(
      { 'checkly.config.ts': '' },
      { installed: true, env: { VERIFY_FIX_BROWSER: 'absent' } },
    );
    expect(result).toMatchObject({ code: 0, browser: expect.stringMatching(/^warning/) });
  });

  test('wants Node 20.19 or newer', () => {
    const statuses = ['18.20.0', '20.18.3', '20.19.0', '22.0.0'].map((version) => diagnoseNode(version).status);
    expect(statuses).toEqual(['problem', 'problem', 'ok', 'ok']);
  });
});
