#!/usr/bin/env node
// Checks a suite's labels with plain Playwright. verify-fix takes no part.
//   node scripts/lib/prove.mjs SUITE [--only REGEX] [--originals]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { exitOnSignals, run } from './process.mjs';
import { copyProject, loadSuite, patchOf, scratchOf, selectCases, withBuild } from './suite.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, originals: { type: 'boolean' } },
});
exitOnSignals();
const suite = await loadSuite(positionals[0]);
const browser = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(path.delimiter).map((dir) => path.join(dir, name)))
  .find((file) => fs.existsSync(file));

/** A patched copy of the project, with a configuration that adds only the browser's path. */
function prepare(patch) {
  const dir = copyProject(suite, fs.mkdtempSync(path.join(scratchOf(suite), 'case-')));
  if (patch) execFileSync('git', ['apply', '-'], { cwd: dir, input: patch });
  const own = fs.readdirSync(dir).find((name) => name.startsWith('playwright.config.'));
  const launchOptions = JSON.stringify({ executablePath: browser });
  fs.writeFileSync(
    path.join(dir, 'prove.config.ts'),
    `import own from './${own}';\nexport default { ...own, use: { ...own.use, launchOptions: ${launchOptions} } };\n`,
  );
  return dir;
}

/** A claim is a build, and optionally another spec than the incident's. */
async function check(name, dir, incident, { green = [], red = [], env, spec: ownSpec = incident.spec }) {
  for (const claim of [...green, ...red]) {
    const [build, spec = ownSpec] = claim.split(' ');
    const args = [
      'node_modules/@playwright/test/cli.js',
      'test',
      '-c',
      'prove.config.ts',
      '--pass-with-no-tests',
      spec,
    ];
    const { code, stdout, stderr } = await withBuild(suite, build, (url) =>
      run(args, { cwd: dir, env: { ...suite.env, ...env, ENVIRONMENT_URL: url } }),
    );
    const holds = (code === 0) === green.includes(claim);
    console.log(`${holds ? 'ok   ' : 'WRONG'} ${name} is ${code === 0 ? 'green' : 'red'} on ${claim}`);
    if (holds) continue;
    console.log(`${stdout}${stderr}`.slice(0, 1500));
    process.exitCode = 1;
  }
}

for (const incident of selectCases(suite, values.only)) {
  if (values.originals && incident.spec) {
    const red = [...(incident.concurrent ? [] : [incident.during]), ...(incident.catches ?? [])];
    await check(`${incident.name} (original)`, prepare(''), incident, { green: [incident.before], red });
  }
  for (const testCase of values.originals ? [] : incident.cases) {
    const dir = prepare(patchOf(suite, incident, testCase));
    // A case that makes no claim of its own says that it is green on its target.
    const claims = testCase.green || testCase.red ? {} : { green: [testCase.target ?? incident.during] };
    if (incident.spec) await check(`${incident.name}/${testCase.name}`, dir, incident, { ...testCase, ...claims });
  }
}
