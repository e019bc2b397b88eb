import type { Location } from '../model/common.js';
import { type Finding, RULE_IDS, type RuleId, type Verdict } from '../model/finding.js';
import type { AnyReport } from './kinds.js';
import { inert, renderJson } from './text.js';
import { findingText, RULE_QUESTIONS, repositoryPath } from './wording.js';

/** A report, or as much of one as `diff` has. */
type Findings =
  | AnyReport
  | (Pick<AnyReport, 'findings' | 'candidate' | 'version' | 'mode' | 'exitCode'> & { verdict: Verdict | null });

const LEVELS = { FAILED: 'error', UNCERTAIN: 'warning', NOTE: 'note' };

/** What code scanning shows beside each alert of a rule. */
const HELP: Record<RuleId, string> = {
  'assertion-identity':
    'Keep each assertion of the original, reached and as strict as it was. Only a maintainer can allow another expected value.',
  'sealed-requirements':
    'Keep the schedule, locations, retries, time limits, alerts, account and test selection, or make them stricter.',
  'incident-repair':
    'Repair the cause, in the app or in the check. A check that turns green by avoiding a fault that users still meet never passes.',
  'evidence-binding': 'Run the check on a deployment of the revision that is graded, and let its requests reach it.',
  'oracle-strength': 'Find what varies between runs, and wait for a condition instead of for a time.',
  'mutation-gate':
    'The app was broken in small ways. Make the check fail again on the fault that the finding names, as the original did.',
  'sibling-regression':
    'A change to a shared helper, fixture or setting reaches other checks. Keep each of them green, and able to catch what it caught.',
};

/** In a SARIF message, brackets make a link and braces make a placeholder. */
const message = (text: string) => ({
  text: inert(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

function physical(report: Findings, location: Location) {
  const wellFormed = Buffer.from(repositoryPath(report as AnyReport, location)).toString();
  const uri = wellFormed.split('/').filter(Boolean).map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: Math.max(1, location.line) } } };
}

/** Code scanning refuses a result with no place, so the incident's or the check's own stands in. */
function fallbackPlace(report: Findings, finding: Finding): Location {
  if ('incident' in report) return report.incident.location ?? { file: report.check.id, line: 1 };
  const check = 'checks' in report ? report.checks.find(({ findings }) => findings.includes(finding.id)) : undefined;
  return { file: check?.file ?? 'package.json', line: check?.line ?? 1 };
}

function result(report: Findings, finding: Finding) {
  const [first = fallbackPlace(report, finding), ...others] = finding.locations;
  return {
    ruleId: finding.rule,
    ruleIndex: RULE_IDS.indexOf(finding.rule),
    level: LEVELS[finding.verdict],
    message: message(findingText(finding)),
    locations: [physical(report, first)],
    relatedLocations: others.map((location, id) => ({ id, ...physical(report, location) })),
    // Code scanning reads the second name alone.
    partialFingerprints: { 'verifyFixFinding/v1': finding.id, primaryLocationLineHash: finding.id },
  };
}

const rule = (id: RuleId) => ({
  id,
  shortDescription: { text: RULE_QUESTIONS[id] },
  fullDescription: { text: `${RULE_QUESTIONS[id]} A change passes only where the runs show that the answer is yes.` },
  help: { text: HELP[id] },
});

export function renderSarif(report: Findings): string {
  // Code scanning ignores `suppressions` and would open an alert, so a waived finding is no result.
  const open = report.findings.filter((finding) => !finding.waived);
  const waived = report.findings.flatMap(({ id, waived }) => (waived ? [{ id, justification: inert(waived) }] : []));
  const bundleDigest = 'bundle' in report ? report.bundle.digest : undefined;
  return renderJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'verify-fix', version: report.version, rules: RULE_IDS.map(rule) } },
        invocations: [{ executionSuccessful: true, exitCode: report.exitCode }],
        results: open.map((finding) => result(report, finding)),
        properties: { verdict: report.verdict, mode: report.mode, bundleDigest, waived },
      },
    ],
  });
}
