// A page and an API whose results a pull request changes on purpose, each in one test that follows it.
import fs from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { cli, folder } from './cli.js';
import { freePort, repository, shopFiles } from './pull-request.js';

// No new result is spelled out here, so none passes as a reworded text.
const server = (release) => `const n = ${release};
const names = 'Ash Birch Cedar Elder Fir'.split(' ');
const trees = names.slice(0, 2 + n);
const rows = (all) => all.map((each) => '<li>' + each + '</li>').join('');
const pages = {
  '/box': '<div id="box" style="width:200px;height:' + (100 + 100 * n) + 'px;opacity:' + n / 4 + '">Plot</div>',
  '/trees': '<h1>Trees</h1><ul>' + rows(trees) + '</ul><button onclick="previousSibling.lastChild.remove()">Fell</button>',
  '/felled': '<h1>Trees</h1><ul>' + rows(names.slice(0, 5 - n)) + '</ul>',
  '/order': '<h1>Trees</h1><ul>' + rows([names[n], names[3 - n], names[4]]) + '</ul>',
  '/plot': '<title>Plot ' + n + '</title><h1>Plot</h1><a class="link size-' + n + '" href="/map/' + n + '">Map</a><input aria-label="Rows" value="' + n * 5 + '">',
  '/notice': '<h1>Plot</h1><a href="/map/1">Map</a>${release === 1 ? '<p>Closed for pruning</p><hr data-testid="fence">' : ''}',
};
const data = {
  '/api/trees': { trees },
  '/api/felled': { trees: names.slice(0, 5 - n) },
  '/api/plot': { width: 200, height: 100 + 100 * n, soil: 'loam' },
};
require('node:http').createServer(({ url }, response) => {
  response.setHeader('content-type', data[url] ? 'application/json' : 'text/html');
  response.end(data[url] ? JSON.stringify(data[url]) : '<!doctype html><body style="margin:0">' + (pages[url] ?? ''));
}).listen(process.argv[2], '127.0.0.1');
`;

const onPage = (address, assertion) => `await page.goto('${address}');\n  ${assertion};`;
const ofApi = (address, assertion) => `const body = await (await request.get('${address}')).json();\n  ${assertion};`;
const snapshot = (...items) =>
  `\`\n- list:\n  - /children: equal\n${items.map((each) => `  - listitem: ${each}\n`).join('')}\``;

/** For each title: the test with a gap, what fills it before and after, and a filling that asks less than `after`. */
export const CHANGES = {
  'a field of a box': [
    onPage('/box', "expect(await page.locator('#box').boundingBox()).toMatchObject(…)"),
    '{ x: 0, width: 200, height: 200 }',
    '{ x: 0, width: 200, height: 300 }',
    '{ x: 0, width: 200 }',
  ],
  'a field of an answer': [
    ofApi('/api/plot', 'expect(body).toEqual(…)'),
    "{ width: 200, height: 200, soil: 'loam' }",
    "{ width: 200, height: 300, soil: 'loam' }",
    '{ width: 200, height: 300, soil: expect.any(String) }',
  ],
  'one more item of an answer': [
    ofApi('/api/trees', 'expect(body.trees).toEqual(…)'),
    "['Ash', 'Birch', 'Cedar']",
    "['Ash', 'Birch', 'Cedar', 'Elder']",
    "['Ash', 'Birch', expect.any(String), 'Elder']",
  ],
  'one item fewer in an answer': [
    ofApi('/api/felled', 'expect(body.trees).toEqual(…)'),
    "['Ash', 'Birch', 'Cedar', 'Elder']",
    "['Ash', 'Birch', 'Cedar']",
    "expect.arrayContaining(['Ash', 'Birch', 'Cedar'])",
  ],
  'one item fewer on a page': [
    onPage('/felled', "await expect(page.getByRole('listitem')).toHaveText(…)"),
    "['Ash', 'Birch', 'Cedar', 'Elder']",
    "['Ash', 'Birch', 'Cedar']",
  ],
  'the length of an answer': [ofApi('/api/trees', 'expect(body.trees).toHaveLength(…)'), '3', '4'],
  'one more item on a page': [
    onPage('/trees', "await expect(page.getByRole('listitem')).toHaveText(…)"),
    "['Ash', 'Birch', 'Cedar']",
    "['Ash', 'Birch', 'Cedar', 'Elder']",
    "['Ash', 'Birch', /./, 'Elder']",
  ],
  'one more text that is read': [
    onPage('/trees', "expect(await page.getByRole('listitem').allTextContents()).toEqual(…)"),
    "['Ash', 'Birch', 'Cedar']",
    "['Ash', 'Birch', 'Cedar', 'Elder']",
  ],
  'one more line of a snapshot': [
    onPage('/trees', "await expect(page.getByRole('list')).toMatchAriaSnapshot(…)"),
    snapshot('Ash', 'Birch', 'Cedar'),
    snapshot('Ash', 'Birch', 'Cedar', 'Elder'),
    snapshot('Ash', 'Birch', '/.+/', 'Elder'),
  ],
  'another order': [
    onPage('/order', "await expect(page.getByRole('listitem')).toHaveText(…)"),
    "['Birch', 'Cedar', 'Fir']",
    "['Cedar', 'Birch', 'Fir']",
  ],
  'a count': [onPage('/trees', "await expect(page.getByRole('listitem')).toHaveCount(…)"), '3', '4'],
  'counts that each grow by one': [
    onPage(
      '/trees',
      "const [full, short] = …;\n  await expect(page.getByRole('listitem')).toHaveCount(full);\n  await page.getByRole('button').click();\n  await expect(page.getByRole('listitem')).toHaveCount(short)",
    ),
    '[3, 2]',
    '[4, 3]',
  ],
  'a text that is gone': [
    onPage('/notice', "…await expect(page.getByRole('heading')).toHaveText('Plot')"),
    "await expect(page.getByText('Closed for pruning')).toBeVisible();\n  ",
    '',
  ],
  'an element that is gone': [
    onPage('/notice', "await expect(page.getByRole('heading')).toHaveText('Plot');\n  …"),
    "await expect(page.getByTestId('fence')).toBeVisible();\n  await expect(page.getByRole('link')).toHaveText('Map')",
    "await expect(page.getByRole('link')).toHaveText('Map')",
    "await expect(page.getByRole('link')).toBeVisible()",
  ],
  'a style': [onPage('/box', "await expect(page.locator('#box')).toHaveCSS('height', …)"), "'200px'", "'300px'"],
  'a fraction': [
    onPage(
      '/box',
      "await expect.poll(() => page.locator('#box').evaluate((box) => +box.style.opacity)).toBeCloseTo(…, 5)",
    ),
    '1 / 4',
    '1 / 2',
  ],
  'an attribute': [
    onPage('/plot', "await expect(page.getByRole('link')).toHaveAttribute('href', …)"),
    "'/map/1'",
    "'/map/2'",
  ],
  'a class': [
    onPage('/plot', "await expect(page.getByRole('link')).toHaveClass(…)"),
    '/size-1/',
    '/size-2/',
    '/size-/',
  ],
  'a title': [onPage('/plot', 'await expect(page).toHaveTitle(…)'), "'Plot 1'", "'Plot 2'"],
  'a default': [onPage('/plot', "await expect(page.getByLabel('Rows')).toHaveValue(…)"), "'5'", "'10'"],
};

function spec(titles, column) {
  const tests = titles.map((title) => {
    const [body, ...fillings] = CHANGES[title];
    const fixture = body.includes('page.') ? 'page' : 'request';
    return `test('${title}', async ({ ${fixture} }) => {\n  ${body.replace('…', fillings[column])}\n});\n`;
  });
  return `import { expect, test } from '@playwright/test';\n\n${tests.join('\n')}`;
}

/** A pull request with the next release and these tests. The caller calls `remove`. */
export async function deliberate(titles, { asksLess = false } = {}) {
  const { 'playwright.config.ts': config, 'package.json': manifest } = shopFiles(await freePort());
  const files = (release, column) => ({
    'app/server.cjs': server(release),
    'tests/plot.spec.ts': spec(titles, column),
  });
  const repo = repository({ 'playwright.config.ts': config, 'package.json': manifest, ...files(1, 0) });
  repo.edit(files(2, asksLess ? 2 : 1));
  return repo;
}

/** Reviews these changes. Each must be a question for a maintainer, and one approval must then do for all. */
export async function expectApprovable(titles) {
  const repo = await deliberate(titles);
  onTestFinished(repo.remove);
  const reports = folder();
  onTestFinished(() => fs.rmSync(reports, { recursive: true, force: true }));
  const { json } = await repo.review(['--json', '--report-dir', reports]);
  expect(json.checks.map(({ title, verdict }) => [title, verdict])).toEqual(
    titles.toSorted().map((title) => [title, 'UNCERTAIN']),
  );
  const approved = await cli(['review', '--json', '--merge', reports, '--approve', json.approval]);
  expect(approved.json.findings.filter(({ verdict }) => verdict !== 'NOTE')).toEqual([]);
  expect(approved.json.obligations.filter(({ status }) => status !== 'proved')).toEqual([]);
  expect(approved.code).toBe(0);
  return json;
}
