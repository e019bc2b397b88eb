/** The calls that the action makes to GitHub, about the pull request of the event that started the job. */
import fs from 'node:fs';
import { messageOf } from '../../support/errors.js';

export interface PullRequest {
  /** `OWNER/NAME`. */
  repository: string;
  number: number;
  /** The commit that the event is about. */
  head: string;
  token: string;
  restUrl: string;
  graphqlUrl: string;
}

export class GitHubError extends Error {
  /** True where the token lacks the permission, as it does on a fork's pull request. */
  readonly refused: boolean;

  constructor(message: string, refused = false) {
    super(message);
    this.refused = refused;
  }
}

/** Undefined without a token, and for an event that is about no pull request. */
export function pullRequestOf(env: NodeJS.ProcessEnv): PullRequest | undefined {
  const { VF_GITHUB_TOKEN: token, GITHUB_REPOSITORY: repository, GITHUB_EVENT_PATH: event } = env;
  const { GITHUB_API_URL: restUrl, GITHUB_GRAPHQL_URL: graphqlUrl } = env;
  if (!token || !repository || !event || !restUrl || !graphqlUrl) return undefined;
  const pull = JSON.parse(fs.readFileSync(event, 'utf8')).pull_request;
  return pull && { repository, number: pull.number, head: pull.head.sha, token, restUrl, graphqlUrl };
}

async function call<T>(pull: PullRequest, url: string, body?: object): Promise<T> {
  try {
    const response = await fetch(url, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${pull.token}`,
        'content-type': 'application/json',
        'user-agent': 'verify-fix',
      },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const text = await response.text();
    if (!response.ok) throw new GitHubError(`GitHub answered ${response.status}`, response.status === 403);
    return JSON.parse(text || '{}');
  } catch (error) {
    throw error instanceof GitHubError ? error : new GitHubError(`GitHub did not answer: ${messageOf(error)}`);
  }
}

/** A GET below the repository, or a POST where there is a body. */
export const rest = <T>(pull: PullRequest, route: string, body?: object): Promise<T> =>
  call(pull, `${pull.restUrl}/repos/${pull.repository}/${route}`, body);

export async function graphql<T>(pull: PullRequest, query: string, variables: object): Promise<T> {
  type Answer = { data: T; errors?: { type?: string; message: string }[] };
  const { data, errors: [error] = [] } = await call<Answer>(pull, pull.graphqlUrl, { query, variables });
  if (error) throw new GitHubError(`GitHub answered: ${error.message}`, error.type === 'FORBIDDEN');
  return data;
}

interface Listing<T> {
  id: string;
  /** The commit that the pull request is at by now. */
  headRefOid: string;
  author: { login: string } | null;
  items: T[];
}

/** The pull request, with these fields of all its reviews or comments. */
export async function list<T>(pull: PullRequest, kind: 'reviews' | 'comments', fields: string): Promise<Listing<T>> {
  type Page = { nodes: T[]; pageInfo: { hasNextPage: boolean; endCursor: string } };
  type Answer = { repository: { pullRequest: Omit<Listing<T>, 'items'> & { page: Page } } };
  const query = `query ($owner: String!, $name: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      pullRequest(number: $number) {
        id headRefOid author { login }
        page: ${kind}(first: 100, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } }
      }
    }
  }`;
  const [owner, name] = pull.repository.split('/');
  const items: T[] = [];
  for (let after: string | undefined; ; ) {
    const answer = await graphql<Answer>(pull, query, { owner, name, number: pull.number, after });
    const { page, ...pullRequest } = answer.repository.pullRequest;
    items.push(...page.nodes);
    if (!page.pageInfo.hasNextPage) return { ...pullRequest, items };
    after = page.pageInfo.endCursor;
  }
}
