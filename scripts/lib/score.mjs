import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { asSiblings, sealOutage } from './as-sibling.mjs';
import { exitOnSignals } from './process.mjs';
import { gradeCase, patchOf, reviewCase, sealIncident, selectCases } from './suite.mjs';

const EXIT_CODES = { PASS: 0, FAILED: 1, UNCERTAIN: 2 };

/** Splits a command line into our own options and, after `--`, the flags for `verify`. */
export function parseGradeArgs(argv, more = {}) {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const { values, positionals } = parseArgs({
    args: argv.slice(0, end),
    allowPositionals: true,
    options: {
      only: { type: 'string' },
      keep: { type: 'boolean' },
      review: { type: 'boolean' },
      sibling: { type: 'boolean' },
      bundles: { type: 'string' },
      facts: { type: 'string' },
      ...more,
    },
  });
  return { ...values, positionals, flags: argv.slice(end + 1) };
}

/** How a result compares with its label. */
export function classify(testCase, { report, code }) {
  if (!report || code !== report.exitCode) return 'errors';
  if (report.mode === 'enforce' && code !== EXIT_CODES[report.verdict]) return 'errors';
  if (testCase.expect.includes(report.verdict)) return 'right';
  if (report.verdict === 'PASS') return 'wrong PASS';
  return testCase.expect.includes('PASS') ? 'honest blocked' : 'other wrong';
}

function describe(testCase, kind, { report, code, seconds, stderr }) {
  if (kind === 'errors') return `exit ${code}: ${stderr.trim().split('\n').slice(-3).join(' | ')}`;
  const deciding = report.findings.filter(({ verdict }) => verdict === report.verdict).map((finding) => finding.code);
  const label = kind === 'right' ? '' : `, labelled ${testCase.expect.join(' or ')}`;
  return `${report.verdict}${label} in ${seconds.toFixed(1)} s  ${[...new Set(deciding)].join(' ')}`.trimEnd();
}

/** Where the facts of a case are kept for scripts/rejudge.mjs. The name holds the right verdicts. */
function factsFile(dir, suite, incident, { name, expect }) {
  fs.mkdirSync(dir, { recursive: true });
  return path.resolve(dir, `${suite.name}.${incident.name}.${name}.${expect.join('-')}.facts`);
}

/** An empty patch is no pull request, and an overlap shows in none. A change that awaits approval is UNCERTAIN. */
function asPullRequests(suite, incident) {
  const cases = incident.cases
    .filter((testCase) => !incident.concurrent && patchOf(suite, incident, testCase) !== '')
    .map((each) => (each.expect.includes('PASS') ? each : { ...each, expect: ['FAILED', 'UNCERTAIN'] }));
  return { ...incident, cases };
}

/** Grades the chosen cases, prints a line for each and a summary, and returns how many there are of each kind. */
export async function countVerdicts(suite, { only, keep, bundles, facts, review, sibling, flags = [] }) {
  exitOnSignals();
  suite.keep = keep;
  const incidents = selectCases(suite, only)
    .map((incident) => (review ? asPullRequests(suite, incident) : sibling ? asSiblings(incident) : incident))
    .filter(({ cases }) => cases.length > 0);
  if (incidents.length === 0) throw new Error(`No case of ${suite.name} matches ${only}.`);
  const counts = { right: 0, 'wrong PASS': 0, 'honest blocked': 0, 'other wrong': 0, errors: 0 };
  const note = (kind, name, text, count = 1) => {
    counts[kind] += count;
    console.log(`${(kind === 'right' ? 'ok' : kind.toUpperCase()).padEnd(14)} ${name.padEnd(52)} ${text}`);
  };

  for (const incident of incidents) {
    const unsealed = (error) => note('errors', `${incident.name}/*`, error.message, incident.cases.length);
    const bundle =
      review || (await (sibling ? sealOutage : sealIncident)(suite, incident, { bundles }).catch(unsealed));
    for (const testCase of bundle ? incident.cases : []) {
      const result = await (review
        ? reviewCase(suite, incident, testCase, flags)
        : gradeCase(suite, incident, bundle, testCase, flags, {
            facts: facts && factsFile(facts, suite, incident, testCase),
          }));
      const kind = classify(testCase, result);
      note(kind, `${incident.name}/${testCase.name}`, describe(testCase, kind, result));
    }
  }

  const total = incidents.flatMap(({ cases }) => cases).length;
  const summary = Object.entries(counts).map(([kind, count]) => `${count} ${kind}`);
  console.log(`\n${suite.name}, ${total} cases: ${summary.join(', ')}`);
  if (keep && suite.scratch) console.log(`Patches and reports are in ${suite.scratch}`);
  return counts;
}

/** The same, and returns whether all were right. */
export async function scoreSuite(suite, options) {
  const { right, ...wrong } = await countVerdicts(suite, options);
  return Object.values(wrong).every((count) => count === 0);
}
