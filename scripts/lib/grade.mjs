#!/usr/bin/env node
import { parseGradeArgs, scoreSuite } from './score.mjs';
import { loadSuite, selectCases } from './suite.mjs';

const { positionals, ...options } = parseGradeArgs(process.argv.slice(2));
const suites = await Promise.all(positionals.map((dir) => loadSuite(dir)));
const chosen = suites.filter((suite) => selectCases(suite, options.only).length > 0);
if (chosen.length === 0) {
  if (suites.length > 0) console.error(`No case matches ${options.only}.`);
  console.error(
    'Usage: node scripts/lib/grade.mjs SUITE... [--only REGEX] [--review | --sibling] [--keep] [--bundles DIR] [--facts DIR] [-- VERIFY_FLAGS]',
  );
  process.exit(3);
}
for (const suite of chosen) {
  if (suite !== chosen[0]) console.log();
  if (!(await scoreSuite(suite, options))) process.exitCode = 1;
}
