import path from 'node:path';
import type { Finding, Verdict } from '../../model/finding.js';
import type { RequirementsMode } from '../../model/report.js';
import { prose } from '../../report/markdown.js';
import { counted, place } from '../../report/wording.js';
import { exitCodeOf } from '../../rules/verdict.js';
import type { Attempt } from './attempt.js';
import type { Review } from './review.js';

/** `repair.json`. */
export interface RepairResult {
  verdict: Verdict;
  mode: RequirementsMode;
  exitCode: number;
  reason: string;
  reportDir: string;
  /** The patch to apply. Present only with PASS. */
  patch?: string;
  /** The note for a person. Present unless PASS. */
  handover?: string;
  attempts: {
    number: number;
    verdict: Verdict;
    reason: string;
    dir: string;
    agent: Attempt['agent'];
    findings: Finding[];
    repeats?: number;
    refused?: boolean;
    review?: Review;
  }[];
}

export const attemptFolder = (number: number): string => `attempt-${number}`;

/** A reviewer can take a PASS away, and nothing else. */
function verdictOf(last?: Attempt): Verdict {
  if (!last) return 'UNCERTAIN';
  const withheld = last.review !== undefined && last.review.decision !== 'accept';
  return last.report.verdict === 'PASS' && withheld ? 'UNCERTAIN' : last.report.verdict;
}

function reasonOf(attempts: Attempt[]): string {
  const last = attempts.at(-1);
  if (verdictOf(last) === 'PASS') {
    return `Attempt ${attempts.length} passed${last?.patch.length === 0 ? ', with no change to the check' : ''}.`;
  }
  if (last?.review?.decision === 'escalate') return `Attempt ${last.number} passed, but its review asks for a person.`;
  return `No patch was accepted in ${counted(attempts.length, 'attempt')}.`;
}

/** `stopped` says why the loop could not go on, where it could not. */
export function conclude(attempts: Attempt[], mode: RequirementsMode, dir: string, stopped?: string): RepairResult {
  const verdict = stopped ? 'UNCERTAIN' : verdictOf(attempts.at(-1));
  return {
    verdict,
    mode,
    exitCode: exitCodeOf(verdict, mode),
    reason: stopped ?? reasonOf(attempts),
    reportDir: dir,
    ...(verdict === 'PASS' ? { patch: path.join(dir, 'repair.patch') } : { handover: path.join(dir, 'handover.md') }),
    attempts: attempts.map(({ number, report, agent, repeats, refused, review }) => ({
      number,
      verdict: report.verdict,
      reason: report.summary.reason,
      dir: path.join(dir, attemptFolder(number)),
      agent,
      findings: report.findings,
      repeats,
      refused,
      review,
    })),
  };
}

function attemptSection(attempt: RepairResult['attempts'][number]) {
  const { number, verdict, reason, findings, agent, repeats, refused, review } = attempt;
  const report = refused ? '' : ` [report](${attemptFolder(repeats ?? number)}/report.html),`;
  const folder = attemptFolder(number);
  const blocking = findings.filter((finding) => finding.verdict !== 'NOTE' && !repeats);
  const lines = [
    repeats && `The same patch as attempt ${repeats}, so it was not graded again.`,
    refused && `It could not be graded. ${prose(reason)}`,
    agent.timedOut && 'The agent was stopped at the time limit.',
    agent.exitCode && `The agent ended with exit code ${agent.exitCode}.`,
    ...blocking.map(({ rule, locations, message }) => {
      return `**${rule}:** ${prose([...locations.slice(0, 1).map(place), message].join(' '))}`;
    }),
    review && `**Review, ${review.decision}:** ${prose(review.comment)}`,
    `[Patch](${folder}/change.patch),${report} [what the agent said](${folder}/agent.log)`,
  ];
  return `## Attempt ${number}: ${verdict}\n\n${lines.flatMap((line) => (line ? [`- ${line}\n`] : [])).join('')}`;
}

export function renderHandover(result: RepairResult): string {
  return [
    '# This incident needs a person\n',
    `**Why:** ${prose(result.reason)}\n`,
    'Nothing was applied. If the app is wrong, fix the app and leave the check alone. If a value changed on purpose, ' +
      "the attempt's report gives the command with which a maintainer allows it.\n",
    ...result.attempts.map(attemptSection),
  ].join('\n');
}
