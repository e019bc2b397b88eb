import type { Finding } from '../model/finding.js';
import type { RuleResult } from '../model/report.js';
import { type AnyReport, isReview } from './kinds.js';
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

function caseOf(name: string, outcome: Case['outcome'], evidence: string, findings: Finding[]): Case {
  const details = findings.map((finding) => {
    const heading = [finding.verdict, finding.id, ...finding.locations.slice(0, 1).map(place)].join(' ');
    return `${heading}\n${findingText(finding)}`;
  });
  return {
    name,
    outcome,
    message: findings.find((finding) => finding.verdict !== 'NOTE')?.message ?? evidence,
    detail: [evidence, ...details].filter(Boolean).join('\n\n'),
  };
}

function casesOf(report: AnyReport): Case[] {
  const where = (concerns: (finding: Finding) => boolean) => report.findings.filter(concerns);
  if (!isReview(report))
    return report.rules.map(({ id, outcome, evidence }) =>
      caseOf(
        id,
        outcome,
        evidence,
        where(({ rule }) => rule === id),
      ),
    );
  return report.checks.map((check) =>
    caseOf(
      check.id,
      OUTCOMES[check.verdict],
      check.verdict,
      where(({ id }) => check.findings.includes(id)),
    ),
  );
}

/** One test for each rule, or for each test of a review. One more for the verdict, so that skipped rules are not green. */
export function renderJunit(report: AnyReport): string {
  const { reason, next } = report.summary;
  const cases: Case[] = [
    { name: 'verdict', outcome: OUTCOMES[report.verdict], message: reason, detail: `${reason}\nNext: ${next}` },
    ...casesOf(report),
  ];
  const count = (outcome: Case['outcome']) => cases.filter((one) => one.outcome === outcome).length;
  const totals = `tests="${cases.length}" failures="${count('failed')}" errors="${count('uncertain')}"`;
  const time = `time="${(report.cost.wallMs / 1000).toFixed(3)}"`;
  const suite = attribute(`verify-fix ${isReview(report) ? 'review' : report.check.id}`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="verify-fix" ${totals} ${time}>`,
    `  <testsuite name="${suite}" ${totals} skipped="${count('skipped')}" ${time}>`,
    ...cases.flatMap(({ name, outcome, message, detail }) => {
      const attributes = outcome === 'passed' ? '' : ` message="${attribute(message)}"`;
      return [
        `    <testcase classname="${suite}" name="${attribute(name)}">`,
        `      <${ELEMENTS[outcome]}${attributes}>${body(detail)}</${ELEMENTS[outcome]}>`,
        '    </testcase>',
      ];
    }),
    '  </testsuite>',
    '</testsuites>',
    '',
  ].join('\n');
}
