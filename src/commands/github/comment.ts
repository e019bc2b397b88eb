import { createHash } from 'node:crypto';
import { graphql, list, type PullRequest } from './api.js';

interface Comment {
  id: string;
  body: string;
  viewerDidAuthor: boolean;
}

const ADD =
  'mutation ($id: ID!, $body: String!) { addComment(input: { subjectId: $id, body: $body }) { clientMutationId } }';
const UPDATE =
  'mutation ($id: ID!, $body: String!) { updateIssueComment(input: { id: $id, body: $body }) { clientMutationId } }';

/** Keeps one comment for each `gate`. Text that is not `news` replaces an older comment, and starts none. */
export async function keepComment(pull: PullRequest, gate: string, text: string, news: boolean): Promise<void> {
  const marker = `<!-- verify-fix ${createHash('sha256').update(gate).digest('hex').slice(0, 12)} -->`;
  const body = `${marker}\n${text}`;
  const { id, headRefOid, items } = await list<Comment>(pull, 'comments', 'id body viewerDidAuthor');
  // A slow run of an older commit must not overwrite the verdict on a newer one.
  if (headRefOid !== pull.head) return;
  const ours = items.find((comment) => comment.viewerDidAuthor && comment.body.startsWith(marker));
  if (ours) await graphql(pull, UPDATE, { id: ours.id, body });
  else if (news) await graphql(pull, ADD, { id, body });
}
