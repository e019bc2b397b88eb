import type { Finding } from '../model/finding.js';
import type { ReviewReport } from '../model/review.js';
import { type AnyReport, isReview } from './kinds.js';
import { clip, inert, oneLine } from './text.js';
import {
  checkPlace,
  checksInOrder,
  commandFacts,
  costLine,
  evidenceFacts,
  type Fact,
  modeNote,
  place,
  sceneFacts,
  witnessDiff,
  witnessFacts,
} from './wording.js';

const TEXT_LIMIT = 1000;
const STYLES: Record<string, string> = { pass: '1;32', passed: '32', failed: '1;31', uncertain: '1;33', skipped: '2' };

function paint(style: string | undefined, text: string): string {
  const colour = process.stdout.isTTY && process.stdout.hasColors();
  return colour && style ? `\u001b[${style}m${text}\u001b[0m` : text;
}

const outcome = (word: string, width = 0): string => paint(STYLES[word.toLowerCase()], word.padEnd(width));
const brief = (text: string): string => clip(oneLine(text), TEXT_LIMIT);
const section = (title: string, lines: string[]): string[] => (lines.length ? ['', paint('1', title), ...lines] : []);

function table(facts: Fact[]): string[] {
  const width = Math.max(...facts.map(([label]) => label.length));
  return facts.map(([label, text]) => `  ${label.padEnd(width)}  ${brief(text)}`);
}

function reviewSections(report: ReviewReport): string[] {
  const checks = checksInOrder(report).map(
    (check) => `  ${outcome(check.verdict, 9)}  ${brief(checkPlace(check))}  ${brief(check.title)}`,
  );
  const items = report.approvalItems.map(
    ({ message, location }) => `  - ${brief(message)}${location ? ` (${brief(place(location))})` : ''}`,
  );
  return [
    ...section('Tests', checks),
    ...section(report.approved ? 'Allowed by a maintainer' : 'For a maintainer to decide', items),
  ];
}

function findingLines(finding: Finding, report?: AnyReport): string[] {
  // A coding agent reads a review here, so it learns what to repair, and not how a change is allowed.
  const commands = commandFacts(report && isReview(report) ? { ...finding, allow: undefined } : finding);
  const [location] = finding.locations;
  return [
    `${outcome(finding.verdict)} ${oneLine(finding.id)} (${finding.rule})${location ? ` at ${brief(place(location))}` : ''}`,
    `  ${brief(finding.message)}`,
    ...witnessDiff(finding).map((line) => `    | ${clip(inert(line), TEXT_LIMIT)}`),
    ...witnessFacts(finding, report).map(([label, text]) => `  ${label}: ${brief(text)}`),
    ...(finding.next ? [`  Next: ${brief(finding.next)}`] : []),
    // A command is never cut short: it is there to be copied.
    ...commands.map(([label, command]) => `  ${label}: ${oneLine(command)}`),
  ];
}

export function renderFindings(findings: Finding[], report?: AnyReport): string {
  return findings.map((finding) => `${findingLines(finding, report).join('\n')}\n`).join('\n');
}

export function renderTerminal(report: AnyReport): string {
  const { reason, location, next } = report.summary;
  const note = modeNote(report);
  const rules = report.rules.map((rule) =>
    `  ${outcome(rule.outcome, 9)}  ${rule.id.padEnd(19)}  ${brief(rule.evidence)}`.trimEnd(),
  );
  const findings = renderFindings(report.findings, report).split('\n').slice(0, -1);
  const lines = [
    `${outcome(report.verdict)}: ${brief(reason)}`,
    ...(location ? [`  at ${brief(place(location))}`] : []),
    `  Next: ${brief(next)}`,
    ...(note ? [`  ${note}`] : []),
    ...(isReview(report) ? reviewSections(report) : []),
    // Where no test is reached, no rule has anything to say.
    ...section('Rules', isReview(report) && report.checks.length + report.findings.length === 0 ? [] : rules),
    ...section(
      'Findings',
      findings.map((line) => line && `  ${line}`),
    ),
    ...section('Scenes', table(sceneFacts(report))),
    ...section('Evidence', table([...evidenceFacts(report), ['Cost', costLine(report)]])),
  ];
  return `${lines.join('\n')}\n`;
}
