#!/usr/bin/env node
// Seals the incident in examples/demo and grades its three patches with the built CLI. Arguments go to `verify`.
import path from 'node:path';
import { exitOnSignals } from './lib/process.mjs';
import { classify } from './lib/score.mjs';
import { gradeCase, loadSuite, patchOf, ROOT, sealIncident } from './lib/suite.mjs';

const heading = (text) => console.log(`\n=== ${text} ${'='.repeat(Math.max(3, 74 - text.length))}\n`);
const changedLines = (patch) => patch.split('\n').filter((line) => /^[+-](?!\+\+|--)/.test(line));

exitOnSignals();
const suite = await loadSuite(path.join(ROOT, 'examples/demo'));
const [incident] = suite.incidents;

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
