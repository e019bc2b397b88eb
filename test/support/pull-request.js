// A small repository with an app, its request-only tests and a `webServer`, and pull requests against it.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { cli, folder } from './cli.js';

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export function isListening(port) {
  return new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.once('connect', () => resolve(Boolean(socket.destroy()))).once('error', () => resolve(false));
  });
}

export const shopFiles = (port) => ({
  '.gitignore': 'node_modules\n.env\n',
  'package.json': '{ "name": "shop", "private": true, "scripts": { "test": "playwright test" } }\n',
  'app/routes.cjs': `module.exports = {
  '/cart': () => ({ total: 42, currency: 'EUR' }),
  '/order': () => ({ status: 'Order placed' }),
  '/stock': () => ({ teapots: 7 }),
};
`,
  'app/server.cjs': `const routes = require('./routes.cjs');
require('node:http').createServer((request, response) => {
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(routes[request.url]?.() ?? {}));
}).listen(process.argv[2], '127.0.0.1');
`,
  'playwright.config.ts': `import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: './tests',
  retries: 0,
  use: { baseURL: 'http://127.0.0.1:${port}' },
  webServer: { command: 'node app/server.cjs ${port}', url: 'http://127.0.0.1:${port}', reuseExistingServer: true },
});
`,
  'tests/api.ts': `export const read = async (request, route) => (await request.get(route)).json();
export const totalOf = (cart) => cart.total;
`,
  'tests/shop.spec.ts': `import { expect, test } from '@playwright/test';
import { read, totalOf } from './api';

test('the cart has a total', async ({ request }) => {
  const cart = await read(request, '/cart');
  expect(totalOf(cart)).toBe(42);
  expect(cart.currency).toBe('EUR');
});

test('an order is placed', async ({ request }) => {
  const order = await read(request, '/order');
  expect(order.status).toBe('Order placed');
});
`,
  'tests/stock.spec.ts': `import { expect, test } from '@playwright/test';

test('teapots are in stock', async ({ request }) => {
  const stock = await (await request.get('/stock')).json();
  expect(stock.teapots).toBe(7);
});
`,
});

/** A git repository whose `main` holds these files, checked out on a branch. The caller calls `remove`. */
export function repository(files) {
  const dir = folder(files);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.test', ...args], {
      cwd: dir,
      encoding: 'utf8',
    });
  const commit = () => {
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', 'A change');
  };
  git('init', '-q', '-b', 'main');
  commit();
  git('checkout', '-q', '-b', 'change');
  return {
    ...{ dir, git, commit },
    /** Each edit is a file's new text, null to delete it, or pairs of a text and its replacement. */
    edit(edits) {
      for (const [name, edit] of Object.entries(edits)) {
        const file = path.join(dir, name);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        if (edit === null) fs.rmSync(file);
        else fs.writeFileSync(file, typeof edit === 'string' ? edit : replaced(fs.readFileSync(file, 'utf8'), edit));
      }
    },
    review: (args = [], options = {}) =>
      cli(['review', '--base', 'main', '--repetitions', '2', ...args], { cwd: dir, ...options }),
    remove: () => fs.rmSync(dir, { recursive: true, force: true }),
  };
}

export function replaced(text, [from, to, ...rest]) {
  if (from === undefined) return text;
  if (!text.includes(from)) throw new Error(`The file does not hold ${from}`);
  return replaced(
    text.replaceAll(from, () => to),
    rest,
  );
}
