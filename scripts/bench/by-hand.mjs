// The baseline: plain `playwright test`, as a user would run it.
import fs from 'node:fs';
import path from 'node:path';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { timed } from './measure.mjs';
import { SPEC } from './subject.mjs';

export function playwrightTest(dir, target, args, { env, expect } = {}) {
  const launchOptions = { executablePath: findBrowser(dir), args: ['--disable-background-networking'] };
  const use = `{ ...base.use, launchOptions: ${JSON.stringify(launchOptions)} }`;
  const config = path.join(dir, 'by-hand.config.ts');
  const own = fs.readdirSync(dir).find((name) => name.startsWith('playwright.config.'));
  if (!fs.existsSync(config))
    fs.writeFileSync(config, `import base from './${own}';\nexport default { ...base, use: ${use} };\n`);
  return timed(['node_modules/@playwright/test/cli.js', 'test', '-c', config, ...args], {
    cwd: dir,
    env: { ...process.env, ...env, ENVIRONMENT_URL: target },
    expect,
  });
}

/**
 * Gives the seconds for one `playwright test` process for each scene of a report, one after another. A red scene is
 * run as the original check, which waits out one assertion on this target, and any other as the patched check.
 */
export async function runScenes(report, { original, patched }, target) {
  let seconds = 0;
  for (const { observed, purpose } of report.scenes) {
    const red = observed === 'red' && purpose !== 'mutant';
    seconds += (await playwrightTest(red ? original : patched, target, [SPEC], { expect: [Number(red)] })).seconds;
  }
  return seconds;
}
