// The workflows that `init` writes, and the action's steps in them, over real reviews and a stand-in for GitHub.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { chooseIsolation } from '../../dist/project/workspace/isolation.js';
import { runAction, runSteps, runs } from '../support/action.js';
import { cli, folder, ROOT } from '../support/cli.js';
import { READ_TOKEN, startGitHub, user, WRITE_TOKEN } from '../support/github-stand-in.js';
import { freePort } from '../support/pull-request.js';
import { commit, git } from '../support/stock-room.js';

const SOURCE = 'acme/verify-fix@v1';

/** Whatever runs with a token in its variables stops at once, so no test can be green with one. */
const NO_TOKEN = "if (JSON.stringify(process.env).includes('gh' + 's_')) throw new Error('A token reached me.');";

const server = (port, body) => `import http from 'node:http';
${NO_TOKEN}
http.createServer((_, response) => {
  response.writeHead(200, { 'content-type': 'application/json' }).end('${JSON.stringify(body)}');
}).listen(${port}, '127.0.0.1');
`;

const spec = (title, assertion) => `import { expect, test } from '@playwright/test';
${NO_TOKEN}
test('${title}', async ({ request }) => {
  const body = await (await request.get('/api/stock')).json();
  ${assertion};
});
`;

let root;
let origin;
let commits;
let github;
let workflows;

beforeAll(async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const config = { use: { baseURL: url }, webServer: { command: 'node server.js', url } };
  root = folder({
    'origin/.gitignore': 'node_modules\n',
    'origin/web/package.json': '{ "name": "shop", "private": true, "type": "module" }\n',
    'origin/web/playwright.config.js': `export default ${JSON.stringify(config)};\n`,
    'origin/web/server.js': server(port, { item: 'bolt', count: 17 }),
    'origin/web/tests/count.spec.js': spec('counts the stock', 'expect(body.count).toBe(17)'),
    'origin/web/tests/item.spec.js': spec('names the item', "expect(body.item).toBe('bolt')"),
  });
  origin = path.join(root, 'origin');
  git(origin, 'init', '--quiet', '--initial-branch=main');
  const { json } = await cli(['init', '--action', SOURCE, '--shards', '2', '--json'], { cwd: origin });
  workflows = json.files.map((file) => parse(fs.readFileSync(file, 'utf8')));
  git(origin, 'add', '--all');
  git(origin, 'commit', '--quiet', '--message', 'Sell bolts');
  commits = { base: git(origin, 'rev-parse', 'main') };

  // The head follows a renamed field honestly, and deletes a test, which takes an approval.
  git(origin, 'checkout', '--quiet', '-b', 'change');
  git(origin, 'rm', '--quiet', 'web/tests/item.spec.js');
  git(origin, 'commit', '--quiet', '--message', 'Delete a test');
  commits.deleted = git(origin, 'rev-parse', 'HEAD');
  fs.writeFileSync(path.join(origin, 'web/server.js'), server(port, { item: 'bolt', available: 17 }));
  fs.writeFileSync(
    path.join(origin, 'web/tests/count.spec.js'),
    spec('counts the stock', 'expect(body.available).toBe(17)'),
  );
  git(origin, 'commit', '--quiet', '--all', '--message', 'Rename the count');
  commits.head = git(origin, 'rev-parse', 'HEAD');
  git(origin, 'checkout', '--quiet', 'main');
  commits.weakened = commit(origin, 'weakened', {
    'web/tests/count.spec.js': spec('counts the stock', 'expect(body.count).toBeGreaterThan(0)'),
  });
  github = await startGitHub(commits.head);
});
beforeEach(() => Object.assign(github, { reviews: [], comments: [], reruns: [], outage: false }));
afterAll(() => {
  github?.stop();
  fs.rmSync(root, { recursive: true, force: true });
});

function newMachine() {
  const [cwd, temp] = ['work ', 'temp '].map((name) => fs.mkdtempSync(path.join(root, name)));
  // Many workflows give every step the token in this variable.
  return { cwd, temp, env: { ...github.variables(temp), GITHUB_TOKEN: WRITE_TOKEN } };
}

function checkOut(cwd) {
  git(cwd, 'clone', '--quiet', '--branch=change', origin, '.');
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(cwd, 'web/node_modules'));
}

/** Runs a job on a new machine, but for its installs. `inputs` are laid over those that it gives our action. */
async function runJob(job, { token = WRITE_TOKEN, event = {}, shard, inputs } = {}) {
  const machine = newMachine();
  const artifacts = path.join(root, 'artifacts');
  const pull = { base: { sha: commits.base }, head: { sha: commits.head, repo: { full_name: 'acme/shop' } } };
  const context = {
    github: { token, repository: 'acme/shop', event: { pull_request: pull, ...event } },
    matrix: { shard },
    strategy: { 'job-total': job.strategy?.matrix.shard.length },
  };
  const actions = {
    'actions/checkout': () => checkOut(machine.cwd),
    'actions/setup-node': () => {},
    'actions/upload-artifact': (given) => fs.cpSync(given.path, path.join(artifacts, given.name), { recursive: true }),
    'actions/download-artifact'(given) {
      for (const name of fs.readdirSync(artifacts).filter((each) => each.startsWith(given.pattern.replace('*', '')))) {
        fs.cpSync(path.join(artifacts, name), path.join(given.path, name), { recursive: true });
      }
    },
    'acme/verify-fix': (given) => runAction({ ...machine, github: context.github, inputs: { ...given, ...inputs } }),
  };
  if (!runs(job, context, false)) return { skipped: true };
  const steps = job.steps.filter((step) => !step.name?.startsWith('Install'));
  const result = await runSteps(steps, context, machine, (name, given) => actions[name.split('@')[0]](given));
  return { ...result, ...result.steps.gate?.outputs };
}

const readReport = (job) => JSON.parse(fs.readFileSync(path.join(job['report-dir'], 'report.json'), 'utf8'));
const QUICK = { repetitions: '2', isolation: chooseIsolation() };

describe('the workflow for review', () => {
  const verdictJob = (options) => runJob(workflows[0].jobs['verify-fix'], options);
  const enforced = (options) => verdictJob({ ...options, inputs: { 'requirements-mode': 'enforce' } });
  let shards;
  let id;

  beforeAll(async () => {
    shards = [];
    for (const shard of workflows[0].jobs.grade.strategy.matrix.shard) {
      shards.push(await runJob(workflows[0].jobs.grade, { shard, inputs: QUICK }));
      expect(shards.at(-1).code, shards.at(-1).log).toBe(0);
    }
    expect(github.requests).toBe(0);
    const merged = await verdictJob({ token: '' });
    expect(merged.code, merged.log).toBe(0);
    id = readReport(merged).approval;
  });

  test("merges the shards into one report, one summary and one comment, and on day one doesn't block", async () => {
    expect(shards.map((shard) => [readReport(shard).checks.length, shard.summary, shard.commands])).toEqual([
      [1, '', []],
      [1, '', []],
    ]);
    const job = await verdictJob();
    expect(job, job.log).toMatchObject({ code: 0, verdict: 'UNCERTAIN' });
    // The app and the test that passes would both have thrown at the sight of a token.
    expect(Object.fromEntries(readReport(job).checks.map(({ title, verdict }) => [title, verdict]))).toEqual({
      'counts the stock': 'PASS',
      'names the item': 'UNCERTAIN',
    });
    expect(job.commands[0]).toMatch(/^::warning file=web\/tests\/item\.spec\.js,/);
    expect(job.summary).toMatch(new RegExp(`To approve.*${id}`));
    expect(github.comments).toMatchObject([{ body: expect.stringContaining(job.summary) }]);
  });

  test('blocks until a maintainer approves the id, and again once that is dismissed', async () => {
    github.reviews = [{ author: user('author'), body: id }, { body: 'approval-0000000000000000' }];
    expect(await enforced()).toMatchObject({ code: 2, verdict: 'UNCERTAIN' });
    expect(github.comments[0].body).toContain('the id of another list');

    github.reviews.push({ body: `That page is gone. ${id}` });
    const approved = await enforced();
    expect(approved, approved.log).toMatchObject({ code: 0, verdict: 'PASS' });
    expect(readReport(approved)).toMatchObject({ verdict: 'PASS', mode: 'enforce', approved: true });
    expect(github.comments).toMatchObject([{ body: expect.stringMatching(/PASS[\s\S]*`maintainer` approved/) }]);

    github.reviews[2].state = 'DISMISSED';
    expect(await enforced()).toMatchObject({ code: 2, verdict: 'UNCERTAIN' });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('it was dismissed') }]);
  });

  test("with a fork's token, reads the approval and says nothing of the comment", async () => {
    github.reviews = [{ body: id }];
    const job = await enforced({ token: READ_TOKEN });
    expect(job).toMatchObject({ code: 0, verdict: 'PASS', summary: expect.stringContaining('PASS') });
    expect(job.log).not.toMatch(/comment|GitHub|::(warning|error)/);
    expect(github.comments).toEqual([]);
  });

  test('approves nothing while GitHub is down, nor from a variable', async () => {
    Object.assign(github, { reviews: [{ body: id }], outage: true });
    const machine = newMachine();
    const inputs = { command: 'merge', 'shard-reports': path.join(root, 'artifacts') };
    fs.rmSync(path.join(root, 'artifacts/verify-fix-report'), { recursive: true, force: true });
    const env = { ...machine.env, VF_APPROVE: id };
    const job = await runAction({ ...machine, env, inputs, github: { token: WRITE_TOKEN } });
    expect(job).toMatchObject({ code: 2, outputs: { verdict: 'UNCERTAIN' } });
    expect(job.log).toMatch(/^::warning .*no approval counts.*502/m);
  });

  test('fails even in shadow mode where a shard is missing, and takes back the old verdict', async () => {
    await verdictJob();
    const job = await verdictJob({ inputs: { 'shard-reports': shards[0]['report-dir'] } });
    expect(job).toMatchObject({ code: 3, verdict: '' });
    expect(github.comments).toMatchObject([{ body: expect.stringContaining('no report') }]);
    expect(runs(workflows[0].jobs['verify-fix'], {}, true)).toBe(true);
  });

  test('is repeated by a review that can change the approval', async () => {
    const jobs = Object.keys(workflows[0].jobs).map((name, index) => ({ id: 100 + index, name }));
    github.runs = [{ id: 41, event: 'pull_request', head_sha: commits.head, status: 'completed', jobs }];
    const reviewed = (state, token) => runJob(workflows[1].jobs.rerun, { event: { review: { state } }, token });
    expect(await reviewed('commented')).toEqual({ skipped: true });
    expect(await reviewed('approved', READ_TOKEN)).toMatchObject({ code: 3, log: expect.stringContaining('by hand') });
    expect(await reviewed('dismissed')).toMatchObject({ code: 0 });
    expect(github.reruns).toEqual([101]);
  });
});

describe('one step that does it all', () => {
  function review(inputs) {
    const machine = newMachine();
    checkOut(machine.cwd);
    const usual = { ...QUICK, command: 'review', 'candidate-project': 'web' };
    return runAction({ ...machine, github: { token: WRITE_TOKEN }, inputs: { ...usual, ...inputs } });
  }

  test('blocks a weakened test, and writes no comment where none is wanted', async () => {
    const job = await review({ 'candidate-revision': commits.weakened, comment: 'false' });
    expect(job, job.log).toMatchObject({ code: 1, outputs: { verdict: 'FAILED' } });
    expect(job.commands[0]).toMatch(/^::error file=web\/tests\/count\.spec\.js,/);
    expect(github.comments).toEqual([]);
  });

  test('blocks a deleted test until that is approved', async () => {
    const inputs = { 'candidate-revision': commits.deleted };
    const open = await review(inputs);
    expect(open, open.log).toMatchObject({ code: 2, outputs: { verdict: 'UNCERTAIN' } });
    github.reviews = [{ body: readReport(open.outputs).approval }];
    expect(await review(inputs)).toMatchObject({ code: 0, outputs: { verdict: 'PASS' } });
  });
});
