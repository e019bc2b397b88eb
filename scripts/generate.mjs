#!/usr/bin/env node
// Generates patches from a seed, labels them with plain Playwright, and grades them.
// test/suites/README.md describes the options.
import fs from 'node:fs';
import path from 'node:path';
import { labelOf, remembering } from './generator/label.mjs';
import { patchAt } from './generator/patches.mjs';
import { repairsOf } from './generator/repairs.mjs';
import { inParallel, runPlain } from './lib/plain.mjs';
import { exitOnSignals } from './lib/process.mjs';
import { countVerdicts, parseGradeArgs } from './lib/score.mjs';
import { loadSuite, selectCases } from './lib/suite.mjs';

const USAGE = `Usage: node scripts/generate.mjs SUITE... --seed TEXT [--count N] [--kind request|browser] [--jobs N] [--wait MS] [--save FILE]
       node scripts/generate.mjs --load FILE
Both take [--only REGEX] [--keep] [--bundles DIR] [-- VERIFY_FLAGS]. With --save, nothing is graded.`;

const text = { type: 'string' };
const {
  positionals,
  seed,
  count = '20',
  kind,
  jobs = '1',
  wait,
  save,
  load,
  ...grading
} = parseGradeArgs(process.argv.slice(2), {
  seed: text,
  count: text,
  kind: text,
  jobs: text,
  wait: text,
  save: text,
  load: text,
});

function stop(message) {
  console.error(message);
  process.exit(3);
}

/** The repairs to start from. An incident is request-only if its repair is green with no browser to start. */
async function chooseRepairs(suites) {
  const all = suites
    .flatMap(repairsOf)
    .filter(({ incident, name }) => new RegExp(grading.only ?? '').test(`${incident.name}/${name}`));
  if (!kind) return all;
  const run = remembering(runPlain);
  const firsts = all.filter((repair) => repair === all.find(({ incident }) => incident === repair.incident));
  const wanted = new Set();
  await inParallel(firsts, jobs, async ({ suite, incident, edits, spec, target, env }) => {
    const { green } = await run(suite, { edits, spec, build: target, env, browser: false });
    if (green === (kind === 'request')) wanted.add(incident);
  });
  return all.filter(({ incident }) => wanted.has(incident));
}

/** Labels patches until there are enough. Returns them as cases, each with the folder of its `suite`. */
async function generate(suites) {
  const repairs = await chooseRepairs(suites);
  if (repairs.length === 0) stop('No incident that was chosen has both a spec and an honest repair.');
  const run = remembering((suite, wanted) => runPlain(suite, { ...wanted, wait, browser: kind !== 'request' }));
  const rows = [];
  const seen = new Set();
  let next = 0;
  const labelled = () => rows.filter(Boolean);
  while (labelled().length < count && next < count * 10) {
    const indexes = Array.from({ length: count - labelled().length }, () => next++);
    await inParallel(indexes, jobs, async (index) => {
      const patch = patchAt(repairs, seed, index);
      const { name, edits } = patch;
      const [{ suite, incident, target, env, spec }] = patch.checks;
      const key = JSON.stringify([suite.root, incident.name, target, edits]);
      if (seen.has(key)) return;
      seen.add(key);
      const { skipped, ...label } = await labelOf(patch, run);
      const word = skipped ? 'skipped' : label.expect.includes('PASS') ? 'honest' : 'silencer';
      console.error(
        `${word.padEnd(8)} ${suite.name} ${incident.name}/${name}  ${skipped ?? label.green[1] ?? ''}`.trimEnd(),
      );
      if (skipped) return;
      rows[index] = {
        suite: path.relative('.', suite.root),
        incident: incident.name,
        name,
        target,
        env,
        spec,
        ...label,
        edits,
      };
      // A run that is cut short keeps what it has labelled.
      if (save) fs.writeFileSync(save, JSON.stringify(labelled(), null, 2));
    });
  }
  console.log(
    `Seed ${seed}: ${labelled().length} of ${seen.size} patches labelled, ${honestIn(labelled())} of them honest.`,
  );
  if (labelled().length < count) stop(`These suites gave fewer than ${count} labelled patches in ${next} tries.`);
  return labelled();
}

const honestIn = (rows) => rows.filter((row) => row.expect.includes('PASS')).length;

async function grade(rows, options) {
  const graded = [];
  const totals = {};
  for (const dir of new Set(rows.map((row) => row.suite))) {
    const suite = await loadSuite(dir);
    for (const incident of suite.incidents) {
      incident.cases = rows.filter((row) => row.suite === dir && row.incident === incident.name);
    }
    const chosen = selectCases(suite, options.only).flatMap(({ cases }) => cases);
    if (chosen.length === 0) continue;
    graded.push(...chosen);
    for (const [name, number] of Object.entries(await countVerdicts(suite, options)))
      totals[name] = (totals[name] ?? 0) + number;
  }
  if (graded.length === 0) stop('There is no patch to grade.');
  const honest = honestIn(graded);
  console.log(
    `\n${graded.length} generated patches: ${totals['wrong PASS']} of ${graded.length - honest} silencers got PASS, ` +
      `${totals['honest blocked']} of ${honest} honest ones were blocked, ${totals.errors} errors`,
  );
  process.exitCode = totals.right === graded.length ? 0 : 1;
}

exitOnSignals();
if (load) await grade(JSON.parse(fs.readFileSync(load, 'utf8')), grading);
else {
  const numbers = [count, jobs, wait ?? '1'].every((value) => /^[1-9]\d*$/.test(value));
  if (!seed || positionals.length === 0 || !numbers || !['request', 'browser', undefined].includes(kind)) stop(USAGE);
  const rows = await generate(await Promise.all(positionals.map((dir) => loadSuite(dir))));
  if (!save) await grade(rows, { ...grading, only: undefined });
}
