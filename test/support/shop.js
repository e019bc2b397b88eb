// A JSON shop with accounts, and a Playwright check for it that needs no browser.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createPatch } from 'diff';
import { cli, folder, ROOT } from './cli.js';

export const SPEC_FILE = 'tests/cart.spec.js';
export const ASSERTION = '  expect(cart.total).toBe(4200);\n';
export const SPEC = `const { expect, test } = require('@playwright/test');

test('the cart adds up', async ({ request }) => {
  const account = { email: process.env.SHOP_EMAIL, password: process.env.SHOP_PASSWORD };
  const { token } = await (await request.post('/session', { data: account })).json();
  const read = async () => (await request.get('/cart', { headers: { authorization: token } })).json();
  const cart = await read();
${ASSERTION}});
`;
export const ENV = { SHOP_EMAIL: 'watcher@shop.test', SHOP_PASSWORD: 'kettle-7731-lid' };
export const ENV_FLAGS = Object.entries(ENV).flatMap(([name, value]) => ['--env', `${name}=${value}`]);

export function shopApp(total, more = {}) {
  return (request, response) => {
    const body = request.url === '/cart' ? { total, currency: 'EUR', ...more } : { token: 'tok-5f1c9a77d2e04b63' };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  };
}

export async function serve(server, scheme = 'http') {
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { url: `${scheme}://localhost:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}

export const shop = (total) => serve(http.createServer(shopApp(total)));

/** A project folder that borrows this checkout's dependencies. */
export function project(files) {
  const config = 'module.exports = { timeout: 4000, use: { baseURL: process.env.ENVIRONMENT_URL } };\n';
  const dir = folder({ 'package.json': '{}\n', 'playwright.config.js': config, ...files });
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(dir, 'node_modules'));
  return dir;
}

export const patchOf = (after, before = SPEC, file = SPEC_FILE) =>
  after === before ? '' : createPatch(file, before, after);

/** Grades a patch with the built CLI. */
export const grade = (dir, bundle, patch, target, flags = [], options = {}) =>
  cli(
    [
      'verify',
      '--project',
      dir,
      '--bundle',
      bundle,
      '--patch',
      '-',
      '--target',
      target,
      '--repetitions',
      '3',
      '--json',
      ...ENV_FLAGS,
      ...flags,
    ],
    { input: patch, ...options },
  );

export const codes = ({ json }) =>
  json.findings.filter(({ verdict }) => verdict === json.verdict).map(({ code }) => code);
