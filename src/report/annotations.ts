import type { Finding } from '../model/finding.js';
import type { AnyReport } from './kinds.js';
import { clip, inert } from './text.js';
import { counted, findingText, repositoryPath } from './wording.js';

/** GitHub shows this many errors, warnings and notices a step, and drops the rest without a word. */
const SHOWN = 10;

const data = (text: string): string => clip(inert(text), 4000).replaceAll('%', '%25').replaceAll('\n', '%0A');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

function annotation(report: AnyReport, level: string, finding: Finding): string {
  const [location] = finding.locations;
  const properties = [
    ...(location ? [`file=${property(repositoryPath(report, location))}`, `line=${Math.max(1, location.line)}`] : []),
    `title=${property(`verify-fix ${finding.verdict}: ${finding.rule}`)}`,
  ];
  return `::${level} ${properties.join(',')}::${data(findingText(finding))}\n`;
}

/** GitHub workflow commands, which put the worst findings on the pull request's lines and count the rest. */
export function renderAnnotations(report: AnyReport): string {
  const those = (verdict: Finding['verdict']) => report.findings.filter((finding) => finding.verdict === verdict);
  const level = report.exitCode === 0 ? 'warning' : 'error';
  const problems = [...those('FAILED'), ...those('UNCERTAIN')];
  const notes = those('NOTE');
  const overflows = problems.length > SHOWN || notes.length > SHOWN;
  const lines = [
    ...problems.slice(0, SHOWN).map((finding) => annotation(report, level, finding)),
    // The count of the rest is a notice too, and needs a place among the ten.
    ...notes.slice(0, overflows ? SHOWN - 1 : SHOWN).map((finding) => annotation(report, 'notice', finding)),
  ];
  const rest = counted(report.findings.length - lines.length, 'more finding');
  if (overflows) lines.push(`::notice title=verify-fix::See the job summary or report.html for ${rest}.\n`);
  return lines.join('');
}
