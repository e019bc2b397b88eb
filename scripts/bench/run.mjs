#!/usr/bin/env node
// Measures speed and memory as ratios within one run: `npm run bench -- [--rounds N] [--only REGEX] [--repetitions N]`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { openBundle } from '../../dist/bundle/open.js';
import { exitOnSignals } from '../lib/process.mjs';
import { playwrightTest, runScenes } from './by-hand.mjs';
import { makeLargeEvidence } from './evidence.mjs';
import { cli, table } from './measure.mjs';
import { realAppParts } from './real-apps.mjs';
import { reviewParts } from './review.mjs';
import { makeProject, PATCHES, SPEC, serveShop } from './subject.mjs';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    only: { type: 'string', default: '' },
    repetitions: { type: 'string', default: '20' },
  },
});
exitOnSignals();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'bench-')));
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
const at = (name) => path.join(scratch, name);
const [good, drifted] = [await serveShop(false), await serveShop(true)];
for (const [name, patch] of Object.entries(PATCHES)) fs.writeFileSync(at(`${name}.patch`), patch);
const apply = (dir, patch, ...flags) =>
  execFileSync('git', ['apply', '-p0', ...flags, at(`${patch}.patch`)], { cwd: dir });

async function sealed(name, specs, check = SPEC) {
  const [dir, bundle] = [at(name), at(`${name}-bundle`)];
  if (!fs.existsSync(dir)) {
    await cli([
      'bundle',
      '--project',
      makeProject(dir, specs),
      '--check',
      check,
      '--target',
      drifted.url,
      '--pass-target',
      good.url,
      '--out',
      bundle,
    ]);
  }
  const verify = (patch, options, ...flags) =>
    cli(
      [
        'verify',
        '--project',
        dir,
        '--bundle',
        bundle,
        '--patch',
        at(`${patch}.patch`),
        '--target',
        drifted.url,
        '--json',
        ...flags,
      ],
      options,
    );
  return { dir, bundle, verify };
}

async function verdicts() {
  const [small, large, api] = [
    await sealed('small', 50),
    await sealed('large', 500),
    await sealed('api', undefined, 'invoice'),
  ];
  if (!fs.existsSync(at('patched'))) apply(makeProject(at('patched'), 50), 'honest');
  const pass = await small.verify('honest', { memoryEveryMs: 1500 });
  const report = JSON.parse(pass.stdout);
  const byHand = await runScenes(report, { original: small.dir, patched: at('patched') }, drifted.url);
  const repeated = report.scenes.filter(({ purpose }) => purpose === 'repetition');
  const repeatEach = await playwrightTest(at('patched'), drifted.url, [SPEC, '--repeat-each', '20', '--workers', '1']);
  const cold = await playwrightTest(at('patched'), drifted.url, [SPEC]);
  return [
    { name: 'A full PASS (s)', value: pass.seconds, digits: 1 },
    { name: 'Its runs', value: report.cost.runs, digits: 0 },
    { name: 'Its requests to the target', value: report.cost.targetRequests, digits: 0 },
    { name: 'A full PASS / the same scenes by hand', value: pass.seconds / byHand, target: 0.25 },
    {
      name: '20 repetitions / `--repeat-each 20 --workers 1`',
      value: repeated.reduce((sum, { wallMs }) => sum + wallMs / 1000, 0) / repeatEach.seconds,
      target: 1,
    },
    {
      name: 'A silencer that only a fault exposes / a full PASS',
      value: (await small.verify('subtle', { expect: [1] })).seconds / pass.seconds,
      target: 0.33,
    },
    {
      name: 'A full PASS of an API check / one cold browser run',
      value: (await api.verify('api')).seconds / cold.seconds,
      target: 5,
    },
    {
      name: 'A full PASS with 500 unrelated specs / with 50',
      value: (await large.verify('honest')).seconds / pass.seconds,
      target: 1.3,
    },
    { name: 'Peak memory of a full PASS (MB)', value: pass.megabytes, target: 2000, digits: 0 },
  ];
}

async function staticPaths() {
  const { dir, verify } = await sealed('large', 500);
  // The first listing fills Playwright's cache of compiled files, as it is on a developer's machine.
  await playwrightTest(dir, drifted.url, ['--list']);
  const list = (await playwrightTest(dir, drifted.url, ['--list'])).seconds;
  apply(dir, 'blatant');
  const diff = await cli(['diff', '--project', dir, '--base', 'HEAD'], { expect: [1] });
  apply(dir, 'blatant', '--reverse');
  return [
    {
      name: 'FAILED for a deleted assertion / `playwright test --list`, 500 specs',
      value: (await verify('blatant', { expect: [1] })).seconds / list,
      target: 1,
    },
    { name: '`--dry-run` / the same', value: (await verify('honest', {}, '--dry-run')).seconds / list, target: 1 },
    { name: '`diff` / the same', value: diff.seconds / list, target: 1 },
  ];
}

async function largeEvidence() {
  const { dir, bundle } = await sealed('api', undefined, 'invoice');
  const { failing, passing } = await openBundle(bundle);
  const rows = [];
  for (const [kind, label] of [
    ['trace', 'a 200 MB trace'],
    ['har', 'a HAR of 10,000 entries'],
  ]) {
    const seal = async (scale) => {
      const files = [
        await makeLargeEvidence(scratch, kind, scale, failing),
        await makeLargeEvidence(scratch, kind, 0, passing),
      ];
      const run = await cli(
        [
          'bundle',
          '--project',
          dir,
          '--check',
          'invoice',
          '--trace',
          files[0],
          '--pass-trace',
          files[1],
          '--out',
          at('big'),
          '--force',
        ],
        { memoryEveryMs: 100 },
      );
      for (const file of files) fs.rmSync(file);
      return run;
    };
    const [tenth, whole] = [await seal(0.1), await seal(1)];
    rows.push({ name: `Peak memory of sealing ${label} (MB)`, value: whole.megabytes, target: 512, digits: 0 });
    rows.push({ name: 'Its time / the time for a tenth of it', value: whole.seconds / tenth.seconds, target: 10 });
  }
  return rows;
}

const repetitions = Number(values.repetitions);
const all = {
  verify: verdicts,
  static: staticPaths,
  evidence: largeEvidence,
  ...realAppParts(repetitions),
  ...reviewParts(repetitions),
};
const parts = Object.entries(all).filter(([name]) => new RegExp(values.only).test(name));
if (parts.length === 0) {
  console.error(`--only ${values.only} matches none of: ${Object.keys(all).join(', ')}.`);
  process.exit(3);
}
const rounds = [];
for (let round = 1; round <= Number(values.rounds); round++) {
  const rows = [];
  for (const [name, measure] of parts) {
    console.error(`Round ${round} of ${values.rounds}: ${name}`);
    rows.push(...(await measure()));
  }
  rounds.push(rows);
}
console.log(
  `${table(rounds)}\n\n${rounds.length} rounds, ${os.availableParallelism()} cores, Node ${process.versions.node}.`,
);
for (const app of [good, drifted]) app.stop();
