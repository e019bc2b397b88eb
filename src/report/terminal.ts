import type { Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { clip, oneLine } from './text.js';
import {
  commandFacts,
  costLine,
  evidenceFacts,
  type Fact,
  modeNote,
  place,
  sceneFacts,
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

function findingLines(finding: Finding): string[] {
  const [location] = finding.locations;
  return [
    `${outcome(finding.verdict)} ${oneLine(finding.id)} (${finding.rule})${location ? ` at ${brief(place(location))}` : ''}`,
    `  ${brief(finding.message)}`,
    ...witnessFacts(finding).map(([label, text]) => `  ${label}: ${brief(text)}`),
    ...(finding.next ? [`  Next: ${brief(finding.next)}`] : []),
    // A command is never cut short: it is there to be copied.
    ...commandFacts(finding).map(([label, command]) => `  ${label}: ${oneLine(command)}`),
  ];
}

export function renderFindings(findings: Finding[]): string {
  return findings.map((finding) => `${findingLines(finding).join('\n')}\n`).join('\n');
}

export function renderTerminal(report: Report): string {
  const { reason, location, next } = report.summary;
  const note = modeNote(report);
  const rules = report.rules.map((rule) =>
    `  ${outcome(rule.outcome, 9)}  ${rule.id.padEnd(19)}  ${brief(rule.evidence)}`.trimEnd(),
  );
  const findings = renderFindings(report.findings).split('\n').slice(0, -1);
  const lines = [
    `${outcome(report.verdict)}: ${brief(reason)}`,
    ...(location ? [`  at ${brief(place(location))}`] : []),
    `  Next: ${brief(next)}`,
    ...(note ? [`  ${note}`] : []),
    ...section('Rules', rules),
    ...section(
      'Findings',
      findings.map((line) => line && `  ${line}`),
    ),
    ...section('Scenes', table(sceneFacts(report))),
    ...section('Evidence', table([...evidenceFacts(report), ['Cost', costLine(report)]])),
  ];
  return `${lines.join('\n')}\n`;
}
