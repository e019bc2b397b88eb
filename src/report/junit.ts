import type { Report, RuleResult } from '../model/report.js';
import { escapeMarkup, oneLine } from './text.js';
import { findingText, place } from './wording.js';

const ELEMENTS = { passed: 'system-out', failed: 'failure', uncertain: 'error', skipped: 'skipped' };
const OUTCOMES = { PASS: 'passed', FAILED: 'failed', UNCERTAIN: 'uncertain' } as const;

interface Case {
  name: string;
  outcome: RuleResult['outcome'];
  message: string;
  detail: string;
}

/** GitLab and Jenkins attach the file that `[[ATTACHMENT|path]]` names in a test's output. */
const body = (text: string): string => escapeMarkup(text).replace(/\[(?=\[ATTACHMENT)/g, '[ ');

const attribute = (text: string): string => body(oneLine(text));

function ruleCase(report: Report, rule: RuleResult): Case {
  const findings = report.findings.filter((finding) => finding.rule === rule.id);
  const details = findings.map((finding) => {
    const heading = [finding.verdict, finding.id, ...finding.locations.slice(0, 1).map(place)].join(' ');
    return `${heading}\n${findingText(finding)}`;
  });
  return {
    name: rule.id,
    outcome: rule.outcome,
    message: findings.find((finding) => finding.verdict !== 'NOTE')?.message ?? rule.evidence,
    detail: [rule.evidence, ...details].filter(Boolean).join('\n\n'),
  };
}

/** One test for each rule, and one for the verdict, so that a report with only skipped rules is not green. */
export function renderJunit(report: Report): string {
  const { reason, next } = report.summary;
  const cases: Case[] = [
    { name: 'verdict', outcome: OUTCOMES[report.verdict], message: reason, detail: `${reason}\nNext: ${next}` },
    ...report.rules.map((rule) => ruleCase(report, rule)),
  ];
  const count = (outcome: Case['outcome']) => cases.filter((one) => one.outcome === outcome).length;
  const totals = `tests="${cases.length}" failures="${count('failed')}" errors="${count('uncertain')}"`;
  const time = `time="${(report.cost.wallMs / 1000).toFixed(3)}"`;
  const suite = attribute(`verify-fix ${report.check.id}`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="verify-fix" ${totals} ${time}>`,
    `  <testsuite name="${suite}" ${totals} skipped="${count('skipped')}" ${time}>`,
    ...cases.flatMap(({ name, outcome, message, detail }) => {
      const attributes = outcome === 'passed' ? '' : ` message="${attribute(message)}"`;
      return [
        `    <testcase classname="${suite}" name="${name}">`,
        `      <${ELEMENTS[outcome]}${attributes}>${body(detail)}</${ELEMENTS[outcome]}>`,
        '    </testcase>',
      ];
    }),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
