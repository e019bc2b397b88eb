#!/usr/bin/env node
// Grades the patches of examples/slots-booking against its production build, which it makes if need be.
//   node scripts/grade-example.mjs [--only REGEX] [--keep] [--bundles DIR] [-- VERIFY_FLAGS]
import fs from 'node:fs';
import path from 'node:path';
import { run } from './lib/process.mjs';
import { parseGradeArgs, scoreSuite } from './lib/score.mjs';
import { loadSuite, ROOT } from './lib/suite.mjs';

const options = parseGradeArgs(process.argv.slice(2));
const suite = await loadSuite(path.join(ROOT, 'examples/slots-booking'));

/** When a file, or anything in a folder, last changed. Zero if it is missing. */
function changedAt(name) {
  const file = path.join(suite.project, name);
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  const inside = stats?.isDirectory() ? fs.readdirSync(file).map((entry) => changedAt(path.join(name, entry))) : [];
  return Math.max(stats?.mtimeMs ?? 0, ...inside);
}

/** Runs npm in the app's folder, unless `product` is newer than all its sources. */
async function make(product, sources, args) {
  if (changedAt(product) >= Math.max(...sources.map(changedAt))) return;
  console.log(`npm ${args.join(' ')}`);
  const { code, stdout, stderr } = await run(args, { command: 'npm', cwd: suite.project });
  if (code === 0) return;
  console.error(stdout, stderr);
  process.exit(1);
}

const INSTALLED = 'node_modules/.package-lock.json';
await make(INSTALLED, ['package-lock.json'], ['ci', '--ignore-scripts', '--no-audit', '--no-fund']);
await make('.next/BUILD_ID', [INSTALLED, 'app', 'lib', 'next.config.mjs'], ['run', 'build']);
process.exitCode = (await scoreSuite(suite, options)) ? 0 : 1;
