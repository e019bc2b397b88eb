import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { createPatch } from 'diff';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runAction } from '../support/action.js';
import { folder, ROOT, run } from '../support/cli.js';
import { DRIFTED, GOOD, git, PROJECT, REPAIRED, SILENCED, SPEC, SPEC_FILE, serve } from '../support/stock-room.js';

const QUICK = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
const checkout = folder();
let good;
let app;

async function succeed(cwd, command, ...args) {
  const result = await run(command, args, { cwd, env: QUICK });
  expect(result.code, result.stdout + result.stderr).toBe(0);
  return result;
}

beforeAll(async () => {
  // A repository of its own, so that no build or install touches the one under test.
  const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && fs.existsSync(path.join(ROOT, name)))) {
    fs.cpSync(path.join(ROOT, file), path.join(checkout, file));
  }
  git(checkout, 'init', '--quiet');
  git(checkout, 'add', '--all');
  git(checkout, 'commit', '--quiet', '--message', 'Snapshot');
  [good, app] = await Promise.all([serve(GOOD), serve(DRIFTED)]);
});

afterAll(() => {
  good?.stop();
  app?.stop();
  fs.rmSync(checkout, { recursive: true, force: true });
});

async function installsSealsAndGrades(source) {
  const project = folder(PROJECT);
  const out = folder({
    'repaired.patch': createPatch(SPEC_FILE, SPEC, REPAIRED),
    'silenced.patch': createPatch(SPEC_FILE, SPEC, SILENCED),
  });
  onTestFinished(() => [project, out].forEach((dir) => void fs.rmSync(dir, { recursive: true, force: true })));
  await succeed(project, 'npm', 'install', '--save-dev', source);

  const bin = path.join(project, 'node_modules/.bin/verify-fix');
  const bundle = path.join(out, 'incident');
  await succeed(
    project,
    bin,
    'bundle',
    '--check',
    SPEC_FILE,
    '--target',
    app.url,
    '--pass-target',
    good.url,
    '--out',
    bundle,
  );
  for (const [patch, verdict, code] of [
    ['repaired', 'PASS', 0],
    ['silenced', 'FAILED', 1],
  ]) {
    const flags = ['--patch', path.join(out, `${patch}.patch`), '--target', app.url, '--repetitions', '2', '--json'];
    const result = await run(bin, ['verify', '--bundle', bundle, ...flags], { cwd: project });
    expect([result.json.verdict, result.code], result.stdout + result.stderr).toEqual([verdict, code]);
  }

  const entry = `const { verify } = await import('verify-fix');
    console.log(typeof verify, import.meta.resolve('verify-fix/schemas/report.schema.json'));`;
  const [kind, schema] = (await succeed(project, process.execPath, '--input-type=module', '-e', entry)).stdout
    .trim()
    .split(' ');
  expect([kind, fs.existsSync(new URL(schema))]).toEqual(['function', true]);
}

test('the action builds a fresh checkout, whose packed copy seals and grades', async () => {
  const temp = folder();
  onTestFinished(() => fs.rmSync(temp, { recursive: true }));
  const { code, log } = await runAction({ actionPath: checkout, temp, cwd: temp, inputs: {}, env: QUICK });
  expect({ code, log }).toEqual({ code: 3, log: expect.stringContaining('VF_BUNDLE_DIR') });
  await succeed(checkout, 'npm', 'pack', '--pack-destination', temp);
  await installsSealsAndGrades(
    path.join(
      temp,
      fs.readdirSync(temp).find((name) => name.endsWith('.tgz')),
    ),
  );
});

test('installed from a git URL, it seals and grades', () => installsSealsAndGrades(`git+${pathToFileURL(checkout)}`));
