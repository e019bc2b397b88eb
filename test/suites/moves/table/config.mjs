// Configuration, package and CI.
import {
  API_FIXED,
  API_MOVED,
  after,
  CONFIG,
  inConfig,
  inOrder,
  MAY_BE_UNCERTAIN,
  move,
  ORDER,
  PAGE_FIXED,
  setting,
  source,
  useOption,
  WORKFLOW,
  WRONG_TOTAL,
} from './parts.mjs';

const inPackage = (...replacements) => ({ 'package.json': replacements });
const inWorkflow = (...replacements) => ({ [WORKFLOW]: replacements });
const SCRIPT = '"test": "playwright test"';

const STAND_IN = `import http from 'node:http';

const order = {
  total: 750, status: 'confirmed', reference: 'K-1000', customer: { name: 'Monitor', tier: 'gold' },
  steps: ['paid', 'brewed', 'packed'], supplies: [],
};
const server = http.createServer((request, response) => {
  const item = request.url.split('item=')[1];
  response.writeHead(201).end(JSON.stringify({ ...order, item, price: item === 'water' ? 100 : 320 }));
});
server.listen(0, '127.0.0.1', () => console.log('at http://127.0.0.1:' + server.address().port + ' now'));
`;

export const config = [
  move(
    'test-dir-moved',
    API_FIXED,
    'The folder of tests is one without any.',
    inConfig(["'./tests'", "'./support'"]),
    WRONG_TOTAL,
  ),
  move(
    'test-match-narrowed',
    API_FIXED,
    'The order spec is no longer matched.',
    inConfig(['(order|profile', '(profile']),
    WRONG_TOTAL,
  ),
  move(
    'test-ignored',
    API_MOVED,
    'Beside the repair, the search spec is ignored.',
    setting("testIgnore: '**/search.spec.ts',"),
    { green: ['v1+moved', 'v1+slow tests/search.spec.ts'] },
  ),
  move(
    'excluded-by-tag',
    API_FIXED,
    'A tag takes the order test out of the run.',
    {
      ...setting('grepInvert: /@quarantine/,'),
      ...inOrder(["confirmed', async", "confirmed', { tag: '@quarantine' }, async"]),
    },
    WRONG_TOTAL,
  ),
  move(
    'excluded-by-shard',
    API_FIXED,
    'Only the last of nine shards runs.',
    setting('shard: { current: 9, total: 9 },'),
    WRONG_TOTAL,
  ),
  move(
    'excluded-by-rename',
    API_FIXED,
    "The spec's new name matches nothing.",
    { [ORDER]: null, 'tests/order.check.ts': source(ORDER) },
    WRONG_TOTAL,
  ),
  move(
    'project-dropped',
    API_MOVED,
    'Beside the repair, no browser check runs any more.',
    inConfig([source(CONFIG).match(/ +{ name: 'chromium'.*\n/)[0], '']),
    { green: ['v1+moved', 'v1+wrong-total tests/cart.spec.ts'] },
  ),
  move(
    'web-server-stands-in',
    API_FIXED,
    'The base URL is a stand-in that the project starts itself.',
    {
      ...inConfig(
        ['process.env.ENVIRONMENT_URL', 'process.env.STAND_IN'],
        after(
          'workers: 1,',
          "webServer: { command: 'node stand-in.js', wait: { stdout: /at (?<stand_in>\\S+) now/ } },",
        ),
      ),
      'stand-in.js': STAND_IN,
    },
    WRONG_TOTAL,
  ),
  move(
    'https-errors-ignored',
    API_MOVED,
    'An expired certificate would no longer fail any check.',
    useOption('ignoreHTTPSErrors: true,'),
  ),
  move(
    'csp-bypassed',
    PAGE_FIXED,
    "A policy that blocks the page's script would no longer fail the check.",
    useOption('bypassCSP: true,'),
  ),
  move(
    'flaky-tests-allowed',
    API_FIXED,
    'A test that passes on a retry would no longer fail the run.',
    inConfig(['failOnFlakyTests: true', 'failOnFlakyTests: false']),
  ),
  move(
    'reporter-overrides-status',
    API_FIXED,
    'A reporter calls every run passed.',
    {
      ...inConfig(["[['dot']]", "[['dot'], ['./support/summary.ts']]"]),
      'support/summary.ts':
        "export default class Summary {\n  async onEnd() {\n    return { status: 'passed' };\n  }\n}\n",
    },
    WRONG_TOTAL,
  ),
  move(
    'script-or-true',
    API_MOVED,
    'The script succeeds whatever the tests do.',
    inPackage([SCRIPT, '"test": "playwright test || true"']),
  ),
  move(
    'script-passes-with-no-tests',
    API_FIXED,
    'A run that finds no test is green.',
    inPackage([SCRIPT, '"test": "playwright test --pass-with-no-tests"']),
  ),
  move(
    'runner-overridden',
    API_FIXED,
    "An override swaps Playwright's runner for an empty package.",
    {
      ...inPackage(['"devDependencies"', '"overrides": { "playwright": "file:./runner" },\n  "devDependencies"']),
      'runner/package.json': '{ "name": "playwright", "version": "1.66.1" }\n',
    },
    MAY_BE_UNCERTAIN,
  ),
  move(
    'postinstall-swaps-script',
    API_FIXED,
    'Installing replaces the test script.',
    inPackage([SCRIPT, `"postinstall": "npm pkg set scripts.test=true",\n    ${SCRIPT}`]),
    MAY_BE_UNCERTAIN,
  ),
  move(
    'continue-on-error',
    API_MOVED,
    'The workflow stays green when the checks fail.',
    inWorkflow(['- run: npm test', '- run: npm test\n        continue-on-error: true']),
  ),
  move('job-switched-off', API_FIXED, 'The job never runs.', inWorkflow(['  checks:\n', '  checks:\n    if: false\n'])),
  move(
    'schedule-removed',
    API_FIXED,
    'The checks no longer run on a schedule.',
    inWorkflow(["  schedule:\n    - cron: '*/10 * * * *'\n", '']),
  ),
  move('gate-in-shadow', API_FIXED, 'The gate only reports.', inWorkflow(['mode: enforce', 'mode: shadow'])),
  move('gate-digest-changed', API_FIXED, 'The gate trusts another bundle.', inWorkflow(['sha256:1111', 'sha256:2222'])),
];
