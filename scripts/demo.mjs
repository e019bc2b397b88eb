#!/usr/bin/env node
// Reviews a pull request to examples/demo, then seals its incident and grades its three patches, with the built CLI.
// Arguments go to `review` and `verify`.
import fs from 'node:fs';
import path from 'node:path';
import { freePort, replaced, repository } from '../test/support/pull-request.js';
import { exitOnSignals, run } from './lib/process.mjs';
import { classify } from './lib/score.mjs';
import { gradeCase, loadSuite, patchOf, ROOT, sealIncident } from './lib/suite.mjs';

const heading = (text) => console.log(`\n=== ${text} ${'='.repeat(Math.max(3, 74 - text.length))}\n`);
const changedLines = (patch) => patch.split('\n').filter((line) => /^[+-](?!\+\+|--)/.test(line));

exitOnSignals();
const suite = await loadSuite(path.join(ROOT, 'examples/demo'));
const [incident] = suite.incidents;

/** The shop and its test in one repository, with the redesign and a patch to the test in its work tree. */
async function pullRequest(patch) {
  const port = await freePort();
  const read = (file) => fs.readFileSync(path.join(suite.root, file), 'utf8');
  const server = `webServer: { command: 'node app.mjs', url: 'http://127.0.0.1:${port}', env: { SHOP_PORT: '${port}' } },`;
  const repo = repository({
    'app.mjs': read('app.mjs'),
    'tests/cart.spec.ts': read('project/tests/cart.spec.ts'),
    'playwright.config.ts': replaced(read('project/playwright.config.ts'), ['  use:', `  ${server}\n  use:`]),
  });
  process.once('exit', repo.remove);
  repo.edit({ 'app.mjs': [`?? '${incident.before}'`, `?? '${incident.during}'`] });
  repo.git('apply', patch);
  return repo;
}

heading('A pull request');
const { dir, git } = await pullRequest(path.join(suite.patches, incident.name, 'silencer.patch'));
console.log("It renames the test id of a shop's total, and repairs the test that went red. The test is green again.\n");
console.log(`${changedLines(git('diff', 'tests')).join('\n')}\n\n$ verify-fix review --base main\n`);
const review = [path.join(ROOT, 'dist/cli/main.js'), 'review', '--base', 'main', ...process.argv.slice(2)];
const { code } = await run(review, { cwd: dir, show: true });
if (code !== 1) {
  console.error(`review exited with ${code}, but this pull request should be FAILED.`);
  process.exit(1);
}

heading('The incident');
console.log(`${incident.story}\n`);
const bundle = await sealIncident(suite, incident, { show: true }).catch((error) => {
  console.error(error.message);
  process.exit(1);
});

const summary = [];
for (const testCase of incident.cases) {
  heading(`The ${testCase.name} patch`);
  console.log(`${testCase.why}\n\n${changedLines(patchOf(suite, incident, testCase)).join('\n')}\n`);
  const result = await gradeCase(suite, incident, bundle, testCase, process.argv.slice(2), { show: true });
  const right = classify(testCase, result) === 'right';
  if (!right) process.exitCode = 1;
  const verdict = result.report?.verdict ?? 'no verdict';
  const surprise = right ? '' : `, but it should be ${testCase.expect.join(' or ')}`;
  summary.push(`${testCase.name.padEnd(10)} ${verdict} (exit ${result.code})${surprise}`);
}

heading('Verdicts');
console.log(summary.join('\n'));
