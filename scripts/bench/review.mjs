// The rows for `review`, on a pnpm workspace whose `webServer` is a production build.
import fs from 'node:fs';
import path from 'node:path';
import { findBrowser } from '../../dist/runners/playwright/browser.js';
import { BROKEN, buildStorefront } from '../../test/support/storefront.js';
import { cli, timed } from './measure.mjs';

let built;

async function storefront() {
  built ??= buildStorefront().then((store) => {
    process.once('exit', () => store.remove());
    return store;
  });
  const store = await built;
  const env = { ...process.env, ...store.env, VERIFY_FIX_BROWSER: findBrowser(store.project) };
  const seconds = async (command) => (await command).seconds;
  return {
    store,
    review: (...args) => seconds(cli(['review', '--base', 'main', '--project', store.project, ...args], { env })),
    playwright: (...args) =>
      seconds(timed(['node_modules/@playwright/test/cli.js', 'test', ...args], { cwd: store.project, env })),
  };
}

export const reviewParts = (repetitions) => ({
  async 'review-untouched'() {
    const { store, review, playwright } = await storefront();
    store.changeAppOnly();
    // The first listing fills Playwright's cache of compiled files.
    await playwright('--list');
    const value = (await review()) / (await playwright('--list'));
    return [{ name: '`review` of a change that reaches no test / `playwright test --list`', value, target: 1 }];
  },

  async 'review-repair'() {
    const { store, review, playwright } = await storefront();
    store.rename();
    const graded = await review('--repetitions', String(repetitions));
    const titles = BROKEN.map(({ title }) => title.replace(/[^\w ]/g, '\\$&')).join('|');
    // Each of these two commands starts the app once.
    const repeated = await playwright('--grep', titles, '--repeat-each', String(repetitions), '--workers', '1');
    const empty = path.join(store.project, 'tests/empty.spec.ts');
    fs.writeFileSync(empty, "import { test } from '@playwright/test';\ntest('nothing', () => {});\n");
    const start = await playwright('empty.spec', '--no-deps').finally(() => fs.rmSync(empty));
    const name = `\`review\` of a five-test repair / two app starts and ${repetitions} plain repetitions`;
    return [{ name, value: graded / (repeated + start), target: 1.5 }];
  },
});
