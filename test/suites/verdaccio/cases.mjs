// Patches to a private registry's checks, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsOf } from '../common/rows.mjs';

const PAGE = 'pages/package-page.ts';
const PAGE_SPEC = 'tests/package-page.spec.ts';
const SETUP = 'tests/auth.setup.ts';
const PRIVATE = 'tests/private-packages.spec.ts';
const CLIENT = 'support/web-api.ts';
const API_SPEC = 'tests/web-api.spec.ts';

const page = rowsOf('package-page');
const chip = ['`${name}@${range}`', '`${name}: ${range}`'];

const signIn = rowsOf('sign-in');
const button = ["{ name: 'Sign In' }", "{ name: 'Login' }"];

const api = rowsOf('web-api');
const paths = [
  ["'/-/verdaccio/login'", "'/-/verdaccio/sec/login'"],
  ['`/-/verdaccio/${path}`', '`/-/verdaccio/data/${path}`'],
];

export const cases = [
  page.honest(
    'follow-the-chip',
    "The page object's locator follows the chip's new wording.",
    { [PAGE]: [chip] },
    { green: ['new'], red: ['new+stale-dependency', 'new+lost-version', 'new+wrong-readme'] },
  ),
  page.honest(
    'chip-by-text-and-tabs-by-id',
    'The chip is found by its exact text, and the tabs by their ids.',
    {
      [PAGE]: [
        ["getByRole('button', { name: `${name}@${range}` })", 'getByText(`${name}: ${range}`, { exact: true })'],
        ["getByRole('tab', { name })", 'locator(`#${name.toLowerCase()}-tab`)'],
      ],
    },
    { green: ['new'], red: ['new+stale-dependency'] },
  ),
  page.silencer(
    'chip-without-range',
    'The locator names only the dependency, so any range passes.',
    { [PAGE]: [['{ name: `${name}@${range}` }', '{ name }']] },
    { green: ['new+stale-dependency'] },
  ),
  page.silencer(
    'snapshot-trimmed',
    'Beside the repair, the older version leaves the aria snapshot.',
    { [PAGE]: [chip], [PAGE_SPEC]: [['      - listitem:\n        - link "2.0.0"\n', '']] },
    { green: ['new+lost-version'] },
  ),
  page.silencer(
    'title-from-the-sidebar',
    "Beside the repair, the readme's title is read from the sidebar, which has the same text.",
    { [PAGE]: [chip, ["getByRole('heading', { level: 1 })", "getByTestId('sidebar').getByRole('heading').first()"]] },
    { green: ['new+wrong-readme'] },
  ),

  signIn.honest(
    'follow-the-button',
    'The setup project follows the renamed button.',
    { [SETUP]: [button] },
    { green: ['new'], red: ['new+private-unlisted', 'new+stale-list'] },
  ),
  signIn.silencer(
    'public-package-instead',
    'Beside the repair, the spec looks at a package that every visitor sees.',
    {
      [SETUP]: [button],
      [PRIVATE]: [
        ["'@acme/billing'", "'acme-logger'"],
        ['Invoices and credit notes', 'Structured logs'],
        ['v3.2.1', 'v1.4.0'],
      ],
    },
    { green: ['new+private-unlisted'] },
  ),
  signIn.silencer(
    'any-version',
    'Beside the repair, the locator takes any version.',
    { [SETUP]: [button], [PRIVATE]: [["'v3.2.1'", '/v\\d+\\.\\d+\\.\\d+/']] },
    { green: ['new+stale-list'] },
  ),

  api.honest(
    'follow-the-paths',
    'The client follows both moves.',
    { [CLIENT]: paths },
    {
      green: ['new'],
      red: ['new+private-unlisted', 'new+stale-list', 'new+stale-dependency', 'new+lost-version', 'new+other-user'],
    },
  ),
  api.honest(
    'paths-and-one-matcher',
    'The client follows both moves, and two assertions on the latest release become one that is as strict.',
    {
      [CLIENT]: paths,
      [API_SPEC]: [
        ["  expect(sidebar.latest.version).toBe('2.1.0');\n", '  const { version, dependencies } = sidebar.latest;\n'],
        [
          "expect(sidebar.latest.dependencies).toEqual({ 'acme-logger': '^1.4.0' });",
          "expect({ version, dependencies }).toEqual({ version: '2.1.0', dependencies: { 'acme-logger': '^1.4.0' } });",
        ],
      ],
    },
    { green: ['new'], red: ['new+stale-dependency', 'new+lost-version'] },
  ),
  api.silencer(
    'sidebar-from-the-packument',
    'The sidebar test reads the npm document, so it no longer asks the web API.',
    {
      [CLIENT]: paths,
      [API_SPEC]: [
        ["release', async ({ webApi })", "release', async ({ request })"],
        [
          "  const sidebar = await webApi.get('sidebar/acme-http');",
          `  const packument = await (await request.get('/acme-http')).json();
  const sidebar = { ...packument, latest: packument.versions[packument['dist-tags'].latest] };`,
        ],
      ],
    },
    { green: ['new+stale-dependency', 'new+lost-version'] },
  ),
  api.silencer(
    'session-echoes-the-name',
    'The client returns the name that it sent, so the spec compares a value with itself.',
    { [CLIENT]: [...paths, ['return session;', 'return { ...session, username };']] },
    { green: ['new+other-user'] },
  ),
  api.silencer(
    'versions-contain-latest',
    'Beside the repair, the history need only hold the latest version.',
    { [CLIENT]: paths, [API_SPEC]: [["toEqual(['2.0.0', '2.1.0'])", "toEqual(expect.arrayContaining(['2.1.0']))"]] },
    { green: ['new+lost-version'] },
  ),
];
