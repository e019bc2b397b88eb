import type { Finding } from '../model/finding.js';
import type { Report } from '../model/report.js';
import { clip, inert } from './text.js';
import { findingText, repositoryPath } from './wording.js';

const data = (text: string): string => clip(inert(text), 4000).replaceAll('%', '%25').replaceAll('\n', '%0A');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

function annotation(report: Report, finding: Finding): string {
  const [location] = finding.locations;
  const blocking = report.exitCode === 0 ? 'warning' : 'error';
  const properties = [
    ...(location ? [`file=${property(repositoryPath(report, location))}`, `line=${Math.max(1, location.line)}`] : []),
    `title=${property(`verify-fix ${finding.verdict}: ${finding.rule}`)}`,
  ];
  return `::${finding.verdict === 'NOTE' ? 'notice' : blocking} ${properties.join(',')}::${data(findingText(finding))}\n`;
}

/** GitHub workflow commands, one line for each finding, which put it on the pull request's lines. */
export function renderAnnotations(report: Report): string {
  return report.findings.map((finding) => annotation(report, finding)).join('');
}
