import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../../model/bundle-layout.js';
import type { Check } from '../../model/check.js';
import type { Execution } from '../../model/run.js';
import type { Site } from '../../project/workspace/site.js';
import { cacheFolder } from '../../support/cache.js';
import { InputError } from '../../support/errors.js';
import { firstLine } from '../../support/text.js';
import { VERSION } from '../../support/version.js';
import { playwrightFolders } from '../harness/packages.cjs';
import { PlaywrightExecutor } from './executor.js';
import { playwrightVersion, selfTestFailed, TESTED_VERSIONS } from './support.js';

/** Not named as a spec is, so that a listing of the project's tests does not find it. */
const FILE = 'verify-fix-self-test/page.cjs';
const PAGE_SCRIPT = '(delivered) => { window.selfTest = 1; delivered(); }';
const specFor = (name: string) => `const { expect, test } = require(${JSON.stringify(name)});
test('self-test', async ({ page }) => {
  await page.goto('data:text/html,<p>self-test');
  await expect(page.locator('p')).toHaveText('self-test');
  expect(await page.evaluate(() => window.selfTest)).toBe(1);
});
`;

const CHECK: Check = {
  ...{ id: FILE, name: FILE, file: FILE, entries: [FILE], locations: [], env: {}, requirements: [] },
  kind: 'playwright',
  plan: { type: 'playwright', config: null, files: [FILE], settings: { testMatch: `**/${FILE}`, timeout: 60_000 } },
};

function problemIn({ outcome, failure, assertions, steps, elementFaultDelivered }: Execution): string | undefined {
  if (outcome !== 'green') return `a simple test of a page ended with "${firstLine(failure?.message)}"`;
  if (assertions.length === 0) return 'assertions are not seen';
  if (steps.length === 0) return 'calls to Playwright are not seen';
  return elementFaultDelivered ? undefined : 'a page does not report a fault';
}

/** Runs one small test of a page as any check is run, with none of the project's code. It throws where a hook is silent. */
export async function selfTest(site: Site): Promise<void> {
  const spec = path.join(site.dir, FILE);
  fs.mkdirSync(path.dirname(spec), { recursive: true });
  fs.writeFileSync(spec, specFor(path.join(playwrightFolders(site.dir).runner, 'test.js')));
  const executor = new PlaywrightExecutor(site, false);
  try {
    const socket = path.join(site.scratch, 'no-proxy');
    const problem = problemIn(
      await executor.run(CHECK, { socket, pageScript: PAGE_SCRIPT, onActivity() {}, onInsecure() {} }),
    );
    if (problem) throw selfTestFailed(site.dir, problem);
  } finally {
    executor.close();
    fs.rmSync(path.dirname(spec), { recursive: true, force: true });
  }
}

/** The empty file that says that this release has passed on this machine. */
const passFile = (version: string): string =>
  path.join(cacheFolder('self-test'), sha256(`${VERSION} ${process.version} ${version}`));

/**
 * Every load of a project tries the hooks that need no browser. A release that we have not tested also gets the whole
 * self-test, once on each machine.
 */
export async function selfTestOnce(site: Site): Promise<void> {
  const version = playwrightVersion(site.dir);
  const file = passFile(version);
  if (TESTED_VERSIONS.includes(version) || fs.existsSync(file)) return;
  try {
    await selfTest(site);
  } catch (error) {
    // A check that opens no page needs no browser, and any other will say that there is none.
    if (error instanceof InputError && error.message.startsWith('No browser')) return;
    throw error;
  }
  // Where the cache cannot be written, the next command tests again.
  await fs.promises
    .mkdir(path.dirname(file), { recursive: true })
    .then(() => fs.promises.writeFile(file, ''))
    .catch(() => {});
}
