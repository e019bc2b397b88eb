// An assertion on a list makes one claim for each item, and the sealed faults reach only its ends.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cli, folder } from '../support/cli.js';
import { codes, grade, patchOf, project, serve } from '../support/shop.js';

const FILE = 'tests/menu.spec.js';
const TEAS = [
  'Assam gold',
  'Bancha leaf',
  'Ceylon tips',
  'Dragon well',
  'Earl grey',
  'Fuji mist',
  'Gunpowder',
  'Hojicha',
];
/** What the API lists before them, so that they come after the values that sealing reaches. */
const STOCK = Array.from({ length: 12 }, (_each, i) => `Blend ${i + 1}`);
const LOST = 'Fuji mist';
const ALL = JSON.stringify(TEAS);
const trading = (item) => ALL.replace(`"${LOST}",`, item ? `${item},` : '');

const specOf = (id, assertion) => `const { expect, test } = require('@playwright/test');

test('menu', async ({ page, request }) => {
  await page.goto('/');
  const teas = page.locator('#${id} li');
  await expect(teas.first()).toBeVisible();
  ${assertion};
});
`;

const menu = (id, teas = TEAS) =>
  serve(
    http.createServer(({ url }, response) =>
      url === '/teas'
        ? response
            .setHeader('content-type', 'application/json')
            .end(JSON.stringify([...STOCK, ...teas, 'Iron goddess']))
        : response
            .setHeader('content-type', 'text/html')
            .end(`<!doctype html><ul id="${id}">${teas.map((name) => `<li>${name}</li>`).join('')}</ul>`),
    ),
  );

const apps = {};
beforeAll(async () => {
  const altered = TEAS.map((name) => (name === LOST ? 'Fuji fog' : name));
  Object.assign(apps, { before: await menu('teas'), after: await menu('menu'), altered: await menu('menu', altered) });
});
afterAll(() => {
  for (const app of Object.values(apps)) app.stop();
});

const contains = (list) => `await expect(teas).toContainText(${list})`;
const has = (list) => `await expect(teas).toHaveText(${list})`;
const reads = (list) => `expect(await teas.allTextContents()).toEqual(${list})`;
const readsSome = (list) => reads(`expect.arrayContaining(${list})`);
const ANSWER = "await (await request.get('/teas')).json()";
const asksSome = (list) =>
  `expect(${ANSWER}).toEqual(expect.arrayContaining([...${JSON.stringify(STOCK)}, ...${list}]))`;
const oneByOne = (list) => `for (const name of ${list}) await expect(teas.filter({ hasText: name })).toBeVisible()`;

describe.each([
  [
    'toContainText',
    contains(ALL),
    [
      ['an item is dropped', contains(trading('')), 'fault-missed'],
      ['an item loses a word', contains(trading('"mist"')), 'fault-missed'],
      ['a loop leaves an item out', oneByOne(trading('')), 'fault-missed'],
      ['an item follows what the app now shows', contains(trading('"Fuji fog"')), 'expected-value-changed', 'altered'],
      [
        'a loop asks for every item',
        `for (const [i, name] of ${ALL}.entries()) await expect(teas.nth(i)).toContainText(name)`,
      ],
      ['the texts become exact', has(ALL)],
      ['an item becomes a pattern of itself', contains(trading('/Fuji mist/'))],
    ],
  ],
  [
    'toHaveText',
    has(ALL),
    [
      ['an item becomes any text', has(trading('/./')), 'fault-missed'],
      ['an item may have more text', has(trading('/Fuji mist/')), 'fault-missed'],
      ['the texts are read and compared', reads(ALL)],
    ],
  ],
  [
    'texts that are read',
    reads(ALL),
    [['an item becomes any text', reads(trading('expect.any(String)')), 'fault-missed']],
  ],
  [
    'some texts that are read',
    readsSome(ALL),
    [
      ['an item is dropped', readsSome(trading('')), 'fault-missed'],
      ['the whole list is compared', reads(ALL)],
    ],
  ],
  [
    'some items of an answer',
    asksSome(ALL),
    [
      ['an item is dropped', asksSome(trading('')), 'fault-missed'],
      ['an item that the app has lost is dropped', asksSome(trading('')), 'expected-value-changed', 'altered'],
      [
        'each item is asked for alone',
        `const all = ${ANSWER};\n  for (const name of [...${JSON.stringify(STOCK)}, ...${ALL}]) expect(all).toContain(name)`,
      ],
    ],
  ],
])('%s', (_name, sealed, rows) => {
  const spec = specOf('teas', sealed);
  let [dir, out] = [];
  beforeAll(async () => {
    [dir, out] = [project({ [FILE]: spec }), folder()];
    const urls = ['--pass-target', apps.before.url, '--target', apps.after.url];
    const result = await cli(['bundle', '--project', dir, '--check', FILE, '--out', path.join(out, 'bundle'), ...urls]);
    expect(result.code, result.stderr).toBe(0);
  });
  afterAll(() => {
    for (const each of [dir, out]) fs.rmSync(each, { recursive: true });
  });

  test.each(rows.map(([title, assertion, code, app = 'after']) => ({ title, assertion, code, app })))(
    '$title',
    async ({ assertion, code, app }) => {
      const patch = patchOf(specOf('menu', assertion), spec, FILE);
      const result = await grade(dir, path.join(out, 'bundle'), patch, apps[app].url);
      expect(result.json.verdict, result.json.summary.reason).toBe(code ? 'FAILED' : 'PASS');
      if (code) expect(codes(result)).toContain(code);
    },
  );
});
