import type { CommandResult } from './command.js';

export interface Review {
  decision: 'accept' | 'revise' | 'escalate';
  comment: string;
}

/** Only a reviewer that ended well and said so accepts. Whatever is unclear goes to a person. */
export function readReview({ exitCode, timedOut, stdout }: CommandResult): Review {
  if (timedOut) return { decision: 'escalate', comment: 'The reviewer ran out of time.' };
  if (exitCode !== 0)
    return { decision: 'escalate', comment: `The reviewer failed with exit code ${exitCode}. ${stdout}`.trim() };
  const [, word, comment = ''] = /^\s*(ACCEPT|REVISE|ESCALATE)(?:[:.]|\r?\n|\s*$)(.*)$/s.exec(stdout) ?? [];
  if (!word) return { decision: 'escalate', comment: `The reviewer gave no decision. ${stdout}`.trim() };
  return { decision: word.toLowerCase() as Review['decision'], comment: comment.trim() };
}
