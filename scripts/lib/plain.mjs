// Runs a suite's specs with plain Playwright. verify-fix takes no part.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { run } from './process.mjs';
import { copyProject, scratchOf, withBuild } from './suite.mjs';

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

/**
 * Runs `spec` in a patched copy of the project, against a fresh instance of `build`. Returns `{ green, output, failing }`,
 * the last being the source line that failed. With `browser` false, a spec that needs one is red.
 */
export async function runPlain(suite, { patch, spec, build, env, wait, browser = true }) {
  const cwd = copyProject(suite, fs.mkdtempSync(path.join(scratchOf(suite), 'plain-')));
  if (patch) execFileSync('git', ['apply', '--whitespace=nowarn', '-'], { cwd, input: patch });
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

/** Calls `work` with each item, at most `jobs` at a time. */
export async function inParallel(items, jobs, work) {
  const waiting = items.values();
  const worker = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, worker));
}
