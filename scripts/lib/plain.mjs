// Runs a suite's specs with plain Playwright, and its API checks with plain-api.mjs. verify-fix takes no part.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { run } from './process.mjs';
import { copyProject, ROOT, scratchOf, withBuild } from './suite.mjs';

const chromium = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)))
  .find((file) => fs.existsSync(file));

/** The project's own configuration, with the browser's path, and `wait` where it sets no limit of its own. */
const configOf = (own, wait, executablePath) => `${own ? `import own from './${own}';` : 'const own = {};'}
export default {
  ...own,
  expect: { timeout: ${wait}, ...own.expect },
  use: { actionTimeout: ${wait}, ...own.use, launchOptions: ${JSON.stringify({ executablePath })} },
};
`;

function patchedCopy(suite, patch) {
  const cwd = copyProject(suite, fs.mkdtempSync(path.join(scratchOf(suite), 'plain-')));
  if (patch) execFileSync('git', ['apply', '--whitespace=nowarn', '-'], { cwd, input: patch });
  return cwd;
}

/**
 * Runs `spec` in a patched copy of the project, against a fresh instance of `build`. Returns `{ green, output, failing }`,
 * the last being the source line that failed. With `browser` false, a spec that needs one is red.
 */
export async function runPlain(suite, { patch, spec, build, env, wait, browser = true }) {
  const cwd = patchedCopy(suite, patch);
  const own = fs.readdirSync(cwd).find((name) => name.startsWith('playwright.config.'));
  fs.writeFileSync(
    path.join(cwd, 'plain.config.ts'),
    configOf(own, wait && Number(wait), browser ? chromium : path.join(cwd, 'no-browser')),
  );
  const args = ['node_modules/@playwright/test/cli.js', 'test', '-c', 'plain.config.ts', '--pass-with-no-tests', '-x'];
  const { code, stdout, stderr } = await withBuild(suite, build, (url) =>
    run([...args, spec], { cwd, env: { ...suite.env, ...env, ENVIRONMENT_URL: url } }),
  );
  fs.rmSync(cwd, { recursive: true, force: true });
  const output = stripVTControlCharacters(stdout + stderr);
  return { green: code === 0, output, failing: output.match(/^\s*> *\d+ \|\s*(.*)/m)?.[1] ?? '' };
}

const STAND_IN = 'http://target.invalid';
const loaded = new Map();

/** A patched copy, and its resources as Checkly's own CLI reads them. */
async function loadCheckly(suite, patch) {
  const cwd = patchedCopy(suite, patch);
  const env = { ...suite.env, ENVIRONMENT_URL: STAND_IN, CHECKLY_SKIP_NEW_VERSION_CHECK: '1', CHECKLY_NO_DOTENV: '1' };
  return { cwd, ...(await run(['node_modules/checkly/bin/run', 'debug', 'parse-project'], { cwd, env })) };
}

/** The same as `runPlain`, for the API check with the logical ID `spec`. */
export async function runPlainApi(suite, { patch, spec, build, env }) {
  if (!loaded.has(patch)) loaded.set(patch, loadCheckly(suite, patch));
  const { cwd, stdout: resources } = await loaded.get(patch);
  const { code, stderr } = await withBuild(suite, build, (url) => {
    const file = path.join(cwd, `${new URL(url).port}.json`);
    fs.writeFileSync(file, resources.replaceAll(STAND_IN, url));
    const variables = { ...suite.env, ...env, ENVIRONMENT_URL: url };
    return run([path.join(ROOT, 'scripts/lib/plain-api.mjs'), file, spec], { cwd, env: variables });
  });
  return { green: code === 0, output: stderr, failing: stderr.match(/^\w*Error.*?: (.*)/m)?.[1] ?? '' };
}

/** Calls `work` with each item, at most `jobs` at a time. */
export async function inParallel(items, jobs, work) {
  const waiting = items.values();
  const worker = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, worker));
}
