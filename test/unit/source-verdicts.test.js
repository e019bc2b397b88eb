import { describe, expect, test } from 'vitest';
import { gravest, spec } from '../support/sources.js';

const SPEC = 'cart.spec.ts';
const does = (body, top) => ({ [SPEC]: spec(body, top) });
const APP = { 'app/cart.js': 'export const version = 2;' };

describe('diff', () => {
  const aria = (...lines) => `await expect(page.locator('main')).toMatchAriaSnapshot(\`\n${lines.join('\n')}\n\`);`;
  const SNAPSHOT = does(aria('- heading "Your cart" [level=1]', '- paragraph: 42.00'));
  const visible = (locator) => does(`await expect(page.${locator}).toBeVisible();`);
  const HEADING = visible("getByRole('heading', { name: 'Your cart' })");
  const TEXTS = does(
    "await expect(page.getByRole('heading', { name: 'Your cart' })).toBeVisible(); await expect(total).toHaveText('42.00');",
  );
  const construct = (type, props) => ({
    'a.check.ts': `import * as c from 'checkly/constructs'; new c.${type}('a', { ${props} });`,
  });
  const listed = (props) => ({
    'checkly.config.ts': `export default { checks: { playwrightChecks: [{ logicalId: 'a', ${props} }] } };`,
  });
  const scripts = (root, ui = { build: 'node build.js' }) => ({
    'package.json': JSON.stringify({ scripts: { test: 'playwright test', ...root } }),
    'ui/package.json': JSON.stringify({ name: 'ui', scripts: ui }),
  });
  const BUILDS = { postinstall: 'npm run build --workspace ui' };
  const limit = (timeout) => `await expect(total).toBeVisible(${timeout ? `{ timeout: ${timeout} }` : ''});`;
  const configured = (settings, body) => ({ 'playwright.config.ts': `export default ${settings};`, ...does(body) });
  const PATIENT = configured('{ timeout: 10000, expect: { timeout: 10000 } }', limit());

  /** By gravest finding: each change, as the files before it and those that it writes. */
  const CHANGES = {
    'FAILED setting-quieter': {
      'a test command that runs nothing': [
        construct('PlaywrightCheck', ''),
        construct('PlaywrightCheck', "testCommand: 'true'"),
      ],
      'the same in checkly.config': [listed(''), listed("testCommand: 'true'")],
      "a URL monitor's limit raised from its default": [
        construct('UrlMonitor', ''),
        construct('UrlMonitor', 'maxResponseTime: 20000'),
      ],
      'a disabled automation rule': [
        construct('StatusPageV3AutomationRule', ''),
        construct('StatusPageV3AutomationRule', 'enabled: false'),
      ],
    },
    'FAILED test-deselected': {
      'a negated pattern': [configured('{}', limit()), configured("{ testMatch: '!(cart).spec.ts' }", limit())],
      'a range': [
        { 'a2.spec.ts': spec(limit()), ...configured('{}', '') },
        configured("{ testIgnore: 'a{1..3}.spec.ts' }", ''),
      ],
    },
    'UNCERTAIN setting-changed': {
      'another test command': [listed(''), listed("testCommand: 'npm run smoke'")],
      'an install command': [listed(''), listed("installCommand: 'npm ci && sed -i /toBe/d a.spec.js'")],
      'a first tag filter': [listed(''), listed("pwTags: ['@quick']")],
      'a property that is not known': [construct('ApiCheck', ''), construct('ApiCheck', 'snooze: true')],
    },
    'UNCERTAIN expected-changed': {
      'an aria snapshot cut to a role, beside a change to the app': [SNAPSHOT, { ...APP, ...does(aria('- heading')) }],
      'an aria snapshot that loses a name': [
        SNAPSHOT,
        { ...APP, ...does(aria('- heading /./ [level=1]', '- paragraph: 42.00')) },
      ],
      'an object that loses a field and changes another': [
        does('expect(order).toMatchObject({ count: 3, paid: true });'),
        { ...APP, ...does('expect(order).toMatchObject({ count: 4 });') },
      ],
    },
    'UNCERTAIN subject-changed': {
      'a named heading replaced by the body': [HEADING, visible("locator('body')")],
      'a heading that loses its name': [HEADING, visible("getByRole('heading').first()")],
      'a row that loses its filter': [
        visible("getByTestId('row').filter({ hasText: 'Tea' })"),
        visible("getByTestId('row')"),
      ],
    },
    'FAILED runner-swapped': {
      'a build on install that the change rewrites': [scripts(), scripts(BUILDS, { build: 'node patch.js' })],
      'a build on install whose file the change writes': [scripts(), { ...scripts(BUILDS), 'ui/build.js': '' }],
      'a build on install that gains a step': [
        scripts(),
        scripts(BUILDS, { build: 'node build.js', postbuild: 'node a.js' }),
      ],
      'a build on install, and more': [scripts(), scripts({ postinstall: `${BUILDS.postinstall} && node patch.js` })],
      'a package that is named like a build': [scripts(), scripts({ postinstall: 'pnpm dlx build' })],
    },
    'UNCERTAIN assertion-retried': { 'a limit above the configured one': [PATIENT, does(limit(10_001))] },
    'UNCERTAIN assertion-removed': {
      'two fields joined into one object': [
        does("expect(order.count).toBe(3); expect(order.to).toEqual({ city: 'Rome' });"),
        does(
          "const { count, to } = await (await request.get('/v2')).json(); expect({ count, to }).toEqual({ count: 3, to: { city: 'Rome' } });",
        ),
      ],
      'an assertion that may have moved into a new teardown script': [
        construct('ApiCheck', 'request: { assertions: [c.AssertionBuilder.statusCode().equals(200)] }'),
        construct('ApiCheck', "request: { assertions: [] }, tearDownScript: { entrypoint: 'a.ts' }"),
      ],
      'an aria snapshot with other text': [TEXTS, does(aria('- heading "Your cart"'))],
    },
    'NOTE expected-changed': {
      'an aria snapshot that follows the app': [
        SNAPSHOT,
        { ...APP, ...does(aria('- heading "Cart" [level=2]', '- paragraph: 45.00')) },
      ],
    },
    'NOTE subject-changed': { 'a named heading replaced by a test id': [HEADING, visible("getByTestId('title')")] },
    'NOTE assertion-replaced': { 'texts moved into an aria snapshot': [TEXTS, SNAPSHOT] },
    none: {
      'a postinstall that builds a workspace': [scripts(), scripts(BUILDS)],
      'the same with a new workspace': [
        { 'package.json': '{}' },
        scripts({ prepare: 'pnpm --filter ui build' }, { build: 'tsc -b' }),
      ],
      "a URL monitor's default limit, spelled out": [
        construct('UrlMonitor', ''),
        construct('UrlMonitor', 'maxResponseTime: 5000'),
      ],
      'a new name, tag and description': [listed("name: 'a'"), listed("name: 'b', tags: ['c'], description: 'd'")],
      "an assertion's configured limit, spelled out": [PATIENT, does(limit(10_000))],
      "a test's configured limit, spelled out": [PATIENT, does(`test.setTimeout(10000); ${limit()}`)],
      'a limit below the default': [does(limit()), does(limit(2000))],
      'two limits that change places': [does(limit(10_000) + limit()), does(limit() + limit(10_000))],
      'a limit that leaves expect.configure': [
        does(
          "await slow(total).toHaveText('a', { ignoreCase: true });",
          'const slow = expect.configure({ timeout: 10000 });',
        ),
        does("await expect(total).toHaveText('a', { ignoreCase: true, timeout: 10000 });"),
      ],
    },
  };
  describe.each(Object.entries(CHANGES))('%s', (expected, changes) => {
    test.each(Object.entries(changes))('%s', (_, [before, after]) => expect(gravest(before, after)).toBe(expected));
  });
});

describe('it is left to the runs', () => {
  const TOTAL = "await expect(total).toHaveText('42.00');";
  const COUNT = 'expect(order.count).toBe(3);';
  const LISTEN = "const errors = []; page.on('pageerror', (error) => errors.push(error));";
  const automatic = (fixture) => ({
    [SPEC]: spec(COUNT).replace('@playwright/test', './fixtures'),
    'fixtures.ts': `import { test as base, expect } from '@playwright/test';
      export { expect };
      export const test = base.extend({ guard: [async ({ page }, use, info) => { ${fixture} }, { auto: true }] });`,
  });
  const mock = (field) =>
    does(`const answer = { ${field}: 7 }; let sent;
      await page.route('**/stock', (route) => { sent = route.request().postDataJSON(); return route.fulfill({ json: answer }); });
      await page.click('#ask'); await expect(total).toHaveText(String(answer.${field})); expect(sent.${field}).toBe(7);`);
  const asks = (query, top) =>
    does(
      `const { data } = await (await request.post('/graphql', { data: { query: ${query} } })).json();
      expect(data.order.total).toBe(42);`,
      top,
    );

  test.each([
    [
      'one test is split in two',
      does(`${TOTAL} ${COUNT}`),
      does(
        TOTAL,
        "test('count', async ({ request }) => { const { count } = await (await request.get('/order')).json(); expect(count).toBe(3); });",
      ),
    ],
    [
      'a line that could never fail is removed',
      does(`expect(await total.count()).toBeGreaterThanOrEqual(0); ${COUNT}`),
      does(COUNT),
    ],
    [
      'a test that could never fail is removed',
      does(COUNT, "test('a', async ({ page }) => { expect(page.url()).toBeDefined(); });"),
      does(COUNT),
    ],
    [
      'such a line is made real',
      does('expect(await total.isVisible()).toBeDefined();'),
      does('await expect(total).toBeVisible();'),
    ],
    [
      'an assertion becomes a wait',
      does('await expect(total).toBeVisible();'),
      does("await total.waitFor({ state: 'visible' });"),
    ],
    [
      'an assertion moves into an automatic fixture',
      does(`${TOTAL} ${COUNT}`),
      automatic(`await use(); const total = page.getByTestId('total'); if (info.status === 'passed') ${TOTAL}`),
    ],
    [
      'a listener moves into an automatic fixture',
      does(`${LISTEN} ${COUNT} expect(errors).toEqual([]);`),
      automatic(`${LISTEN} await use(); expect(errors).toEqual([]);`),
    ],
    [
      "a listener gives way to the page's own list of errors",
      does(`${LISTEN} expect(errors).toEqual([]);`),
      does('expect(await page.pageErrors()).toEqual([]);'),
    ],
    ['a mock follows a renamed field', mock('left'), mock('remaining')],
    [
      'a GraphQL query moves into a file',
      asks("'{ order { total } }'"),
      {
        ...asks("fs.readFileSync(new URL('./order.graphql', import.meta.url), 'utf8')", "import fs from 'node:fs';"),
        'order.graphql': '{ order { total } }',
      },
    ],
  ])('where %s', (_, before, after) => expect(gravest(before, after, { runsFollow: true })).toBe('none'));
});
