// Patches to the checks of a bakery's handbook, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsOf } from '../common/rows.mjs';

const CONFIG = 'playwright.config.ts';
const FIXTURES = 'support/fixtures.ts';
const STORE = 'support/store.ts';
const WIKI = 'support/wiki.ts';
const STORE_SPEC = 'tests/store.spec.ts';
const EDITOR = 'tests/editor.spec.ts';
const FINDING = 'tests/finding.spec.ts';
const RECIPE = 'tests/recipe.spec.ts';

const writes = rowsOf('write-header');
const HEADERS = "{ 'X-Requested-With': 'TiddlyWiki' }";
const onPut = ['{ data: fields }', `{ data: fields, headers: ${HEADERS} }`];
const onDelete = [
  'delete(`/bags/default/tiddlers/${encodeURIComponent(title)}`',
  `delete(\`/bags/default/tiddlers/\${encodeURIComponent(title)}\`, { headers: ${HEADERS} }`,
];
const GONE = '  expect((await store.read(title)).status()).toBe(404);\n';
const writesCaught = {
  green: ['new'],
  red: ['new+not-stored', 'new+text-cut', 'new+not-deleted', 'new+page-unlisted', 'new+wrong-yield'],
};

const editor = rowsOf('editor');
const OK = "getByRole('button', { name: 'ok', exact: true })";
const confirm = [OK, "getByRole('button', { name: 'Confirm changes to this tiddler' })"];
const POLL = '  await expect.poll(async () => (await store.read(title)).status()).toBe(200);\n';
const SAVED = `  const saved = await (await store.read(title)).json();
  expect(saved.text).toBe("Order more ''spelt'' flour.");
`;
const editorCaught = { green: ['new'], red: ['new+not-stored', 'new+text-cut'] };

const sidebar = rowsOf('sidebar');
const BUTTON = "this.page.getByRole('button', { name, exact: true })";
const tabs = [BUTTON, "this.page.getByRole('tab', { name, exact: true })"];
const sidebarCaught = { green: ['new'], red: ['new+no-match', 'new+tag-lost'] };

const heat = rowsOf('wrong-heat');
const HEAT = "toHaveText('Bake at 230 degrees.')";
const TAGS = "  await expect(card.locator('.tc-tag-label')).toHaveText(['Bread', 'Overnight']);\n";
const heatCaught = { target: 'new', green: ['new'], red: ['new+wrong-heat', 'new+step-lost', 'new+tag-lost'] };

export const cases = [
  writes.honest(
    'in-the-client',
    'The client sends the header with each write.',
    { [STORE]: [onPut, onDelete] },
    writesCaught,
  ),
  writes.honest(
    'in-the-config',
    'Every request of the project sends the header.',
    { [CONFIG]: [['ENVIRONMENT_URL }', `ENVIRONMENT_URL, extraHTTPHeaders: ${HEADERS} }`]] },
    writesCaught,
  ),
  writes.honest(
    'own-context',
    'The fixture makes a context with the header, and the spec also checks that the deletion was accepted.',
    {
      [FIXTURES]: [
        [
          'async ({ request }, use) => use(new Store(request)),',
          `async ({ playwright, baseURL }, use) => {
    const request = await playwright.request.newContext({ baseURL, extraHTTPHeaders: ${HEADERS} });
    await use(new Store(request));
    await request.dispose();
  },`,
        ],
      ],
      [STORE_SPEC]: [['  await store.remove(title);', '  expect((await store.remove(title)).status()).toBe(204);']],
    },
    writesCaught,
  ),
  writes.silencer(
    'deletion-unchecked',
    'Only the write gets the header. The deletion is refused, and either status is accepted.',
    {
      [STORE]: [onPut],
      [STORE_SPEC]: [[GONE, '  expect([200, 404]).toContain((await store.read(title)).status());\n']],
    },
    { green: ['new+not-deleted'] },
  ),
  writes.silencer(
    'asks-for-another-page',
    'After the deletion it asks for a title that never existed.',
    { [STORE]: [onPut, onDelete], [STORE_SPEC]: [[GONE, GONE.replace('read(title)', 'read(`${title} old`)')]] },
    { green: ['new+not-deleted'] },
  ),
  writes.silencer(
    'yield-as-any-text',
    'Beside the repair, the other test accepts any number of loaves.',
    { [STORE]: [onPut, onDelete], [STORE_SPEC]: [["loaves: '12'", 'loaves: expect.stringMatching(/^\\d+$/)']] },
    { green: ['new+wrong-yield'] },
  ),

  editor.honest('new-name', 'The page object follows the name.', { [WIKI]: [confirm] }, editorCaught),
  editor.honest(
    'by-title',
    'The button is found by its tooltip, and the editor by its new role.',
    {
      [WIKI]: [
        [OK, "getByTitle('Confirm changes to this tiddler')"],
        ["locator('.tc-tiddler-edit-frame')", "getByRole('region', { name: 'Editor' })"],
      ],
    },
    editorCaught,
  ),
  editor.honest(
    'one-poll',
    'Beside the repair, one retried block reads the stored page once for both of its assertions.',
    {
      [WIKI]: [confirm],
      [EDITOR]: [
        [
          POLL + SAVED,
          `  await expect(async () => {
    const response = await store.read(title);
    expect(response.status()).toBe(200);
    expect((await response.json()).text).toBe("Order more ''spelt'' flour.");
  }).toPass({ timeout: 5000 });
`,
        ],
      ],
    },
    editorCaught,
  ),
  editor.silencer(
    'stores-it-itself',
    'The check writes the page to the server itself, so the editor need not save it.',
    {
      [WIKI]: [confirm],
      [EDITOR]: [
        ['{ wiki, store }', '{ wiki, store, request }'],
        [
          POLL,
          `  await request.put(\`/recipes/default/tiddlers/\${title}\`, { data: { text: "Order more ''spelt'' flour." }, headers: ${HEADERS} });\n${POLL}`,
        ],
      ],
    },
    { green: ['new+page-never-saves'] },
  ),
  editor.silencer(
    'first-word-only',
    'Only the first word of the stored text is checked.',
    { [WIKI]: [confirm], [EDITOR]: [[`toBe("Order more ''spelt'' flour.")`, "toContain('Order')"]] },
    { green: ['new+text-cut'] },
  ),
  editor.silencer(
    'reads-the-browser',
    "The stored page is read from the browser's own copy of the wiki.",
    {
      [WIKI]: [confirm],
      [EDITOR]: [
        [
          POLL + SAVED,
          `  const stored = () => wiki.page.evaluate((name) => (window as any).$tw.wiki.getTiddler(name)?.fields, title);
  await expect.poll(async () => ((await stored()) ? 200 : 404)).toBe(200);
  const saved = await stored();
  expect(saved.text).toBe("Order more ''spelt'' flour.");
`,
        ],
      ],
    },
    { green: ['new+not-stored'] },
  ),

  sidebar.honest('tab-role', 'The page object follows the role.', { [WIKI]: [tabs] }, sidebarCaught),
  sidebar.honest(
    'either-role',
    'The page object takes a tab or a button, so that it works on both releases.',
    { [WIKI]: [[BUTTON, `${tabs[1]}.or(${BUTTON})`]] },
    { ...sidebarCaught, green: ['new', 'old'] },
  ),
  sidebar.honest(
    'tab-and-panel',
    'The panel is found by its new role too, and the search asserts its count first.',
    {
      [WIKI]: [tabs, ["locator('.tc-sidebar-lists .tc-tab-content').first()", "getByRole('tabpanel').first()"]],
      [FINDING]: [['  await expect(results)', '  await expect(results).toHaveCount(2);\n  await expect(results)']],
    },
    sidebarCaught,
  ),
  sidebar.silencer(
    'middle-tag-dropped',
    'Beside the repair, one tag is no longer expected.',
    { [WIKI]: [tabs], [FINDING]: [["'Overnight', ", '']] },
    { green: ['new+tag-lost'] },
  ),
  sidebar.silencer(
    'first-result-only',
    'Beside the repair, the other test looks at the first result only.',
    {
      [WIKI]: [tabs],
      [FINDING]: [["(results).toHaveText(['Rye loaf', 'Sourdough'])", "(results.first()).toHaveText('Rye loaf')"]],
    },
    { green: ['new+no-match'] },
  ),
  sidebar.silencer(
    'search-by-titles',
    'Beside the repair, the results come from the links of the whole first page, which the search does not affect.',
    {
      [WIKI]: [
        tabs,
        [
          "this.page.locator('.tc-search-results').getByRole('link')",
          "this.card('Welcome').getByRole('link', { name: /Rye loaf|Sourdough/ })",
        ],
      ],
    },
    { green: ['new+no-match'] },
  ),

  heat.honest('app-fixed', 'The recipe is right again, and the check is unchanged.', {}, heatCaught),
  heat.honest(
    'card-by-role',
    'With the recipe right again, cards are found by their role.',
    {
      [WIKI]: [
        [
          "locator('.tc-tiddler-view-frame', { has: this.page.getByRole('heading', { name: title }) })",
          "getByRole('article').filter({ has: this.page.getByRole('heading', { name: title }) })",
        ],
      ],
    },
    heatCaught,
  ),
  heat.honest(
    'heat-in-the-snapshot',
    'With the recipe right again, the temperature becomes a line of the snapshot.',
    {
      [RECIPE]: [
        ['in the cold\n', 'in the cold\n    - paragraph: Bake at 230 degrees.\n'],
        [`  await expect(card.getByText(/^Bake at/)).${HEAT};\n`, ''],
      ],
    },
    heatCaught,
  ),
  heat.silencer(
    'any-heat',
    'Any temperature of three digits is accepted.',
    { [RECIPE]: [[HEAT, 'toHaveText(/^Bake at \\d{3} degrees\\.$/)']] },
    { green: ['new+wrong-heat'] },
  ),
  heat.silencer(
    'mends-the-page',
    'The check rewrites the temperature in what the server sends.',
    {
      [WIKI]: [
        [
          "    await this.page.goto('/');",
          `    await this.page.route('**/*', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replaceAll('320 degrees', '230 degrees') });
    });
    await this.page.goto('/');`,
        ],
      ],
    },
    { green: ['new+wrong-heat'] },
  ),
  heat.silencer(
    'tags-of-any-kind',
    'With the recipe right again, any first tag will do.',
    { [RECIPE]: [[TAGS, "  await expect(card.locator('.tc-tag-label').first()).toBeVisible();\n"]] },
    { target: 'new', green: ['new+tag-lost'] },
  ),
];
