import path from 'node:path';
import type { Finding } from '../../model/finding.js';
import type { RequirementsMode } from '../../model/report.js';
import { MARKDOWN_LIMIT } from '../../report/markdown.js';
import { blocks, code, prose } from '../../report/markdown-text.js';
import { renderSarif } from '../../report/sarif.js';
import { renderJson } from '../../report/text.js';
import { place, witnessFacts } from '../../report/wording.js';
import { replaceFile } from '../../report/write.js';
import { VERSION } from '../../support/version.js';

/** Reading can show that a check got quieter, and never that it did not, so there is no PASS. */
export interface DiffReport {
  verdict: 'FAILED' | 'UNCERTAIN' | null;
  mode: RequirementsMode;
  exitCode: number;
  findings: Finding[];
}

const SUMMARIES = {
  FAILED: 'FAILED: this change makes a check quieter.',
  UNCERTAIN: 'UNCERTAIN: this change may make a check quieter.',
  none: 'Nothing found that makes a check quieter. Only `verify-fix verify` can show that a repair holds.',
};

export function summaryOf({ verdict, mode, exitCode }: DiffReport): string {
  const note = verdict && exitCode === 0 ? ` In ${mode} mode, ${verdict} does not block.` : '';
  return SUMMARIES[verdict ?? 'none'] + note;
}

function findingBlock(finding: Finding): string {
  const [location] = finding.locations;
  const facts = [['What', finding.message], ...witnessFacts(finding), ['Next', finding.next], ['Id', finding.id]];
  return blocks([
    `#### ${finding.verdict}: ${finding.rule}${location ? ` at ${code(place(location))}` : ''}`,
    facts.map(([label, text = '']) => `- **${label}:** ${prose(text)}`).join('\n'),
  ]);
}

function renderMarkdown(report: DiffReport): string {
  let room = MARKDOWN_LIMIT - 1000;
  const shown = report.findings.map(findingBlock).filter((block) => {
    room -= Buffer.byteLength(block) + 2;
    return room >= 0;
  });
  const left = report.findings.length - shown.length;
  return `${blocks(['## verify-fix diff', summaryOf(report), ...shown, left > 0 && `\`report.json\` has ${left} more.`])}\n`;
}

/** report.json comes last, so that whoever finds it finds the others too. */
export async function writeDiffReport(report: DiffReport, projectPath: string, dir: string): Promise<void> {
  const candidate = { source: 'git' as const, changedFiles: [], projectPath };
  await replaceFile(path.join(dir, 'report.md'), renderMarkdown(report));
  await replaceFile(path.join(dir, 'report.sarif'), renderSarif({ ...report, candidate, version: VERSION }));
  await replaceFile(path.join(dir, 'report.json'), renderJson(report));
}
