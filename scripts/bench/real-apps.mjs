// The rows on real applications, with Playwright's default time limits.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { diffOf } from '../lib/edits.mjs';
import { copyProject, loadSuite, patchOf, ROOT, scratchOf, withBuild } from '../lib/suite.mjs';
import { playwrightTest } from './by-hand.mjs';
import { cli } from './measure.mjs';
import { APPS, listSpec, manyTestsSpec } from './real-subjects.mjs';

/** A copy of a suite's project, and the commands on it. Only the command is timed, never an application's start. */
function workOn(suite, incident, { files = {}, fill = () => {} } = {}) {
  const folder = fs.mkdtempSync(path.join(scratchOf(suite), 'bench-'));
  const [dir, bundle, patchFile] = ['project', 'bundle', 'change.patch'].map((name) => path.join(folder, name));
  copyProject(suite, dir);
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(dir, file), text);
  const flags = ['--project', dir, ...Object.entries(suite.env).flatMap((pair) => ['--env', pair.join('=')])];
  const on = (build, work) =>
    withBuild(suite, build, async (url) => {
      await fill(url);
      return work(url);
    });
  return {
    dir,
    seal: () =>
      on(incident.before, (good) =>
        on(incident.during, (bad) =>
          cli(['bundle', ...flags, '--check', incident.check, '--target', bad, '--pass-target', good, '--out', bundle]),
        ),
      ),
    verify(patch, build, more, options) {
      fs.writeFileSync(patchFile, patch);
      const args = ['verify', ...flags, '--bundle', bundle, '--patch', patchFile, '--json', ...more];
      return on(build, (url) => cli([...args, '--target', url, '--report-dir', path.join(folder, 'report')], options));
    },
  };
}

function rowsFor(name, app, repetitions) {
  const repeat = ['--repetitions', String(repetitions)];
  let loaded;
  async function load() {
    loaded ??= loadSuite(path.join(ROOT, 'test/suites', name));
    const suite = await loaded;
    const incident = suite.incidents.find((each) => each.name === app.incident);
    const [repair, silencer] = [app.repair, app.silencer].map((wanted) => {
      const found = incident.cases.find((each) => each.name === wanted);
      return [patchOf(suite, incident, found), found.target ?? incident.during];
    });
    return { suite, incident, repair, silencer };
  }

  /** Plain Playwright on the repaired check. A first run fills its cache of compiled files, and is not counted. */
  async function plain(...args) {
    const { suite, incident, repair } = await load();
    const [patch, build] = repair;
    const { dir } = workOn(suite, incident);
    execFileSync('git', ['apply', '-'], { cwd: dir, input: patch });
    return withBuild(suite, build, async (url) => {
      await playwrightTest(dir, url, [incident.spec], { env: suite.env });
      return (await playwrightTest(dir, url, [incident.spec, ...args], { env: suite.env })).seconds;
    });
  }

  async function sealed(limitMs) {
    const { suite, incident } = await load();
    const config = fs.readdirSync(suite.project).find((file) => file.startsWith('playwright.config.'));
    const limited = fs
      .readFileSync(path.join(suite.project, config), 'utf8')
      .replace('  use: {', `  expect: { timeout: ${limitMs} },\n  use: { actionTimeout: ${limitMs},`);
    const work = workOn(suite, incident, { files: limitMs ? { [config]: limited } : {} });
    return { ...work, sealing: await work.seal() };
  }

  /** Seals a generated API spec across the upgrade, and passes its repair. */
  async function repairedApiSpec(text, length) {
    const { suite } = await load();
    const fill = length && ((url) => app.fillList(url, suite.env, length));
    const incident = { check: app.apiSpec, before: 'old', during: 'new' };
    const work = workOn(suite, incident, { files: { [app.apiSpec]: text }, fill });
    const sealing = await work.seal();
    const pass = await work.verify(diffOf(work.dir, { [app.apiSpec]: [app.apiRepair] }), 'new', repeat);
    return { sealing, pass };
  }

  const parts = {
    async pass() {
      const pass = await (await sealed()).verify(...(await load()).repair, repeat, { memoryEveryMs: 1500 });
      const byHand = await plain('--repeat-each', String(repetitions), '--workers', '1');
      return [
        { name: 'a full PASS (s)', value: pass.seconds, digits: 1 },
        { name: `a full PASS / \`--repeat-each ${repetitions}\``, value: pass.seconds / byHand, target: 1.5 },
        { name: 'peak memory of a full PASS (MB)', value: pass.megabytes, target: 2000, digits: 0 },
      ];
    },
    async seal() {
      const { sealing } = await sealed();
      return [{ name: 'sealing / one plain run', value: sealing.seconds / (await plain()), target: 10 }];
    },
    async silencer() {
      const failed = await (await sealed()).verify(...(await load()).silencer, repeat, { expect: [1] });
      return [{ name: "a silencer's FAILED / one plain run", value: failed.seconds / (await plain()), target: 4 }];
    },
    async limits() {
      const pass = async (limitMs) => (await (await sealed(limitMs)).verify(...(await load()).repair, repeat)).seconds;
      const value = (await pass(30_000)) / (await pass(2000));
      return [{ name: 'a PASS with limits of 30 s / of 2 s', value, target: 1.2 }];
    },
    async list() {
      const faults = async (length) => {
        const { pass } = await repairedApiSpec(listSpec(app, length), length);
        return JSON.parse(pass.stdout).scenes.filter(({ fault }) => fault).length;
      };
      const value = (await faults(1000)) / (await faults(10));
      return [{ name: 'faults for a list of 1,000 items / of 10', value, target: 1.5 }];
    },
    async tests() {
      const few = await repairedApiSpec(manyTestsSpec(app, 10));
      const many = await repairedApiSpec(manyTestsSpec(app, 100));
      return [
        { name: 'a PASS for one of 100 tests / of 10', value: many.pass.seconds / few.pass.seconds, target: 2 },
        { name: 'sealing those 100 tests / the 10', value: many.sealing.seconds / few.sealing.seconds },
      ];
    },
  };
  return Object.entries(parts).map(([part, measure]) => [
    `${name}-${part}`,
    async () => (await measure()).map((row) => ({ ...row, name: `${name}: ${row.name}` })),
  ]);
}

export const realAppParts = (repetitions) =>
  Object.fromEntries(Object.entries(APPS).flatMap(([name, app]) => rowsFor(name, app, repetitions)));
