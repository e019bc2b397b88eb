#!/usr/bin/env node
import { parseGradeArgs, scoreSuite } from './score.mjs';
import { loadSuite } from './suite.mjs';

const { positionals, ...options } = parseGradeArgs(process.argv.slice(2));
if (positionals.length !== 1) {
  console.error('Usage: node scripts/lib/grade.mjs SUITE [--only REGEX] [--keep] [--bundles DIR] [-- VERIFY_FLAGS]');
  process.exit(3);
}
process.exitCode = (await scoreSuite(await loadSuite(positionals[0]), options)) ? 0 : 1;
