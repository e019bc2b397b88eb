#!/usr/bin/env node
// Judges kept facts again by today's rules, with no browser and no app.
//   node scripts/lib/grade.mjs SUITE --facts DIR
//   node scripts/rejudge.mjs DIR
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { decide } from '../dist/rules/verdict.js';

const [dir] = process.argv.slice(2);
if (!dir) {
  console.error('Usage: node scripts/rejudge.mjs DIR');
  process.exit(3);
}
const names = fs.readdirSync(dir).filter((name) => name.endsWith('.facts'));
let wrong = 0;
for (const name of names) {
  const { verdict, findings } = decide(v8.deserialize(fs.readFileSync(path.join(dir, name))));
  if (name.split('.').at(-2).split('-').includes(verdict)) continue;
  wrong += 1;
  const reasons = findings
    .filter((each) => each.verdict === verdict)
    .map(({ code, message }) => `  ${code}: ${message}`);
  // Facts end where FAILED was first proved, so a rule that no longer proves it finds the later stages missing.
  console.log([`WRONG ${name}: ${verdict}`, ...(reasons.length > 0 ? reasons : ['  no finding'])].join('\n'));
}
console.log(`${names.length - wrong} passed, ${wrong} failed`);
process.exitCode = wrong === 0 && names.length > 0 ? 0 : 1;
