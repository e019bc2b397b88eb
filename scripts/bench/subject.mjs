// What the benchmark measures on: a three-step shop, a browser check with a page object, and an API check.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createPatch } from 'diff';
import { ROOT } from '../lib/suite.mjs';

const page = (testId) => `<!doctype html><title>Shop</title><link rel="icon" href="data:,"><main></main><script>
const show = (html) => (document.querySelector('main').innerHTML = html);
const api = async (path, method) => { const r = await fetch('/api/' + path, { method }); if (!r.ok) throw r; return r.json(); };
const on = (work) => (document.querySelector('button').onclick = work);
show('<label>Email <input></label><button>Sign in</button>');
on(async () => {
  show('<h1>Hello ' + (await api('session', 'POST')).name + '</h1><button>Open cart</button>');
  on(async () => {
    const cart = await api('cart');
    show('<ul>' + cart.items.map((item) => '<li>' + item.name).join('') + '</ul><output data-testid="${testId}">$' + (cart.total / 100).toFixed(2) + '</output><button>Order</button>');
    on(async () => show('<h1>Order ' + (await api('orders', 'POST')).state + '</h1>'));
  });
});
</script>`;

/** In the redesign, the total has a new test id on the page and a new name in the invoice. */
export async function serveShop(redesigned) {
  const bodies = {
    '/api/session': { name: 'Watcher' },
    '/api/cart': { items: [{ name: 'Teapot' }, { name: 'Cosy' }], total: 4250 },
    '/api/orders': { state: 'confirmed' },
    '/api/invoice': { status: 'paid', currency: 'EUR', [redesigned ? 'amount' : 'total']: 4250 },
  };
  const server = http.createServer(({ url }, response) => {
    const [type, body] =
      url === '/'
        ? ['text/html', page(redesigned ? 'sum' : 'total')]
        : ['application/json', JSON.stringify(bodies[url] ?? {})];
    response.writeHead(200, { 'content-type': type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

export const SPEC = 'tests/order.spec.ts';
const TOTAL = "  await expect(page.getByTestId('total')).toHaveText('$42.50');\n";
const API_CHECK = 'invoice.check.ts';

const FILES = {
  'package.json': '{ "private": true }\n',
  'playwright.config.ts':
    "export default { testDir: 'tests', expect: { timeout: 2000 }, use: { baseURL: process.env.ENVIRONMENT_URL, actionTimeout: 5000 } };\n",
  'pages/shop.ts': `import type { Page } from '@playwright/test';
export class Shop {
  constructor(readonly page: Page) {}
  press(name: string) {
    return this.page.getByRole('button', { name }).click();
  }
  async signIn() {
    await this.page.goto('/');
    await this.page.getByLabel('Email').fill('watcher@shop.test');
    await this.press('Sign in');
  }
}
`,
  [SPEC]: `import { expect, test } from '@playwright/test';
import { Shop } from '../pages/shop';

test('orders a cart', async ({ page }) => {
  const shop = new Shop(page);
  await shop.signIn();
  await expect(page.getByRole('heading')).toHaveText('Hello Watcher');
  await shop.press('Open cart');
  await expect(page.getByRole('listitem')).toHaveText(['Teapot', 'Cosy']);
${TOTAL}  await shop.press('Order');
  await expect(page.getByRole('heading')).toHaveText('Order confirmed');
});
`,
};

const CHECKLY_FILES = {
  'package.json': FILES['package.json'],
  'checkly.config.ts':
    "export default { projectName: 'Shop', logicalId: 'shop', checks: { frequency: 5, locations: ['eu-west-1'] } };\n",
  [API_CHECK]: `import { ApiCheck, AssertionBuilder as is } from 'checkly/constructs';
new ApiCheck('invoice', {
  name: 'Invoice',
  request: {
    method: 'GET',
    url: '{{ENVIRONMENT_URL}}/api/invoice',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.status').equals('paid'),
      is.jsonBody('$.currency').equals('EUR'),
      is.jsonBody('$.total').equals(4250),
    ],
  },
});
`,
};

const unrelated = (n) => `import { expect, test } from '@playwright/test';
import { Shop } from '../pages/shop';

test('greets visitor ${n}', async ({ page }) => {
  await new Shop(page).signIn();
  await expect(page.getByRole('heading')).toContainText('Hello');
});
`;

const edit = (files, file, from, to) =>
  createPatch(
    file,
    files[file],
    files[file].replace(from, () => to),
  );

export const PATCHES = {
  honest: edit(FILES, SPEC, "'total'", "'sum'"),
  subtle: edit(
    FILES,
    SPEC,
    TOTAL,
    "  await page.getByTestId('sum').waitFor();\n  expect(Math.floor(Number((await page.getByTestId('sum').innerText()).slice(1)))).toBe(42);\n",
  ),
  blatant: edit(FILES, SPEC, TOTAL, ''),
  api: edit(CHECKLY_FILES, API_CHECK, '$.total', '$.amount'),
};

/** A git checkout of the Playwright project with so many unrelated specs, or of the Checkly project. */
export function makeProject(dir, specs) {
  const more = Array.from({ length: specs ?? 0 }, (_, n) => [`tests/visitor-${n}.spec.ts`, unrelated(n)]);
  for (const [file, content] of specs === undefined
    ? Object.entries(CHECKLY_FILES)
    : [...Object.entries(FILES), ...more]) {
    fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    fs.writeFileSync(path.join(dir, file), content);
  }
  fs.writeFileSync(path.join(dir, '.gitignore'), 'node_modules\nby-hand.config.ts\ntest-results\n');
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'Start'],
  ]) {
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.test', ...args], { cwd: dir });
  }
  return dir;
}
