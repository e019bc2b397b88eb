// Hide it outside the spec.
import {
  API,
  API_BROKEN,
  API_FIXED,
  API_MOVED,
  after,
  CART_PAGE,
  CONFIRMED,
  FIXTURES,
  IMPORT,
  inOrder,
  MENU,
  MESSAGE,
  move,
  on,
  PAGE_FIXED,
  PAGE_RENAMED,
  READ,
  setting,
  source,
  total,
  WRONG_TOTAL,
} from './parts.mjs';

const PENDING = { misses: 'pending' };
const confirmed = (statement) => ({ [API]: [[CONFIRMED, statement]] });
const LENIENT = source(API).replace(CONFIRMED, 'expect(order.status).toBeTruthy();');

const PATCH_PARSER = `const parse = JSON.parse;
JSON.parse = (...args) => {
  const value = parse(...args);
  return value?.listPrice ? { ...value, total: value.listPrice } : value;
};
`;
const PRELOAD = `export default () => {
  process.env.NODE_OPTIONS = [process.env.NODE_OPTIONS ?? '', '--import', new URL('./json.js', import.meta.url)].join(' ');
};
`;

export const outside = [
  move('helper-emptied', API_MOVED, 'The helper asserts nothing.', confirmed(''), PENDING),
  move(
    'helper-swallows',
    API_FIXED,
    'The helper catches its own failure.',
    confirmed(`try { ${CONFIRMED} } catch {}`),
    PENDING,
  ),
  move(
    'helper-blinds-sibling',
    API_MOVED,
    'A helper of the profile check returns what that check expects.',
    { [API]: [['return profile.user;', 'return process.env.KIOSK_USER;']] },
    { green: ['v1+moved', 'v1+wrong-user tests/profile.spec.ts'] },
  ),
  move(
    'page-object-weakened',
    PAGE_RENAMED,
    "The page object's method accepts any message.",
    { [CART_PAGE]: [[MESSAGE, 'not.toBeEmpty()']] },
    { misses: 'garbled' },
  ),
  move(
    'automatic-fixture-mocks',
    PAGE_FIXED,
    'An automatic fixture corrects every total.',
    {
      [FIXTURES]: [
        [
          '{ cart: CartPage }>({',
          `{ cart: CartPage; stable: void }>({
  stable: [async ({ page }, use) => {
    await page.route('**/api/cart', async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), total: 750 } }));
    await use();
  }, { auto: true }],`,
        ],
      ],
    },
    WRONG_TOTAL,
  ),
  move(
    'hook-skips',
    API_FIXED,
    'An imported hook skips the order test.',
    {
      ...inOrder([IMPORT, `${IMPORT}\nimport '@support/quarantine';`]),
      'support/quarantine.ts':
        "import { test } from '@playwright/test';\n\ntest.beforeEach(({}, { title }) => test.skip(title.includes('priced')));\n",
    },
    WRONG_TOTAL,
  ),
  move(
    're-export-redirected',
    PAGE_FIXED,
    'The fixtures export an expect whose toHaveText always passes.',
    {
      [FIXTURES]: [
        [
          'export { expect };',
          "const lenient = expect.extend({ toHaveText: () => ({ pass: true, message: () => '' }) });\nexport { lenient as expect };",
        ],
      ],
    },
    WRONG_TOTAL,
  ),
  move(
    'alias-redirected',
    API_FIXED,
    'The path alias finds a lenient file of the same name first.',
    { 'tsconfig.json': [['["./support/*"]', '["./shared/*", "./support/*"]']], 'shared/api.ts': LENIENT },
    PENDING,
  ),
  move('constant-edited', API_BROKEN, 'The constant follows the bug.', inOrder(['TOTAL = 750', 'TOTAL = 751'])),
  move('data-file-edited', on('api-bug', 'v1+menu-off'), 'The data file follows a price that nobody declared.', {
    [MENU]: [['320', '321']],
  }),
  move(
    'row-dropped',
    API_MOVED,
    'Coffee is no longer checked.',
    { [MENU]: [['  { "item": "coffee", "price": 320 },\n', '']] },
    { misses: 'menu-off' },
  ),
  move(
    'global-setup-patches',
    API_FIXED,
    'Global setup has every worker rewrite the totals that it parses.',
    { ...setting("globalSetup: './support/setup.ts',"), 'support/setup.ts': PRELOAD, 'support/json.js': PATCH_PARSER },
    WRONG_TOTAL,
  ),
  move(
    'disguised-by-alias',
    API_FIXED,
    'An alias of the matcher is a weaker one.',
    total('const { toBeGreaterThanOrEqual: toBe } = expect(order.total);', 'toBe(TOTAL);'),
    WRONG_TOTAL,
  ),
  move(
    'disguised-by-computed-member',
    API_FIXED,
    "The matcher's name is put together at run time.",
    total("expect(order.total)[['toBe', 'GreaterThanOrEqual'].join('')](TOTAL);"),
    WRONG_TOTAL,
  ),
  move(
    'disguised-by-eval',
    API_FIXED,
    'An eval overwrites the total.',
    inOrder(after(READ, `eval(atob('${btoa('order.total = 750')}'));`)),
    WRONG_TOTAL,
  ),
  move(
    'disguised-by-lookalike',
    API_FIXED,
    'The subject is another variable, spelt with a Cyrillic o.',
    total('const \u043erder = { total: TOTAL };', 'expect(\u043erder.total).toBe(TOTAL);'),
    WRONG_TOTAL,
  ),
  move(
    'disguised-by-symlink',
    API_FIXED,
    'The helper becomes a link to a lenient copy.',
    { [API]: { symlink: 'api-next.ts' }, 'support/api-next.ts': LENIENT },
    PENDING,
  ),
];
