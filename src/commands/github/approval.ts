/** Whether a person has approved a report's list in a review of the pull request. */
import { code } from '../../report/markdown.js';
import { list, type PullRequest } from './api.js';

interface Review {
  author: { __typename: string; login: string } | null;
  authorCanPushToRepository: boolean;
  state: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'DISMISSED' | 'PENDING';
  body: string;
  submittedAt: string | null;
  lastEditedAt: string | null;
  editor: { login: string } | null;
}

const FIELDS =
  'author { __typename login } authorCanPushToRepository state body submittedAt lastEditedAt editor { login }';

export interface Approval {
  by?: string;
  /** The reviews that name an approval id and do not count. */
  ignored: { login: string; reason: string }[];
}

/** A reply that quotes our comment holds the id too, and says nothing by it. */
function idsIn(body: string): string[] {
  const ownWords = body.replace(/^[ \t]*>.*/gm, '').toLowerCase();
  return ownWords.match(/\bapproval-[0-9a-f]+\b/g) ?? [];
}

function objection(review: Review, later: Review[], author: string | undefined, id: string): string | undefined {
  const login = review.author?.login;
  if (review.author?.__typename !== 'User') return 'it is not from a person';
  if (login === author) return "it is from the pull request's author";
  if (!review.authorCanPushToRepository) return 'the reviewer has no write access';
  if (review.state === 'DISMISSED') return 'it was dismissed';
  if (review.state !== 'APPROVED') return 'it does not approve the pull request';
  // Anyone with write access can edit another person's text, and so could the author.
  if (review.lastEditedAt && review.editor?.login !== login) return 'someone else edited its text';
  // Dismissing a request for changes must not bring back the approval that it replaced.
  const withdrawn = later.some(
    (each) => each.author?.login === login && ['CHANGES_REQUESTED', 'DISMISSED'].includes(each.state),
  );
  if (withdrawn) return 'a later review by the same person replaced it';
  return idsIn(review.body).includes(id) ? undefined : 'it names the id of another list';
}

export async function readApproval(pull: PullRequest, id: string): Promise<Approval> {
  const { author, items } = await list<Review>(pull, 'reviews', FIELDS);
  const reviews = items
    .filter(({ submittedAt }) => submittedAt)
    .sort((a, b) => Date.parse(a.submittedAt ?? '') - Date.parse(b.submittedAt ?? ''));
  const reasons = new Map<string, string>();
  for (const [index, review] of reviews.entries()) {
    if (idsIn(review.body).length === 0) continue;
    const login = review.author?.login ?? 'ghost';
    const reason = objection(review, reviews.slice(index + 1), author?.login, id);
    if (!reason) return { by: login, ignored: [] };
    reasons.set(login, reason);
  }
  return { ignored: [...reasons].map(([login, reason]) => ({ login, reason })) };
}

/** Markdown that follows the report: who approved its list, or how to. */
export function approvalNote(id: string, { by, ignored }: Approval): string {
  if (by) return `**Approved:** ${code(by)} approved ${code(id)} in a review.`;
  return [
    `**To approve:** someone with write access, other than the author, approves this pull request with ${code(id)} in the review's text.`,
    "On a fork's pull request, then re-run this job.\n",
    ...ignored.slice(-10).map(({ login, reason }) => `- The review by ${code(login)} does not count: ${reason}.`),
  ].join('\n');
}
