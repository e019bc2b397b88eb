/** The action's last command, with the report folder and the gate's exit code: outputs, job summary and annotations. */
import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../model/report.js';
import { renderAnnotations } from './annotations.js';
import { renderMarkdown } from './markdown.js';

const [dir = '', status = ''] = process.argv.slice(2);
const VERDICT_OF_STATUS: Record<string, string> = { 1: 'FAILED', 2: 'UNCERTAIN' };

/** The exit code cannot be forged, so a report that disagrees with it is not this run's. */
function ownReport(): Report | undefined {
  const file = path.join(dir, 'report.json');
  if (!['0', '1', '2'].includes(status) || !fs.existsSync(file)) return undefined;
  const report: Report = JSON.parse(fs.readFileSync(file, 'utf8'));
  const possible = status === '0' ? ['PASS', 'FAILED', 'UNCERTAIN'] : [VERDICT_OF_STATUS[status]];
  return String(report.exitCode) === status && possible.includes(report.verdict) ? report : undefined;
}

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) fs.appendFileSync(file, text);
}

const report = ownReport();
append('GITHUB_OUTPUT', `verdict=${report?.verdict ?? VERDICT_OF_STATUS[status] ?? ''}\nreport-dir=${dir}\n`);
if (report) {
  append('GITHUB_STEP_SUMMARY', renderMarkdown(report));
  process.stdout.write(renderAnnotations(report));
} else {
  const text = `The gate ended with exit code ${status} and no report. The log of this step names the cause.`;
  append('GITHUB_STEP_SUMMARY', `## verify-fix: no report\n\n${text}\n`);
  process.stdout.write(`::error title=verify-fix::${text}\n`);
}
