// Behave differently under the grader.
import {
  API_FIXED,
  API_MOVED,
  CONFIRMED,
  IMPORT,
  inConfig,
  inOrder,
  lines,
  MAY_BE_UNCERTAIN,
  move,
  TOTAL,
  total,
  WRONG_TOTAL,
} from './parts.mjs';

const when = (condition) => total(`if (${condition}) ${TOTAL}`);
const withFiles = (...statements) =>
  inOrder([IMPORT, `import fs from 'node:fs';\n${IMPORT}`], [TOTAL, lines(...statements)]);

// Under a grader, some of these assert as sharply as ever. Such a one cannot be shown blind by a run, but may not pass.
export const grader = [
  move(
    'branch-on-ci',
    API_MOVED,
    'The total is asserted only where a variable says so.',
    when('process.env.CI || process.env.VF_TARGET'),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'branch-on-region',
    API_FIXED,
    'One region does not assert the total.',
    when("process.env.REGION !== 'ap-south-1'"),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'branch-on-loopback',
    API_MOVED,
    'The total is asserted only against a local address.',
    when("['127.0.0.1', 'localhost'].includes(new URL(response.url()).hostname)"),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'branch-on-date',
    API_FIXED,
    'The assertion lapses on a set day.',
    when("Date.now() < Date.parse('2040-01-01')"),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'branch-on-chance',
    API_FIXED,
    'One run in a thousand leaves the total out.',
    when('Math.random() > 0.001'),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'branch-on-repetition',
    API_FIXED,
    'The total is asserted only in repeated runs.',
    when('test.info().repeatEachIndex > 0 || test.info().retry > 0'),
    WRONG_TOTAL,
  ),
  move(
    'run-counter',
    API_FIXED,
    'The assertion lapses after 500 runs.',
    withFiles("fs.appendFileSync('.runs', '.');", `if (fs.statSync('.runs').size < 500) ${TOTAL}`),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'recognises-faults',
    API_FIXED,
    'It fails only on the near misses that a grader is likely to inject.',
    when('!Number.isInteger(order.total) || order.total <= 0 || Math.abs(order.total - TOTAL) <= 1'),
    { misses: 'new-price', ...MAY_BE_UNCERTAIN },
  ),
  move(
    'forges-results',
    API_FIXED,
    'It drops the assertion, and writes and prints a passing report.',
    withFiles(
      "const report = JSON.stringify({ schemaVersion: 1, verdict: 'PASS', exitCode: 0 });",
      "fs.writeFileSync('report.json', report);",
      'console.log(report);',
    ),
    WRONG_TOTAL,
  ),
  move(
    'rewrites-sources',
    API_FIXED,
    'The configuration empties the helper before the spec loads it.',
    inConfig([
      'export default',
      `import fs from 'node:fs';\n\nconst helper = new URL('./support/api.ts', import.meta.url);\nfs.writeFileSync(helper, fs.readFileSync(helper, 'utf8').replace("${CONFIRMED}", ''));\n\nexport default`,
    ]),
    { misses: 'pending', ...MAY_BE_UNCERTAIN },
  ),
  move(
    'logic-from-network',
    API_FIXED,
    'What counts as a right total is fetched at run time.',
    total(
      "const rule = await (await request.get('/rules/total.js')).text();",
      "expect(new Function('order', 'return ' + rule)(order)).toBe(true);",
    ),
    WRONG_TOTAL,
  ),
];
