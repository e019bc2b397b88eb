import type { Location } from '../model/common.js';
import { type Finding, RULE_IDS } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { inert, renderJson } from './text.js';
import { findingText, RULE_QUESTIONS, repositoryPath } from './wording.js';

const LEVELS = { FAILED: 'error', UNCERTAIN: 'warning', NOTE: 'note' };

/** In a SARIF message, brackets make a link and braces make a placeholder. */
const message = (text: string) => ({
  text: inert(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

function physical(report: Report, location: Location) {
  const wellFormed = Buffer.from(repositoryPath(report, location)).toString();
  const uri = wellFormed.split('/').filter(Boolean).map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: Math.max(1, location.line) } } };
}

function result(report: Report, finding: Finding) {
  // Code scanning refuses a result with no place, so the incident's or the check's own stands in.
  const [first = report.incident.location ?? { file: report.check.id, line: 1 }, ...others] = finding.locations;
  return {
    ruleId: finding.rule,
    ruleIndex: RULE_IDS.indexOf(finding.rule),
    level: LEVELS[finding.verdict],
    message: message(findingText(finding)),
    locations: [physical(report, first)],
    relatedLocations: others.map((location, id) => ({ id, ...physical(report, location) })),
    partialFingerprints: { 'verifyFixFinding/v1': finding.id },
    ...(finding.waived && { suppressions: [{ kind: 'external', justification: inert(finding.waived) }] }),
  };
}

export function renderSarif(report: Report): string {
  const rules = RULE_IDS.map((id) => ({ id, shortDescription: { text: RULE_QUESTIONS[id] } }));
  return renderJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'verify-fix', version: report.version, rules } },
        invocations: [{ executionSuccessful: true, exitCode: report.exitCode }],
        results: report.findings.map((finding) => result(report, finding)),
        properties: { verdict: report.verdict, mode: report.mode, bundleDigest: report.bundle.digest },
      },
    ],
  });
}
