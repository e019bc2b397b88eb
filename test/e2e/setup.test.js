import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { diagnoseNode } from '../../dist/commands/setup/doctor.js';
import { installedSource } from '../../dist/commands/setup/source.js';
import { cli, folder, ROOT, run } from '../support/cli.js';
import { git, PROJECT } from '../support/stock-room.js';

const WORKFLOW = '.github/workflows/verify-fix.yml';

function repository(files, branch = 'main') {
  const dir = folder(files);
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  if (branch) git(dir, 'init', '--quiet', `--initial-branch=${branch}`);
  return dir;
}

const written = (dir) => fs.readFileSync(path.join(dir, WORKFLOW), 'utf8');
const recipe = (name) => fs.readFileSync(path.join(ROOT, 'docs/recipes', name), 'utf8');
const stepsOf = (dir) => Object.values(parse(written(dir)).jobs).flatMap((job) => job.steps);
const gateOf = (dir) => stepsOf(dir).find((step) => step.id === 'gate');

const SOURCE = ['--action', 'OWNER/verify-fix@COMMIT'];
const SERVED = { 'playwright.config.js': "export default { webServer: { command: 'npm start', port: 3000 } };\n" };

describe('init for review', () => {
  test('writes the workflows of the manual, and leaves nothing to do but commit them', async () => {
    const cwd = repository({ ...SERVED, 'package-lock.json': '{}' });
    const { json } = await cli(['init', ...SOURCE, '--json'], { cwd });
    expect(json).toMatchObject({ command: 'review', next: [expect.stringMatching(/^Commit both files/)] });
    expect(json.files.map((file) => fs.readFileSync(file, 'utf8'))).toEqual(
      ['github-review.yml', 'github-approval.yml'].map(recipe),
    );

    fs.writeFileSync(json.files[0], written(cwd).replaceAll('\n', '\r\n'));
    expect((await cli(['init', ...SOURCE, '--json'], { cwd })).json.written).toBe(false);
    fs.rmSync(json.files[0]);
    fs.writeFileSync(json.files[1], 'name: mine\n');
    expect((await cli(['init', ...SOURCE], { cwd })).code).toBe(3);
    expect(fs.readdirSync(path.dirname(json.workflow))).toEqual(['verify-fix-approval.yml']);
  });

  test('says where no app would start, and takes the flags that start or name one', async () => {
    const cwd = repository(PROJECT);
    expect((await cli(['init'], { cwd })).stdout).toContain('names no webServer');
    const started = ['--start', 'npm run "dev: web"', '--url', 'http://localhost:3000', '--shards', '3'];
    expect((await cli(['init', '--force', ...started], { cwd })).stdout).not.toContain('webServer');
    expect(gateOf(cwd).with).toMatchObject({ command: 'review', start: started[1], url: started[3] });
    expect(parse(written(cwd)).jobs.grade.strategy.matrix.shard).toEqual([1, 2, 3]);
    const url = 'https://{sha}.example.com';
    await cli(['init', '--force', '--base-target', url, '--target', url], { cwd });
    expect(gateOf(cwd).with).toMatchObject({
      'base-target': expect.stringContaining('base.sha'),
      target: expect.stringContaining('head.sha'),
    });
  });

  test('asks which of several configs is meant, and names that one in the workflow', async () => {
    const served = SERVED['playwright.config.js'];
    const cwd = repository({ 'playwright.smoke.config.js': '', 'playwright.full.config.js': '', 'e2e/pw.js': served });
    for (const flags of [[], ['--config', 'pw.js']]) {
      const { code, stderr } = await cli(['init', ...flags], { cwd });
      expect([code, stderr]).toEqual([3, expect.stringMatching(/--config.*playwright\.full.*playwright\.smoke/)]);
    }
    expect((await cli(['init', '--config', './e2e/pw.js'], { cwd })).stdout).not.toContain('webServer');
    expect(gateOf(cwd).with).toMatchObject({ 'candidate-project': '.', config: 'e2e/pw.js' });
  });
});

describe('the workflows', () => {
  const workflows = ['github-review.yml', 'github-approval.yml', 'github-actions.yml'].map((name) =>
    parse(recipe(name)),
  );

  test('use no trigger that a public repository blocks', () => {
    const events = workflows.flatMap(({ on }) => (typeof on === 'string' ? on : Object.keys(on)));
    expect(events).toEqual(['pull_request', 'pull_request_review', 'pull_request']);
  });

  test('use no action from before Node 24', () => {
    const first = { checkout: 5, 'setup-node': 5, 'upload-artifact': 6, 'download-artifact': 7 };
    const used = [...JSON.stringify(workflows).matchAll(/actions\/([\w-]+)@v(\d+)/g)];
    expect(new Set(used.map(([, name]) => name))).toEqual(new Set(Object.keys(first)));
    for (const [, name, major] of used) expect(Number(major), name).toBeGreaterThanOrEqual(first[name]);
  });
});

describe('the source of the gate', () => {
  const COMMIT = '0123456789abcdef0123456789abcdef01234567';
  const TOKEN = `\${{ secrets.VERIFY_FIX_TOKEN || github.token }}`;

  /** Runs `init` from a copy of the tool in `dir`, on a new project. */
  async function initFrom(dir) {
    for (const name of ['dist', 'schemas', 'package.json']) {
      fs.cpSync(path.join(ROOT, name), path.join(dir, name), { recursive: true });
    }
    if (!fs.existsSync(path.join(dir, 'node_modules'))) {
      fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
    }
    const cwd = repository(SERVED);
    const { stdout } = await run(process.execPath, [path.join(dir, 'dist/cli/main.js'), 'init'], { cwd });
    return { cwd, stdout };
  }

  test('is the commit of a clone once it is pushed, and until then two variables', async () => {
    const clone = repository({});
    git(clone, 'commit', '--quiet', '--allow-empty', '--message', 'Start');
    git(clone, 'remote', 'add', 'origin', 'https://someone:pass-4711@github.com/acme/verify-fix.git');
    const unpushed = await initFrom(clone);
    expect(unpushed.stdout).toMatch(/--action OWNER.*VERIFY_FIX_REPOSITORY/);
    expect(gateOf(unpushed.cwd).uses).toBe('./.verify-fix-gate');
    expect(stepsOf(unpushed.cwd).find((step) => step.with?.repository).with.token).toBe(TOKEN);

    git(clone, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
    const { cwd, stdout } = await initFrom(clone);
    expect(gateOf(cwd).uses).toBe(`acme/verify-fix@${git(clone, 'rev-parse', 'HEAD')}`);
    expect(stdout + written(cwd)).not.toMatch(/pass-4711|VERIFY_FIX_REPOSITORY/);
  });

  const npmLock = (resolved) => {
    const other = { resolved: `git+ssh://git@github.com/acme/other.git#${'f'.repeat(40)}` };
    const packages = { 'node_modules/other': other, 'node_modules/verify-fix': { version: '0.1.0', resolved } };
    return JSON.stringify({ packages }, null, 2);
  };
  const archive = `https://codeload.github.com/acme/verify-fix/tar.gz/${COMMIT}`;
  const berry = `verify-fix@https://github.com/acme/verify-fix.git#commit=${COMMIT}`;

  test.each([
    ['package-lock.json', npmLock(`git+ssh://git@github.com/acme/verify-fix.git#${COMMIT}`)],
    ['pnpm-lock.yaml', `packages:\r\n\r\n  verify-fix@${archive}:\r\n    version: 0.1.0\r\n`],
    ['yarn.lock', `"verify-fix@github:acme/verify-fix":\r\n  version "0.1.0"\r\n  resolved "${archive}"\r\n`],
    ['yarn.lock', `"verify-fix@github:acme/verify-fix":\n  version: 0.1.0\n  resolution: "${berry}"\n`],
  ])('is the commit that %s holds (%#)', async (name, content) => {
    const dir = repository({ [name]: content }, null);
    expect(await installedSource(path.join(dir, 'node_modules/verify-fix'))).toBe(`acme/verify-fix@${COMMIT}`);
  });

  test.each(['file:vendor/verify-fix.tgz', `git+ssh://git@git.example.com/acme/verify-fix.git#${COMMIT}`])(
    'is not guessed from %s',
    async (resolved) => {
      const dir = repository({ 'package-lock.json': npmLock(resolved) }, null);
      expect(await installedSource(path.join(dir, 'node_modules/verify-fix'))).toBeUndefined();
    },
  );

  test('is checked out with a token where it is private', async () => {
    const cwd = repository(SERVED);
    const { stdout } = await cli(['init', '--action', 'acme/tools/gate@1.0', '--private'], { cwd });
    expect(stdout).toContain('VERIFY_FIX_TOKEN');
    const checkout = { repository: 'acme/tools', ref: '1.0', token: TOKEN, 'persist-credentials': false };
    expect(stepsOf(cwd).flatMap((step) => (step.with?.repository ? step.with : []))).toMatchObject([
      checkout,
      checkout,
    ]);
    expect(gateOf(cwd).uses).toBe('./.verify-fix-gate/gate');
  });
});

describe('init for a bundle', () => {
  test('writes the workflow of the manual, names the next step, and overwrites only when asked', async () => {
    const cwd = repository({ ...PROJECT, 'package-lock.json': '{}' });
    const init = ['init', '--command', 'verify', ...SOURCE];
    const first = await cli(init, { cwd });
    expect(first.code, first.stderr).toBe(0);
    expect(first.stdout).toMatch(/Next:\n {2}1\. .*verify-fix bundle --project \. .* --out \.verify-fix\/incident/);
    expect(written(cwd)).toBe(recipe('github-actions.yml'));
    expect((await cli([...init, '--json'], { cwd })).json.written).toBe(false);

    fs.writeFileSync(path.join(cwd, WORKFLOW), 'name: mine\n');
    expect(await cli(init, { cwd })).toMatchObject({ code: 3, stderr: expect.stringContaining('--force') });
    expect(written(cwd)).toBe('name: mine\n');
    await cli([...init, '--force'], { cwd });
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
    expect(stepsOf(cwd).filter((step) => step.with?.repository)).toEqual([]);
    expect(written(cwd)).not.toMatch(/ref: .*head/);
  });

  test('pins a bundle that is sealed already', async () => {
    const cwd = repository({ 'apps/monitor/playwright.config.js': '' });
    const bundle = path.join(ROOT, 'test/fixtures/bundles/format-1.tar.gz');
    const { digest } = (await cli(['inspect', bundle, '--json'])).json;
    expect(digest).toMatch(/^sha256:/);
    fs.cpSync(bundle, path.join(cwd, 'incidents/stock.tar.gz'));
    const { stderr } = await cli(['init', '--bundle', 'incidents/stock.tar.gz'], { cwd });
    expect(stderr).toBe('');
    const expected = {
      'bundle-dir': 'incidents/stock.tar.gz',
      'bundle-digest': digest,
      'candidate-project': 'apps/monitor',
    };
    expect(gateOf(cwd).with).toMatchObject(expected);

    fs.cpSync(bundle, path.join(cwd, '.verify-fix/incident'));
    await cli(['init', '--force'], { cwd });
    expect(gateOf(cwd).with).toMatchObject({ ...expected, 'bundle-dir': '.verify-fix/incident' });
  });
});

describe('init', () => {
  test.each([
    ['git repository', PROJECT, [], null],
    ['No playwright.config', { 'README.md': '' }, []],
    ['--project: a, b', { 'a/playwright.config.ts': '', 'b/checkly.config.js': '' }, []],
    ['outside it', PROJECT, ['--bundle', '../incident']],
    ['OWNER/REPOSITORY@REVISION', PROJECT, ['--action', 'a/b@v1\nrun: x']],
    ['GitHub would evaluate it', PROJECT, ['--bundle', `\${{ secrets.KEY }}`]],
    ['--start and --url together', PROJECT, ['--start', 'npm start']],
    ['--base-target and --target together', PROJECT, ['--shards', '2', '--target', 'https://example.com']],
    ['needs no bundle', PROJECT, ['--shards', '2', '--bundle', 'incident']],
    ['--shards is for the workflow of review', PROJECT, ['--command', 'verify', '--shards', '2']],
  ])('refuses with "%s"', async (cause, files, flags, branch) => {
    const cwd = repository(files, branch);
    expect(await cli(['init', ...flags], { cwd })).toMatchObject({ code: 3, stderr: expect.stringContaining(cause) });
    expect(fs.existsSync(path.join(cwd, '.github'))).toBe(false);
  });
});

describe('doctor', () => {
  async function diagnose(files, { installed, env, branch = null, flags = [] } = {}) {
    const cwd = repository(files, branch);
    if (installed) fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(cwd, 'node_modules'));
    const { code, json } = await cli(['doctor', '--json', ...flags], { cwd, env });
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

  test('finds the only project below, as init does, or takes a named config', async () => {
    const found = async (files, ...flags) => (await diagnose(files, { branch: 'main', flags })).project;
    expect(await found({ 'e2e/playwright.config.js': '' })).toMatch(/\/e2e lacks @playwright\/test/);
    expect(await found({ 'pw.js': '' }, '--config', 'pw.js')).toMatch(/lacks @playwright\/test/);
    expect(await found({ 'pw.js': '' }, '--config', 'other.js')).toMatch(/^problem --config other.js is no file/);
    expect(await found({ 'e2e/pw.js': '', 'pw.js': '' }, '--project', 'e2e', '--config', '../pw.js')).toMatch(
      /is no file/,
    );
  });

  test('wants Node 20.19 or newer', () => {
    const statuses = ['18.20.0', '20.18.3', '20.19.0', '22.0.0'].map((version) => diagnoseNode(version).status);
    expect(statuses).toEqual(['problem', 'problem', 'ok', 'ok']);
  });
});
