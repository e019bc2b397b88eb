// A stand-in for GitHub's API on loopback: one repository with one pull request, and the fields that we ask for.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { buildSchema, graphql } from 'graphql';

const SCHEMA = buildSchema(`
  type Query { repository(owner: String!, name: String!): Repository }
  type Repository { pullRequest(number: Int!): PullRequest }
  type PullRequest {
    id: ID!, headRefOid: String!, author: Actor
    reviews(first: Int!, after: String): Reviews
    comments(first: Int!, after: String): Comments
  }
  interface Actor { login: String! }
  type User implements Actor { login: String! }
  type Bot implements Actor { login: String! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type Reviews { nodes: [Review], pageInfo: PageInfo! }
  type Review {
    author: Actor, editor: Actor, authorCanPushToRepository: Boolean!
    state: String!, body: String!, submittedAt: String, lastEditedAt: String
  }
  type Comments { nodes: [Comment], pageInfo: PageInfo! }
  type Comment { id: ID!, body: String!, viewerDidAuthor: Boolean! }
  type Mutation {
    addComment(input: AddCommentInput!): Payload
    updateIssueComment(input: UpdateIssueCommentInput!): Payload
  }
  input AddCommentInput { subjectId: ID!, body: String! }
  input UpdateIssueCommentInput { id: ID!, body: String! }
  type Payload { clientMutationId: String }
`);

export const WRITE_TOKEN = 'ghs_write_5d1e7c9a3b';
export const READ_TOKEN = 'ghs_read_8f2a4c6e1d';
const REFUSED = 'Resource not accessible by integration';

export const user = (login) => ({ __typename: 'User', login });

const connection =
  (items) =>
  ({ first, after = 0 }) => {
    if (first > 100) throw new Error('A page holds at most 100 records.');
    const end = Number(after) + first;
    return {
      nodes: items.slice(Number(after), end),
      pageInfo: { hasNextPage: end < items.length, endCursor: `${end}` },
    };
  };

async function answerGraphql(state, mayWrite, { query, variables }) {
  const reviews = state.reviews.map((review, index) => ({
    author: user('maintainer'),
    authorCanPushToRepository: true,
    state: 'APPROVED',
    body: '',
    submittedAt: new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString(),
    ...review,
  }));
  const pull = {
    id: 'PR_7',
    headRefOid: state.head,
    author: user('author'),
    reviews: connection(reviews),
    comments: connection(state.comments),
  };
  const writing =
    (change) =>
    ({ input }) => {
      if (!mayWrite) throw new Error(REFUSED);
      if (input.body.length > 65_536) throw new Error('Body is too long');
      return change(input) && {};
    };
  const rootValue = {
    repository: ({ owner, name }) =>
      `${owner}/${name}` === 'acme/shop' ? { pullRequest: ({ number }) => (number === 7 ? pull : null) } : null,
    addComment: writing(
      ({ subjectId, body }) =>
        subjectId === pull.id &&
        state.comments.push({ id: `IC_${state.comments.length}`, body, viewerDidAuthor: true }),
    ),
    updateIssueComment: writing(({ id, body }) =>
      Object.assign(
        state.comments.find((comment) => comment.id === id),
        { body },
      ),
    ),
  };
  const { data, errors } = await graphql({ schema: SCHEMA, source: query, variableValues: variables, rootValue });
  const typed = errors?.map(({ message }) => ({ message, type: message === REFUSED ? 'FORBIDDEN' : undefined }));
  return [200, { data, errors: typed }];
}

function answerRest(state, mayWrite, method, { pathname, searchParams: query }) {
  const route = `${method} ${pathname.replace('/repos/acme/shop/actions/', '').replace(/\d+/, 'ID')}`;
  const id = Number(/\d+/.exec(pathname));
  const size = Math.min(100, Number(query.get('per_page') ?? 30));
  const page = (items) => items.slice((Number(query.get('page') ?? 1) - 1) * size).slice(0, size);
  const run = state.runs.find((each) => each.id === id || each.jobs.some((job) => job.id === id));
  if (route === 'GET runs') {
    const fits = (each) => ['event', 'head_sha'].every((name) => !query.has(name) || query.get(name) === each[name]);
    return [200, { workflow_runs: page(state.runs.filter(fits)) }];
  }
  if (route === 'GET runs/ID/jobs') return [200, { jobs: page(run.jobs) }];
  // A run under way has ended by the time that someone asks after it.
  if (route === 'GET runs/ID') return [200, Object.assign(run, { status: 'completed' })];
  if (route !== 'POST jobs/ID/rerun') return [404, { message: 'Not Found' }];
  if (!mayWrite || run.status !== 'completed') return [403, { message: mayWrite ? 'Still running' : REFUSED }];
  state.reruns.push(id);
  return [201, {}];
}

/** Tests change `reviews`, `comments`, `runs`, `head` and `outage` on what this returns. */
export async function startGitHub(head) {
  const state = { head, reviews: [], comments: [], runs: [], reruns: [], requests: 0, outage: false };
  async function answer(request) {
    state.requests++;
    const token = request.headers.authorization?.replace('Bearer ', '');
    if (state.outage) return [502, {}];
    if (![WRITE_TOKEN, READ_TOKEN].includes(token)) return [401, { message: 'Bad credentials' }];
    if (request.url === '/graphql') return answerGraphql(state, token === WRITE_TOKEN, JSON.parse(await text(request)));
    return answerRest(state, token === WRITE_TOKEN, request.method, new URL(request.url, url));
  }
  const server = http.createServer(async (request, response) => {
    const [status, body] = await answer(request);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;

  /** The variables of a job on the pull request. Its event is written into `temp`. */
  function variables(temp, event = { pull_request: { number: 7, head: { sha: head } } }) {
    fs.writeFileSync(path.join(temp, 'event.json'), JSON.stringify(event));
    return {
      GITHUB_API_URL: url,
      GITHUB_GRAPHQL_URL: `${url}/graphql`,
      GITHUB_SERVER_URL: url,
      GITHUB_REPOSITORY: 'acme/shop',
      GITHUB_EVENT_PATH: path.join(temp, 'event.json'),
      GITHUB_RUN_ID: '41',
    };
  }
  return Object.assign(state, { variables, stop: () => server.close().closeAllConnections() });
}
