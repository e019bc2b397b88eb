/** What follows the grading: an approval, the outputs, the job summary, annotations and the comment. */
import fs from 'node:fs';
import path from 'node:path';
import { renderAnnotations } from '../../report/annotations.js';
import { type AnyReport, isReview } from '../../report/kinds.js';
import { renderMarkdown } from '../../report/markdown.js';
import { oneLine } from '../../report/text.js';
import { GitHubError, type PullRequest } from './api.js';
import { approvalNote, readApproval } from './approval.js';
import { keepComment } from './comment.js';

export interface Graded {
  dir: string;
  /** The gate's exit code. */
  status: number;
  /** A shard leaves its findings to the merge. */
  isShard: boolean;
  pull?: PullRequest;
  /** Tells this gate's comment from that of another. Absent where none is wanted. */
  commentKey?: string;
  /** The page of the workflow's run. */
  runUrl: string;
}

interface Result {
  report?: AnyReport;
  dir: string;
  note?: string;
}

const VERDICT_OF_STATUS: Record<number, string> = { 1: 'FAILED', 2: 'UNCERTAIN' };

export function annotate(level: 'error' | 'warning' | 'notice', text: string): void {
  process.stdout.write(`::${level} title=verify-fix::${oneLine(text).replaceAll('%', '%25')}\n`);
}

function append(variable: string, text: string): void {
  const file = process.env[variable];
  if (file) fs.appendFileSync(file, text);
}

/** The exit code cannot be forged, so a report that disagrees with it is not this run's. */
function ownReport({ dir, status }: Graded): Result['report'] {
  const file = path.join(dir, 'report.json');
  if (status > 2 || !fs.existsSync(file)) return undefined;
  const report: AnyReport = JSON.parse(fs.readFileSync(file, 'utf8'));
  const possible = status === 0 ? ['PASS', 'FAILED', 'UNCERTAIN'] : [VERDICT_OF_STATUS[status]];
  return report.exitCode === status && possible.includes(report.verdict) ? report : undefined;
}

async function withApproval({ dir, pull }: Graded, report: Result['report']): Promise<Result> {
  if (!pull || !report || !isReview(report) || !report.approval) return { report, dir };
  const approval = await readApproval(pull, report.approval).catch((error) => {
    if (!(error instanceof GitHubError)) throw error;
    const way = error.refused ? 'Give the job the permission pull-requests: read.' : 'Re-run this job.';
    annotate('warning', `The reviews could not be read, so no approval counts. ${error.message}. ${way}`);
    return undefined;
  });
  const note = approvalNote(report.approval, approval ?? { ignored: [] });
  if (!approval?.by) return { report, dir, note };
  const { mergeReviews } = await import('../review/merge.js');
  const reportDir = fs.mkdtempSync(`${dir}-approved-`);
  const options = { approve: [report.approval], mode: report.mode, reportDir };
  return { report: await mergeReviews([path.join(dir, 'report.json')], options), dir: reportDir, note };
}

async function comment({ pull, commentKey, runUrl }: Graded, summary: string, report: Result['report']): Promise<void> {
  if (!pull || !commentKey) return;
  const news = report !== undefined && (!isReview(report) || report.checks.length + report.findings.length > 0);
  await keepComment(pull, commentKey, `${summary}\nFor ${pull.head}, from [this run](${runUrl}).\n`, news).catch(
    (error) => {
      if (!(error instanceof GitHubError)) throw error;
      if (!error.refused) process.stdout.write(`The comment was not written. ${oneLine(error.message)}.\n`);
    },
  );
}

/** Returns the exit code, which differs from the gate's only where a person approved. */
export async function publish(graded: Graded): Promise<number> {
  const { status, isShard } = graded;
  const { report, dir, note } = await withApproval(graded, ownReport(graded));
  append('GITHUB_OUTPUT', `verdict=${report?.verdict ?? VERDICT_OF_STATUS[status] ?? ''}\nreport-dir=${dir}\n`);
  if (isShard && report) return status;

  const noReport = `The gate ended with exit code ${status} and no report. The log of the job names the cause.`;
  const summary = report
    ? [renderMarkdown(report), ...(note ? [`${note.trimEnd()}\n`] : [])].join('\n')
    : `## verify-fix: no report\n\n${noReport}\n`;
  append('GITHUB_STEP_SUMMARY', summary);
  if (report) process.stdout.write(renderAnnotations(report));
  else annotate('error', noReport);
  if (!isShard) await comment(graded, summary, report);
  return report?.exitCode ?? status;
}
