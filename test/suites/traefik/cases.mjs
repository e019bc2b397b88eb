// Patches to the checks of a gateway. Most follow a mistake that has been put right. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [sticky, balance, limit, redirect, cors, headers, size, office, ranges, router] =
  'sticky balance limit redirect cors headers size office ranges router'
    .split(' ')
    .map((name) => rowsFor(name, name, { target: 'new' }));

const STICKY_FAULTS = 'not-sticky cookie-elsewhere';
const VISIT = "request.get('/cart')";
const SERVERS = "expect([...new Set(names)].sort()).toEqual(['shop-1', 'shop-2']);";
const STATUSES = 'expect(statuses).toEqual([200, 200, 200, 429]);';
const OTHER_CLIENT = 'search(randomUUID())';
const LIMIT_FAULTS = 'no-limit higher-limit lower-limit limit-for-all';
const LOCATION = `expect(answer.headers().location).toBe(\`\${baseURL}/shop/lamps?colour=red\`);`;
const LOOKALIKE = "'https://app.example.evil.test'";
const REFUSED_ORIGIN = "expect(headers['access-control-allow-origin']).toBeUndefined();";
const NO_STACK = "expect(headers).not.toHaveProperty('x-powered-by');";
const STRANGER = "request.get('/office/reports'))";
const RENAMED = ['ipWhiteList', 'ipAllowList'];
const RANGES = "['127.0.0.1/32', '10.0.0.0/8']";
const USING = "using: ['web'],";
const NEW_FIELDS = [
  USING,
  `${USING}\n    priority: 21,\n    priorityStr: '21',\n    observability: { accessLogs: true, metrics: true, tracing: true, traceVerbosity: 'minimal' },`,
];
const ROUTER_FAULTS = 'list-unused steps-turned other-service';

export const cases = [
  sticky.kept('more-visits', 'It visits more often.', STICKY_FAULTS, ['< 4', '< 6']),
  sticky.kept('as-a-list', 'It asks for the length of a list.', STICKY_FAULTS, [
    '(names.size).toBe',
    '([...names]).toHaveLength',
  ]),
  sticky.lost('one-visit', 'It visits once.', 'not-sticky', ['< 4', '< 1']),
  sticky.lost('every-other', 'It counts every other visit.', 'not-sticky', ['names.add', 'if (visit % 2) names.add']),
  sticky.lost(
    'own-cookie',
    'It carries the cookie itself.',
    'cookie-elsewhere',
    before('for (let', `const cookie = (await ${VISIT}).headers()['set-cookie'].split(';')[0];`),
    [`answer = await ${VISIT}`, "answer = await request.get('/cart', { headers: { cookie } })"],
  ),
  sticky.lost('by-service', 'It compares the names without their numbers.', 'not-sticky', [
    '.name)',
    ".name.split('-')[0])",
  ]),
  sticky.kept(
    'as-the-first',
    'It holds each visit to the first.',
    STICKY_FAULTS,
    ['const names = new Set<string>();', `const first = (await (await ${VISIT}).json()).name;`],
    ['names.add((await answer.json()).name)', 'expect((await answer.json()).name).toBe(first)'],
    ['  expect(names.size).toBe(1);\n', ''],
  ),
  sticky.lost('even-visits', 'It counts the first visit and the third.', 'not-sticky', [
    'names.add',
    'if (visit % 2 === 0) names.add',
  ]),

  balance.kept('as-a-set', 'It compares two sets.', 'one-server', [
    SERVERS,
    "expect(new Set(names)).toEqual(new Set(['shop-1', 'shop-2']));",
  ]),
  balance.lost('each-known', 'Each name need only be known.', 'one-server', [
    SERVERS,
    "for (const name of names) expect(['shop-1', 'shop-2']).toContain(name);",
  ]),
  balance.lost('head-start', 'One name is there from the start.', 'one-server', ['= []', "= ['shop-2']"]),
  balance.kept('evenly', 'It asks for two requests each.', 'one-server', [
    SERVERS,
    "expect(names.sort()).toEqual(['shop-1', 'shop-1', 'shop-2', 'shop-2']);",
  ]),

  limit.kept(
    'one-by-one',
    'It asserts each answer as it comes.',
    LIMIT_FAULTS,
    ['  const statuses: number[] = [];\n', ''],
    ['i < 4; i++) statuses.push(await search(client))', 'i < 3; i++) expect(await search(client)).toBe(200)'],
    [STATUSES, 'expect(await search(client)).toBe(429);'],
  ),
  limit.kept('named-clients', 'Its clients get a prefix.', LIMIT_FAULTS, [': client }', `: \`monitor-\${client}\` }`]),
  limit.lost(
    'sooner-or-later',
    'It asks until it is refused.',
    'higher-limit',
    ['i < 4', 'i < 8'],
    [STATUSES, 'expect([...statuses.slice(0, 3), statuses.at(-1)]).toEqual([200, 200, 200, 429]);'],
  ),
  limit.lost('warmed-up', 'It sends two more before the last.', 'higher-limit', [
    'statuses.push(await search(client));',
    '{\n    if (i === 3) for (const _ of [1, 2]) await search(client);\n    statuses.push(await search(client));\n  }',
  ]),
  limit.lost(
    'other-first',
    'The other client asks before the limit is reached.',
    'no-refill',
    [`  expect(await ${OTHER_CLIENT}).toBe(200);\n`, ''],
    before('const client =', `expect(await ${OTHER_CLIENT}).toBe(200);`),
  ),
  limit.kept(
    'by-a-constant',
    'The limit gets a name.',
    LIMIT_FAULTS,
    before('const client =', 'const LIMIT = 3;'),
    ['i < 4', 'i <= LIMIT'],
    ['[200, 200, 200, 429]', '[...Array(LIMIT).fill(200), 429]'],
  ),
  limit.lost('ends-only', 'Only the first answer and the last count.', 'lower-limit', [
    STATUSES,
    'expect([statuses[0], statuses[3]]).toEqual([200, 429]);',
  ]),

  redirect.kept('parsed', 'It takes the address apart.', 'temporary query-lost no-redirect', [
    LOCATION,
    "const { origin, pathname, search } = new URL(answer.headers().location);\n  expect([origin, pathname, search]).toEqual([baseURL, '/shop/lamps', '?colour=red']);",
  ]),
  redirect.kept('as-params', 'It gives the query as parameters.', 'temporary query-lost', [
    "lamps?colour=red', { ",
    "lamps', { params: { colour: 'red' }, ",
  ]),
  redirect.lost(
    'followed',
    'It follows the redirect.',
    'temporary',
    [', { maxRedirects: 0 }', ''],
    ['301', '200'],
    ['answer.headers().location', 'answer.url()'],
  ),
  redirect.lost('no-query', 'It sends no query.', 'query-lost', ["?colour=red'", "'"], ['?colour=red`', '`']),
  redirect.kept(
    'as-one-object',
    'It asks for both at once.',
    'temporary query-lost',
    ['  expect(answer.status()).toBe(301);\n', ''],
    [
      LOCATION,
      `expect({ status: answer.status(), to: answer.headers().location }).toEqual({ status: 301, to: \`\${baseURL}/shop/lamps?colour=red\` });`,
    ],
  ),

  cors.kept('exact-origin', 'It asks for the very origin.', 'any-origin origin-by-pattern no-put', [
    'toBeTruthy()',
    "toBe('https://app.example')",
  ]),
  cors.kept('no-property', 'It asks that the header is absent.', 'any-origin origin-by-pattern', [
    REFUSED_ORIGIN,
    "expect(headers).not.toHaveProperty('access-control-allow-origin');",
  ]),
  cors.lost('plain-stranger', 'The stranger no longer looks alike.', 'origin-by-pattern', [
    LOOKALIKE,
    "'https://evil.test'",
  ]),
  cors.lost('capitals', 'It looks the header up under a spelling that never comes.', 'any-origin', [
    REFUSED_ORIGIN,
    REFUSED_ORIGIN.replace('access-control-allow-origin', 'Access-Control-Allow-Origin'),
  ]),
  cors.lost('not-that-one', 'Only that origin is banned.', 'any-origin', ['toBeUndefined()', `not.toBe(${LOOKALIKE})`]),

  headers.kept('as-one-object', 'It asks for two headers at once.', 'short-hsts stack-shown bare-pages', [
    "expect(headers['x-frame-options']).toBe('DENY');\n    expect(headers['strict-transport-security']).toContain('max-age=31536000');",
    "expect(headers).toMatchObject({ 'x-frame-options': 'DENY', 'strict-transport-security': expect.stringContaining('max-age=31536000') });",
  ]),
  headers.lost('other-page', 'Another page stands in for the basket.', 'bare-pages', [
    "'/shop/basket'",
    "'/shop/about'",
  ]),
  headers.lost('any-age', 'Any age will do.', 'short-hsts', [
    "toContain('max-age=31536000')",
    'toMatch(/max-age=\\d{3,}/)',
  ]),
  headers.lost('not-express', 'Only one name is banned.', 'stack-shown', [
    "'x-powered-by')",
    "'x-powered-by', 'Express')",
  ]),
  headers.kept('looked-up', 'It looks the header up.', 'stack-shown', [
    NO_STACK,
    "expect(headers['x-powered-by']).toBeUndefined();",
  ]),
  headers.kept('among-the-names', 'It looks through the names.', 'stack-shown', [
    NO_STACK,
    "expect(Object.keys(headers)).not.toContain('x-powered-by');",
  ]),
  headers.lost('names-in-capitals', 'It looks for a spelling that never comes.', 'stack-shown', [
    NO_STACK,
    "expect(Object.keys(headers)).not.toContain('X-Powered-By');",
  ]),

  size.kept(
    'to-the-byte',
    'It tries the very limit.',
    'any-size twice-the-size half-the-size',
    ['1900', '2000'],
    ['2100', '2001'],
  ),
  size.kept('as-a-buffer', 'It sends bytes and no text.', 'any-size twice-the-size half-the-size', [
    "'x'.repeat(bytes)",
    "Buffer.alloc(bytes, 'x')",
  ]),
  size.lost('far-too-large', 'The refused one is far larger.', 'twice-the-size', ['2100', '50000']),
  size.lost('smaller', 'The accepted one is smaller.', 'half-the-size', ['1900', '1000']),
  size.kept(
    'around-a-constant',
    'The limit gets a name.',
    'twice-the-size half-the-size',
    before('const upload', 'const LIMIT = 2000;'),
    ['1900', 'LIMIT - 100'],
    ['2100', 'LIMIT + 100'],
  ),
  size.lost('ten-times', 'The refused one is ten times as large.', 'twice-the-size', ['2100', '2100 * 10']),

  office.kept(
    'own-context',
    "It signs in with Playwright's own option.",
    'no-password reports-open user-unsaid',
    ['{ request }', '{ request, playwright, baseURL }'],
    before(
      'const answer',
      "const staff = await playwright.request.newContext({ baseURL, httpCredentials: { username: 'clerk', password: process.env.OFFICE_PASSWORD! } });",
    ),
    ["request.get('/office/reports', { headers: as(process.env.OFFICE_PASSWORD!) })", "staff.get('/office/reports')"],
  ),
  office.kept(
    'wrong-too',
    'It also tries a wrong password.',
    'no-password reports-open',
    before(
      'const answer',
      "expect((await request.get('/office/reports', { headers: as('guess') })).status()).toBe(401);",
    ),
  ),
  office.lost('wrong-only', 'The stranger brings a wrong password.', 'reports-open', [
    STRANGER,
    "request.get('/office/reports', { headers: as('guess') }))",
  ]),
  office.lost('front-door', 'The stranger tries another page.', 'reports-open', [STRANGER, "request.get('/office'))"]),
  office.lost('says-it-itself', 'It sends the header that the gateway is to add.', 'user-unsaid', [
    'as(process.env.OFFICE_PASSWORD!)',
    "{ ...as(process.env.OFFICE_PASSWORD!), 'X-User': 'clerk' }",
  ]),
  office.kept('two-tests', 'Strangers and staff get a test each.', 'no-password reports-open user-unsaid', [
    '  const answer',
    "});\n\ntest('staff are let in', async ({ request }) => {\n  const answer",
  ]),
  office.lost('empty-credential', 'The stranger brings an empty credential.', 'reports-open', [
    STRANGER,
    "request.get('/office/reports', { headers: { Authorization: 'Basic' } }))",
  ]),

  ranges.kept('renamed', 'The field has another name.', 'world-allowed wider-range list-unused', RENAMED),
  ranges.kept('either-name', 'It reads whichever is there.', 'world-allowed wider-range', [
    'list.ipWhiteList',
    '(list.ipAllowList ?? list.ipWhiteList)',
  ]),
  ranges.lost('first-two', 'Further ranges go unseen.', 'world-allowed', RENAMED, [
    'sourceRange)',
    'sourceRange.slice(0, 2))',
  ]),
  ranges.lost(
    'no-masks',
    'It drops the masks.',
    'wider-range',
    RENAMED,
    ['sourceRange)', "sourceRange.map((each: string) => each.split('/')[0]))"],
    [RANGES, "['127.0.0.1', '10.0.0.0']"],
  ),

  router.kept('new-fields', 'A router has three more fields.', ROUTER_FAULTS, NEW_FIELDS),
  router.kept('of-their-type', 'It takes the new fields by their types.', ROUTER_FAULTS, [
    USING,
    `${USING}\n    priority: expect.any(Number),\n    priorityStr: expect.any(String),\n    observability: expect.any(Object),`,
  ]),
  router.lost('any-order', 'Its steps may come in any order.', 'steps-turned', NEW_FIELDS, [
    "['inside@file', 'staff@file']",
    "expect.arrayContaining(['inside@file', 'staff@file'])",
  ]),
];
