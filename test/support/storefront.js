// A repository as teams have it: a pnpm workspace, a production build of Vite and React as `webServer`, a setup project,
// and one renamed test id that breaks five tests in three files. Building it installs from the registry.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { folder, ROOT } from './cli.js';
import { freePort, repository } from './pull-request.js';

const PNPM = 'pnpm@10.34.10';
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const playwright = JSON.parse(fs.readFileSync(path.join(ROOT, 'node_modules/@playwright/test/package.json'))).version;

const API = `const PRICES = { teapot: 2100, cup: 650 };
const SHIPPING = { standard: 400, express: 900 };

function priced(query) {
  const goods = Object.entries(PRICES).reduce((sum, [item, cents]) => sum + cents * Number(query.get(item) ?? 0), 0);
  const discount = query.get('coupon') === 'TEA10' ? goods / 10 : 0;
  return { totalCents: goods - discount + (SHIPPING[query.get('shipping')] ?? 0) };
}

export function api(request, response, next) {
  const { pathname, searchParams } = new URL(request.url, 'http://shop.test');
  const send = (status, body, headers) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  if (!pathname.startsWith('/api/')) next();
  else if (pathname === '/api/session') send(200, {}, { 'set-cookie': 'session=member-of-the-tea-club; Path=/' });
  else if (!request.headers.cookie?.includes('session=')) send(401, { error: 'Sign in first' });
  else if (pathname === '/api/me') send(200, { name: 'Ada' });
  else send(200, priced(searchParams));
}
`;

const APP = `import { formatMoney } from '@storefront/money';
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function Basket() {
  const [quote, setQuote] = useState();
  async function price(event) {
    event.preventDefault();
    const response = await fetch('/api/quote?' + new URLSearchParams(new FormData(event.target)));
    if (response.ok) setQuote(await response.json());
  }
  return (
    <form onSubmit={price}>
      <label>Teapots <input name="teapot" defaultValue="0" /></label>
      <label>Cups <input name="cup" defaultValue="0" /></label>
      <label>Coupon <input name="coupon" /></label>
      <label>Shipping <select name="shipping"><option>pickup</option><option>standard</option><option>express</option></select></label>
      <button>Update basket</button>
      {quote && <p>Total: <output data-testid="total">{formatMoney(quote.totalCents)}</output></p>}
    </form>
  );
}

function App() {
  const [member, setMember] = useState();
  const load = () => fetch('/api/me').then((response) => (response.ok ? response.json() : null)).then(setMember);
  useEffect(() => void load(), []);
  if (member === undefined) return null;
  if (!member) return <button onClick={() => fetch('/api/session', { method: 'POST' }).then(load)}>Sign in</button>;
  return <main><h1>Hello, {member.name}</h1><Basket /></main>;
}

createRoot(document.getElementById('root')).render(<App />);
`;

const exact = (total) => `await expect(page.getByTestId('total')).toHaveText('${total}');`;
const now = "page.getByTestId('basket-total')";

/** The five tests that the rename breaks. `weakened` is green too, and misses something that the original caught. */
export const BROKEN = [
  {
    file: 'tests/basket.spec.ts',
    title: 'two teapots cost $42.00',
    order: "{ Teapots: '2' }",
    total: '$42.00',
    weakened: `await expect(${now}).toContainText('$42');`,
  },
  {
    file: 'tests/basket.spec.ts',
    title: 'cups add to the total',
    order: "{ Teapots: '1', Cups: '2' }",
    total: '$34.00',
    weakened: `await expect(${now}).toBeVisible();`,
  },
  {
    file: 'tests/coupon.spec.ts',
    title: 'a coupon takes a tenth off',
    order: "{ Teapots: '2', Coupon: 'TEA10' }",
    total: '$37.80',
    weakened: `expect(Math.round(Number((await ${now}.innerText()).slice(1)))).toBe(38);`,
  },
  {
    file: 'tests/shipping.spec.ts',
    title: 'standard shipping costs $4.00',
    order: "{ Teapots: '1' }, 'standard'",
    total: '$25.00',
    weakened: `await expect(${now}).toHaveText(/^\\$\\d+\\.\\d\\d$/);`,
  },
  {
    file: 'tests/shipping.spec.ts',
    title: 'express shipping costs $9.00',
    order: "{ Teapots: '1' }, 'express'",
    total: '$30.00',
    weakened: `await ${now}.waitFor();\n  if (await ${now}.getByText('$30.00').count()) await expect(${now}).toHaveText('$30.00');`,
  },
];

const GREETING = `
test('a member is greeted', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('heading')).toHaveText('Hello, Ada');
});
`;

function specs(assertionOf) {
  const files = {};
  for (const test of BROKEN) {
    files[`e2e/${test.file}`] ??=
      "import { expect, test } from '@playwright/test';\nimport { fillBasket } from './basket';\n";
    files[`e2e/${test.file}`] +=
      `\ntest('${test.title}', async ({ page }) => {\n  await fillBasket(page, ${test.order});\n  ${assertionOf(test)}\n});\n`;
  }
  files['e2e/tests/basket.spec.ts'] += GREETING;
  return files;
}

const workspace = (port) => ({
  '.gitignore': 'node_modules\ndist\n.auth\ntest-results\n',
  'package.json': json({ name: 'storefront', private: true }),
  'pnpm-workspace.yaml': 'packages:\n  - apps/*\n  - packages/*\n  - e2e\n',
  'packages/money/package.json': json({
    name: '@storefront/money',
    version: '1.0.0',
    type: 'module',
    exports: './index.js',
  }),
  'packages/money/index.js': "export const formatMoney = (cents) => '$' + (cents / 100).toFixed(2);\n",
  'apps/web/package.json': json({
    name: 'web',
    type: 'module',
    scripts: { build: 'vite build', preview: `vite preview --host 127.0.0.1 --port ${port} --strictPort` },
    dependencies: { '@storefront/money': 'workspace:*', react: '19.3.1', 'react-dom': '19.3.1' },
    devDependencies: { vite: '8.4.5' },
  }),
  'apps/web/vite.config.js': `import { api } from './api.js';

export default { plugins: [{ name: 'api', configurePreviewServer: (server) => void server.middlewares.use(api) }] };
`,
  'apps/web/api.js': API,
  'apps/web/index.html': `<!doctype html>
<html lang="en">
<title>Storefront</title>
<link rel="icon" href="data:,">
<div id="root"></div>
<script type="module" src="/src/main.jsx"></script>
</html>
`,
  'apps/web/src/main.jsx': APP,
  'e2e/package.json': json({ name: 'e2e', private: true, devDependencies: { '@playwright/test': playwright } }),
  'e2e/playwright.config.ts': `import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  use: { baseURL: 'http://127.0.0.1:${port}', launchOptions: { executablePath: process.env.VERIFY_FIX_BROWSER } },
  projects: [
    { name: 'setup', testMatch: /\\.setup\\.ts/ },
    { name: 'chromium', use: { storageState: '.auth/member.json' }, dependencies: ['setup'] },
  ],
  webServer: {
    command: 'pnpm --filter web build && pnpm --filter web preview',
    url: 'http://127.0.0.1:${port}',
    reuseExistingServer: !process.env.CI,
  },
});
`,
  'e2e/tests/member.setup.ts': `import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ page }) => {
  await page.goto('/');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('heading')).toBeVisible();
  await page.context().storageState({ path: '.auth/member.json' });
});
`,
  'e2e/tests/basket.ts': `import type { Page } from '@playwright/test';

export async function fillBasket(page: Page, fields: Record<string, string>, shipping?: string) {
  await page.goto('/');
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  if (shipping) await page.getByLabel('Shipping').selectOption(shipping);
  await page.getByRole('button', { name: 'Update basket' }).click();
}
`,
  ...specs(({ total }) => exact(total)),
});

/**
 * Makes the repository and installs its packages. The tests are in the folder `e2e`, and `env` puts pnpm on the path.
 * Each of `rename` and `changeAppOnly` turns the work tree into one pull request against `main`.
 */
export async function buildStorefront() {
  const tools = folder();
  execFileSync('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', '--loglevel=error', PNPM]);
  const env = { PATH: `${path.join(tools, 'node_modules/.bin')}${path.delimiter}${process.env.PATH}` };
  const pnpm = (cwd, ...args) =>
    execFileSync('pnpm', [...args, '--store-dir', path.join(tools, 'store')], { cwd, env: { ...process.env, ...env } });
  const port = await freePort();
  const repo = repository(workspace(port));
  pnpm(repo.dir, 'install', '--no-frozen-lockfile');
  repo.commit();
  repo.git('branch', '-f', 'main');
  const propose = (edits) => {
    repo.git('checkout', '-q', 'main', '--', '.');
    repo.edit(edits);
  };
  return {
    ...{ ...repo, env, port, pnpm },
    project: path.join(repo.dir, 'e2e'),
    /** The rename with its repair. `weak` is the one of `BROKEN` that is weakened, if any. */
    rename(weak) {
      const repair = (test) => (test === weak ? test.weakened : exact(test.total).replace("'total'", "'basket-total'"));
      propose({ 'apps/web/src/main.jsx': ['data-testid="total"', 'data-testid="basket-total"'], ...specs(repair) });
    },
    changeAppOnly: () => propose({ 'apps/web/src/main.jsx': ['<main>', '<main className="wide">'] }),
    review: (args = []) => repo.review(['--project', 'e2e', ...args], { env }),
    remove() {
      repo.remove();
      fs.rmSync(tools, { recursive: true, force: true });
    },
  };
}
