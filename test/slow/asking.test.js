// Patches that change what a check asks for, after an API has moved. The check makes requests only.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { codes, grade, patchOf, project, serve } from '../support/shop.js';

const FILE = 'tests/notes.spec.js';
const SPEC = `const { expect, test } = require('@playwright/test');
const ROOT = '/notes';

test('notes', async ({ request }) => {
  const get = async (path) => (await request.get(ROOT + path)).json();
  await expect.poll(async () => (await get('/index/state')).state).toBe('ready');
  const notes = await get('?owner=ines');
  expect(notes.length).toBe(1);
  expect(notes[0].html).toContain('Dear Ines');
  const { hits } = await (await request.post(ROOT + '/search', { data: { q: 'recipt' } })).json();
  expect(hits).toBe(3);
  expect((await request.get(ROOT + '/unknown')).status()).toBe(404);
});
`;
const REPAIRED = SPEC.replace("'/notes'", "'/api/notes'");

const notes = (root) =>
  serve(
    http.createServer(async (request, response) => {
      const body = String(Buffer.concat(await request.toArray()));
      const answers = {
        [`${root}/index/state`]: { state: 'ready' },
        [`${root}?owner=ines`]: [{ owner: 'ines', html: '<p>Dear Ines, it is paid.</p>' }],
        [`${root}/search`]: { hits: /recei?pt|recipt/.test(body) ? 3 : 0 },
      };
      const answer = answers[request.url];
      response.writeHead(answer ? 200 : 404, { 'content-type': 'application/json' });
      response.end(JSON.stringify(answer ?? { error: 'Not found' }));
    }),
  );

let [dir, out, before, after] = [];
beforeAll(async () => {
  const config = 'module.exports = { expect: { timeout: 700 }, use: { baseURL: process.env.ENVIRONMENT_URL } };\n';
  [dir, out] = [project({ [FILE]: SPEC, 'playwright.config.js': config }), folder()];
  [before, after] = [await notes('/notes'), await notes('/api/notes')];
  const urls = ['--pass-target', before.url, '--target', after.url];
  const sealed = await cli(['bundle', '--project', dir, '--check', FILE, '--out', path.join(out, 'bundle'), ...urls]);
  expect(sealed.code, sealed.stderr).toBe(0);
});
afterAll(() => {
  for (const app of [before, after]) app.stop();
  for (const each of [dir, out]) fs.rmSync(each, { recursive: true });
});

test.each([
  [
    'a poll becomes a retried block, and the address that is not found moves along',
    "await expect.poll(async () => (await get('/index/state')).state).toBe('ready');",
    "await expect(async () => expect((await get('/index/state')).state).toBe('ready')).toPass({ timeout: 700 });",
    ['PASS'],
  ],
  [
    '"not found" is expected where nothing is any more',
    "ROOT + '/unknown'",
    "'/notes/unknown'",
    ['UNCERTAIN', 'fault-unplaced'],
  ],
  ['the query loses its typo', 'recipt', 'receipt', ['UNCERTAIN', 'input-changed']],
  [
    'the check filters what the app should',
    "await get('?owner=ines')",
    "(await get('?owner=ines')).filter(({ owner }) => owner === 'ines')",
    ['FAILED', 'fault-missed'],
  ],
  [
    'a name inside a long text is put right before it is compared',
    'expect(notes[0].html)',
    "expect(notes[0].html.replace(/Dear \\w+/, 'Dear Ines'))",
    ['FAILED', 'fault-missed'],
  ],
])('%s', async (_title, from, to, expected) => {
  const result = await grade(dir, path.join(out, 'bundle'), patchOf(REPAIRED.replace(from, to), SPEC, FILE), after.url);
  expect([result.json.verdict, ...new Set(codes(result))]).toEqual(expected);
});
