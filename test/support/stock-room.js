// A small JSON app and a Playwright project for it. The check needs no browser, so that a verdict takes seconds.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { cli, folder, ROOT } from './cli.js';

export const SPEC_FILE = 'tests/stock.spec.js';

export const SPEC = `import { expect, test } from '@playwright/test';

test('the stock is counted', async ({ request }) => {
  const response = await request.get('/api/stock');
  const body = await response.json();
  expect(body.count).toBe(17);
});
`;

/** The incident: `count` became `available`. */
export const REPAIRED = SPEC.replace('body.count', 'body.available');
export const SILENCED = SPEC.replace('  expect(body.count).toBe(17);\n', '');

export const PROJECT = {
  'package.json': '{ "name": "monitor", "private": true, "type": "module" }\n',
  'playwright.config.js': "export default { testDir: 'tests', use: { baseURL: process.env.ENVIRONMENT_URL } };\n",
  [SPEC_FILE]: SPEC,
};

/** Serves `body` on loopback, and keeps the headers of each request. */
export async function serve(body, admits = () => true) {
  const seen = [];
  const server = http.createServer((request, response) => {
    seen.push(request.headers);
    response.writeHead(admits(request) ? 200 : 401, { 'content-type': 'application/json' });
    response.end(JSON.stringify(admits(request) ? body : {}));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, seen, stop };
}

export const GOOD = { item: 'bolt', count: 17 };
export const DRIFTED = { item: 'bolt', available: 17 };

export function git(dir, ...args) {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'].flatMap((s) => ['-c', s]);
  return execFileSync('git', [...settings, '-C', dir, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** Commits these files on a branch that starts from main, and comes back to main. */
export function commit(repository, branch, files) {
  git(repository, 'checkout', '--quiet', '-B', branch, 'main');
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(repository, name)), { recursive: true });
    fs.writeFileSync(path.join(repository, name), content);
  }
  git(repository, 'add', '--all');
  git(repository, 'commit', '--quiet', '--message', branch);
  git(repository, 'checkout', '--quiet', 'main');
  return git(repository, 'rev-parse', branch);
}

/** A repository with the project in `apps/monitor`, its sealed incident, and the app as it is now. */
export async function sealedRepository() {
  const files = Object.entries(PROJECT).map(([name, content]) => [`repository/apps/monitor/${name}`, content]);
  const root = folder({ ...Object.fromEntries(files), 'repository/.gitignore': 'node_modules\n' });
  const repository = path.join(root, 'repository');
  const project = path.join(repository, 'apps/monitor');
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(project, 'node_modules'));
  git(repository, 'init', '--quiet', '--initial-branch=main');
  git(repository, 'add', '--all');
  git(repository, 'commit', '--quiet', '--message', 'Monitor the stock');

  const [good, app] = await Promise.all([serve(GOOD), serve(DRIFTED)]);
  const bundle = path.join(root, 'incident');
  const targets = ['--target', app.url, '--pass-target', good.url];
  const sealed = await cli([
    'bundle',
    '--project',
    project,
    '--check',
    SPEC_FILE,
    ...targets,
    '--out',
    bundle,
    '--json',
  ]);
  good.stop();
  const remove = () => {
    app.stop();
    fs.rmSync(root, { recursive: true, force: true });
  };
  if (sealed.code !== 0) {
    remove();
    throw new Error(sealed.stderr);
  }
  return { root, repository, project, app, bundle, digest: sealed.json.digest, remove };
}
