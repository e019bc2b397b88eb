#!/usr/bin/env node
// Runs the static rules over the history of a local git repository, one JSON line for each commit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { compareSources } from '../dist/lint/compare.js';
import { readGitChange } from '../dist/project/sources/git.js';
import { tempDir } from '../dist/support/cleanup.js';

const USAGE = 'Usage: node scripts/diff-study.mjs GIT_DIR [--project FOLDER] [--tests PATHSPEC] [--skip N] [--count N]';
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    project: { type: 'string', default: '.' },
    tests: { type: 'string', multiple: true, default: ['*.spec.ts', '*.spec.js'] },
    skip: { type: 'string', default: '0' },
    count: { type: 'string', default: '100' },
  },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(3);
}

// A clone that borrows the objects leaves the repository alone, and makes a bare one readable.
const clone = tempDir().path;
const git = (...args) => execFileSync('git', ['-C', clone, ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 }).trim();
git('clone', '--quiet', '--shared', '--no-checkout', path.resolve(positionals[0]), '.');
const project = path.join(clone, values.project);
fs.mkdirSync(project, { recursive: true });

const range = [`--skip=${values.skip}`, `--max-count=${values.count}`, '--min-parents=1', '--max-parents=1'];
const commits = git('log', '--format=%H %s', ...range, '--', ...values.tests)
  .split('\n')
  .filter(Boolean);
const groupBy = { commits: commits.length, FAILED: 0, UNCERTAIN: 0, quiet: 0, crashed: 0 };
for (const line of commits) {
  const [commit, subject] = [line.slice(0, line.indexOf(' ')), line.slice(line.indexOf(' ') + 1)];
  try {
    const { before, after } = await readGitChange(project, `${commit}^`, commit);
    const findings = compareSources(before, after).filter(({ verdict }) => verdict !== 'NOTE');
    const verdict = findings[0]?.verdict ?? null;
    groupBy[verdict ?? 'quiet']++;
    console.log(JSON.stringify({ commit, subject, verdict, findings }));
  } catch (error) {
    groupBy.crashed++;
    console.log(JSON.stringify({ commit, subject, error: error.stack }));
  }
}
console.error(JSON.stringify(groupBy));
process.exitCode = groupBy.crashed > 0 ? 1 : 0;
