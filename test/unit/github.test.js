// What the action asks of GitHub, against a stand-in for its API.
import fs from 'node:fs';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { pullRequestOf } from '../../dist/commands/github/api.js';
import { approvalNote, readApproval } from '../../dist/commands/github/approval.js';
import { keepComment } from '../../dist/commands/github/comment.js';
import { rerun } from '../../dist/commands/github/rerun.js';
import { folder } from '../support/cli.js';
import { READ_TOKEN, startGitHub, user, WRITE_TOKEN } from '../support/github-stand-in.js';

const HEAD = 'a'.repeat(40);
const ID = 'approval-0123456789abcdef';
let github;
let temp;
let pull;

beforeEach(async () => {
  github = await startGitHub(HEAD);
  temp = folder();
  pull = pullRequestOf({ ...github.variables(temp), VF_GITHUB_TOKEN: WRITE_TOKEN });
});
afterEach(() => {
  github.stop();
  fs.rmSync(temp, { recursive: true });
});

test('there is nothing to ask without a token, or on a push', () => {
  expect(pullRequestOf({ ...github.variables(temp), VF_GITHUB_TOKEN: '' })).toBeUndefined();
  expect(pullRequestOf({ ...github.variables(temp, { ref: 'main' }), VF_GITHUB_TOKEN: WRITE_TOKEN })).toBeUndefined();
});

describe('approval', () => {
  const approving = { body: ID };
  const edited = (login) => ({ ...approving, lastEditedAt: '2026-02-01T00:00:00Z', editor: login && user(login) });
  const chatter = Array(230).fill({ state: 'COMMENTED', body: 'A thought.' });

  test.each([
    ['the id alone', [approving]],
    ['the id as people type it', [{ body: `Looks right.\r\n\r\nI accept \`${ID.toUpperCase()}\`.\r\n` }]],
    ['an edit by the reviewer', [edited('maintainer')]],
    ['a later comment, and a later plain approval', [approving, { state: 'COMMENTED' }, {}]],
    ['an earlier request for changes', [{ state: 'CHANGES_REQUESTED' }, approving]],
    ['a request for changes that is still a draft', [approving, { state: 'PENDING', submittedAt: null }]],
    ["another person's request for changes", [approving, { author: user('other'), state: 'CHANGES_REQUESTED' }]],
    ['an approval after a dismissed one', [{ ...approving, state: 'DISMISSED' }, approving]],
    ['the third page', [...chatter, approving]],
  ])('counts with %s', async (_, reviews) => {
    github.reviews = reviews;
    expect(await readApproval({ ...pull, token: READ_TOKEN }, ID)).toEqual({ by: 'maintainer', ignored: [] });
  });

  test.each([
    ["pull request's author", [{ ...approving, author: user('author') }]],
    ['no write access', [{ ...approving, authorCanPushToRepository: false }]],
    ['not from a person', [{ ...approving, author: { __typename: 'Bot', login: 'assistant' } }]],
    ['not from a person', [{ ...approving, author: null }]],
    ['was dismissed', [{ ...approving, state: 'DISMISSED' }]],
    ['does not approve', [{ ...approving, state: 'COMMENTED' }]],
    ['does not approve', [{ ...approving, state: 'CHANGES_REQUESTED' }]],
    ['someone else edited', [edited('author')]],
    ['someone else edited', [edited(null)]],
    ['replaced it', [approving, ...chatter, { state: 'CHANGES_REQUESTED' }]],
    ['replaced it', [approving, { state: 'DISMISSED' }]],
    ['replaced it', [approving, { state: 'CHANGES_REQUESTED' }, {}]],
    ['replaced it', [{ state: 'CHANGES_REQUESTED', submittedAt: '2026-03-01T00:00:00Z' }, approving]],
    ['another list', [{ body: 'approval-fedcba9876543210' }]],
    ['another list', [{ body: `${ID}0` }]],
  ])('does not count, and says "%s" (%#)', async (reason, reviews) => {
    github.reviews = reviews;
    const approval = await readApproval(pull, ID);
    expect(approval.by).toBeUndefined();
    expect(approvalNote(ID, approval)).toMatch(new RegExp(`To approve.*${ID}[^]*does not count: .*${reason}`));
  });

  test.each([
    ['gives no id', { body: 'Looks right.' }],
    ['only quotes the id', { body: `> Approve with ${ID}\n\nThe styles look right.` }],
    ['is a draft', { ...approving, state: 'PENDING', submittedAt: null }],
  ])('is not given by a review that %s', async (_, review) => {
    github.reviews = [review];
    expect(await readApproval(pull, ID)).toEqual({ ignored: [] });
  });
});

describe('the comment', () => {
  const texts = () => github.comments.map(({ body }) => body.split('\n').at(-1));

  test('is one for each gate, on whatever page, and a copy by someone else is left alone', async () => {
    await keepComment(pull, 'web', 'first', true);
    const copies = Array.from({ length: 120 }, (_, id) => ({ ...github.comments[0], id, viewerDidAuthor: false }));
    github.comments.unshift(...copies);
    await keepComment(pull, 'admin', 'other', true);
    await keepComment(pull, 'web', 'second', true);
    expect(texts()).toEqual([...Array(120).fill('first'), 'second', 'other']);
  });

  test('is not started without news, but never keeps an old verdict', async () => {
    await keepComment(pull, 'web', 'no test', false);
    expect(texts()).toEqual([]);
    await keepComment(pull, 'web', 'PASS', true);
    await keepComment(pull, 'web', 'no report', false);
    expect(texts()).toEqual(['no report']);
  });

  test('is not overwritten by the run of an older commit', async () => {
    await keepComment(pull, 'web', 'new', true);
    await keepComment({ ...pull, head: 'b'.repeat(40) }, 'web', 'old', true);
    expect(texts()).toEqual(['new']);
  });
});

describe('repeating the job after a review', () => {
  const run = (id, fields) => ({
    id,
    workflow_id: 1,
    event: 'pull_request',
    head_sha: HEAD,
    status: 'completed',
    jobs: [{ id: id + 1, name: 'verify-fix' }],
    ...fields,
  });

  test('takes the job of that name in the newest run on this commit', async () => {
    const shards = Array.from({ length: 150 }, (_, index) => ({ id: 1000 + index, name: `grade (${index})` }));
    github.runs = [
      run(50, { head_sha: 'b'.repeat(40) }),
      run(40, { event: 'push' }),
      run(30, { workflow_id: 2, jobs: [{ id: 31, name: 'deploy' }] }),
      run(20, { jobs: [...shards, { id: 21, name: 'verify-fix' }] }),
      run(10),
    ];
    expect(await rerun(pull, 'verify-fix')).toBe(1);
    expect(github.reruns).toEqual([21]);
  });

  test('leaves a run that has not reached the job, and waits for one that has', async () => {
    github.runs = [run(10, { status: 'in_progress', jobs: [{ id: 11, name: 'grade (1)' }] })];
    expect(await rerun(pull, 'verify-fix')).toBe(0);
    github.runs[0].jobs.push({ id: 12, name: 'verify-fix' });
    await rerun(pull, 'verify-fix');
    expect(github.reruns).toEqual([12]);
  });
});
