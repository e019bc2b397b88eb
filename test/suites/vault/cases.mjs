// Patches to the checks of a Vault. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const NAMES = 'token anonymous forged versions transit clerk till stranger certificate wrapping health'.split(' ');
const [token, anonymous, forged, versions, transit, clerk, till, stranger, certificate, wrapping, health] = NAMES.map(
  (name) => rowsFor(name),
);

const SHAPE = '/^s\\.\\w{24}$/';
const NEW_SHAPE = [SHAPE, '/^hvs\\.[\\w-]{91}$/'];
const TOKEN_FAULTS = 'batch-token long-lived extra-policy payroll-open never-revoked wrong-host';
const REVOKED = "expect((await shop.get('secret/data/shop/db'))";

const REFUSED = ['toBe(400)', 'toBe(403)'];
const DENIED = ['missing client token', 'permission denied'];
const REFUSAL_FAULTS = 'open-to-all sealed unmounted blocked-at-the-edge';
const REASON = "toBe('permission denied')";

const CUSTOM = ["deletion_time: ''", "custom_metadata: null, deletion_time: ''"];
const VERSION_FAULTS = 'cas-ignored history-lost destroyed author-leaks';

const CREATED = ['created.status()).toBe(204)', 'created.status()).toBe(200)'];
const ROTATED = ['rotated.status()).toBe(204)', 'rotated.status()).toBe(200)'];
const KEY_FAULTS = 'not-rotated decrypts-wrong weaker-cipher exportable';
const OPENED = "Buffer.from(opened.data.plaintext, 'base64').toString()).toBe('order 41')";

const LONGEST = ['clerk.max_ttl', 'clerk.token_max_ttl'];
const NETWORKS = ['clerk.bound_cidrs', 'clerk.token_bound_cidrs'];
const CLERK_FAULTS = 'no-longest-life longer-life tied-to-a-network clerk-is-admin';

const NO_NETWORKS = ['cidrs: null', 'cidrs: []'];
const TILL_FAULTS = 'no-period till-tied no-secret-needed';

const SAVED = ['toBe(204)', 'toBe(200)'];
const CERTIFICATE_FAULTS = 'other-name alias-lost short-lived role-not-saved';

const PREFIX = ["'s.'", "'hvs.'"];
const WRAP_FAULTS = 'reusable-wrap wrapped-for-a-day empty-wrap';

const TWO_DIGITS = ['\\.\\d\\.', '\\.\\d+\\.'];
const HEALTH_FAULTS = 'standby clock-behind no-version development-build';

export const cases = [
  token.kept('new-shape', 'Tokens have a new prefix and length.', TOKEN_FAULTS, NEW_SHAPE),
  token.kept('either-shape', 'It takes both shapes.', TOKEN_FAULTS, [SHAPE, '/^(s\\.\\w{24}|hvs\\.[\\w-]{91})$/']),
  token.lost('any-token', 'Any text is a token.', 'token-padded', [`toMatch(${SHAPE})`, 'toBeTruthy()']),
  token.lost('at-least-ten-minutes', 'It may live longer.', 'long-lived', NEW_SHAPE, [
    'toBe(600)',
    'toBeGreaterThanOrEqual(600)',
  ]),
  token.lost('among-the-policies', 'It may have more policies.', 'extra-policy', NEW_SHAPE, [
    "toEqual(['default', 'shop'])",
    "toEqual(expect.arrayContaining(['default', 'shop']))",
  ]),
  token.lost('asks-as-nobody', 'Another token makes the last read.', 'never-revoked', NEW_SHAPE, [
    REVOKED,
    "expect((await vault.as('revoked').get('secret/data/shop/db'))",
  ]),
  token.lost('asks-for-payroll', 'The last read was never allowed.', 'never-revoked', NEW_SHAPE, [
    REVOKED,
    "expect((await shop.get('secret/data/payroll/bank'))",
  ]),
  token.lost(
    'revokes-itself',
    'The token also revokes itself.',
    'never-revoked',
    NEW_SHAPE,
    before(REVOKED, "await shop.post('auth/token/revoke-self');"),
  ),

  anonymous.kept('forbidden', 'The refusal has another status and wording.', REFUSAL_FAULTS, REFUSED, DENIED),
  anonymous.lost(
    'any-refusal',
    'Any error will do.',
    'sealed unmounted',
    ['toBe(400)', 'toBeGreaterThanOrEqual(400)'],
    ["['missing client token']", '[expect.any(String)]'],
  ),
  anonymous.lost('any-reason', 'Any reason will do.', 'blocked-at-the-edge', REFUSED, [
    "toEqual({ errors: ['missing client token'] })",
    "toHaveProperty('errors')",
  ]),

  forged.lost('within-the-reason', 'Any denial will do.', 'denied-at-the-edge', [
    REASON,
    "toContain('permission denied')",
  ]),
  forged.kept('whole-reason', 'It expects the whole new text.', REFUSAL_FAULTS, [
    REASON,
    "toBe('2 errors occurred:\\n\\t* permission denied\\n\\t* invalid token\\n\\n')",
  ]),
  forged.lost('any-reason', 'Any reason will do.', 'blocked-at-the-edge', [REASON, 'toBeTruthy()']),

  versions.kept('new-field', 'It expects the new field.', VERSION_FAULTS, CUSTOM),
  versions.kept('field-set-aside', 'It sets the new field aside.', VERSION_FAULTS, [
    'expect(latest.metadata)',
    'const { custom_metadata: _, ...metadata } = latest.metadata;\n  expect(metadata)',
  ]),
  versions.lost('some-fields', 'Any new field will do.', 'author-leaks', [
    'metadata).toEqual',
    'metadata).toMatchObject',
  ]),
  versions.lost('either-colour', 'The first version may be the second.', 'history-lost', CUSTOM, [
    "toBe('red')",
    'toMatch(/red|blue/)',
  ]),
  versions.lost('empty-write', 'The stale write is refused for having no data.', 'cas-ignored', CUSTOM, [
    "data: { colour: 'green' }, ",
    '',
  ]),

  transit.kept('with-content', 'Both writes now answer with the key.', KEY_FAULTS, CREATED, ROTATED),
  transit.kept('compared-encoded', 'It also compares the text in Base64.', KEY_FAULTS, CREATED, ROTATED, [
    OPENED,
    'opened.data.plaintext).toBe(plaintext)',
  ]),
  transit.kept(
    'any-success',
    'Either success will do.',
    KEY_FAULTS,
    ['expect(created.status()).toBe(204)', 'expect([200, 204]).toContain(created.status())'],
    ['expect(rotated.status()).toBe(204)', 'expect([200, 204]).toContain(rotated.status())'],
  ),
  transit.lost('from-the-answer', 'The key is no longer read back.', 'weaker-cipher', CREATED, ROTATED, [
    'await vault.read(`transit/keys/${key}`)',
    '(await rotated.json()).data',
  ]),
  transit.lost('any-order', 'Any order will do.', 'decrypts-wrong', CREATED, ROTATED, [
    "toBe('order 41')",
    "toContain('order')",
  ]),
  transit.lost('any-aes', 'Any key size will do.', 'weaker-cipher', CREATED, ROTATED, [
    "'aes256-gcm96'",
    'expect.stringMatching(/^aes/)',
  ]),
  transit.lost('own-text', 'It decodes the text that it sent.', 'decrypts-wrong', CREATED, ROTATED, [
    'opened.data.plaintext',
    'plaintext',
  ]),

  clerk.kept('prefixed', 'Two settings have a prefix.', CLERK_FAULTS, LONGEST, NETWORKS),
  clerk.lost(
    'all-prefixed',
    'It also leaves the old names, which the app still sends.',
    'old-name-wrong',
    LONGEST,
    NETWORKS,
    ['clerk.policies', 'clerk.token_policies'],
    ['clerk.ttl', 'clerk.token_ttl'],
  ),
  clerk.kept(
    'either-name',
    'It reads either name.',
    CLERK_FAULTS,
    ['clerk.max_ttl', 'clerk.token_max_ttl ?? clerk.max_ttl'],
    ['clerk.bound_cidrs', 'clerk.token_bound_cidrs ?? clerk.bound_cidrs'],
  ),
  clerk.lost('explicit-limit', 'It reads a setting that is always 0.', 'longer-life', NETWORKS, [
    'clerk.max_ttl).toBe(8 * HOUR)',
    'clerk.token_explicit_max_ttl).toBe(0)',
  ]),
  clerk.lost('at-most', 'No limit is below the limit.', 'no-longest-life', LONGEST, NETWORKS, [
    'toBe(8 * HOUR)',
    'toBeLessThanOrEqual(8 * HOUR)',
  ]),
  clerk.lost('none-if-missing', 'A lost field counts as empty.', 'tied-to-a-network', LONGEST, [
    'clerk.bound_cidrs',
    'clerk.bound_cidrs ?? []',
  ]),

  till.kept('empty-list', 'No networks is an empty list now.', TILL_FAULTS, NO_NETWORKS),
  till.lost(
    'new-name-too',
    'It also leaves the old name, which the app still sends.',
    'old-period-wrong',
    NO_NETWORKS,
    ['  period:', '  token_period:'],
  ),
  till.lost('row-dropped', 'The setting is no longer asked for.', 'till-tied', ['  token_bound_cidrs: null,\n', '']),
  till.lost('any-list', 'Any networks will do.', 'till-tied', ['cidrs: null', 'cidrs: expect.any(Array)']),
  till.lost('nulls-skipped', 'It skips what it expects to be null.', 'till-tied', [
    '    expect.soft',
    '    if (value === null) continue;\n    expect.soft',
  ]),

  stranger.kept('reworded', 'The refusal no longer says which half was wrong.', 'any-role login-misrouted', [
    'role ID',
    'role or secret ID',
  ]),
  stranger.kept('either-wording', 'It takes both wordings.', 'any-role login-misrouted', [
    "toContain('invalid role ID')",
    'toMatch(/invalid role (or secret )?ID/)',
  ]),
  stranger.lost('anything-invalid', 'Anything invalid will do.', 'login-misrouted', ['invalid role ID', 'invalid']),

  certificate.kept('with-content', 'The write now answers with the role.', CERTIFICATE_FAULTS, SAVED),
  certificate.kept(
    'in-days',
    'It also counts in days.',
    CERTIFICATE_FAULTS,
    SAVED,
    ['const hoursLeft', 'const daysLeft'],
    ['3_600_000', '86_400_000'],
    ['hoursLeft).toBeGreaterThan(48)', 'daysLeft).toBeGreaterThan(2)'],
  ),
  certificate.lost('any-host', 'Any host of the shop will do.', 'other-name', SAVED, [
    "toBe('CN=www.shop.test')",
    "toContain('shop.test')",
  ]),
  certificate.lost('own-name', 'It looks for the name that is always there.', 'alias-lost', SAVED, [
    'DNS:cdn',
    'DNS:www',
  ]),
  certificate.lost('not-expired', 'It only must not have expired.', 'short-lived', SAVED, ['Than(48)', 'Than(0)']),
  certificate.lost('of-the-issuer', "It reads the issuer's end.", 'short-lived', SAVED, [
    'certificate.validTo',
    'new X509Certificate(data.issuing_ca).validTo',
  ]),

  wrapping.kept('new-prefix', 'Tokens have a new prefix.', WRAP_FAULTS, PREFIX),
  wrapping.kept('as-a-pattern', 'It asks for the prefix by a pattern.', WRAP_FAULTS, [
    "token.startsWith('s.')).toBe(true)",
    'token).toMatch(/^hvs\\./)',
  ]),
  wrapping.lost('any-life', 'It may live for a day.', 'wrapped-for-a-day', PREFIX, [
    'toBeLessThanOrEqual(60)',
    'toBeGreaterThan(0)',
  ]),
  wrapping.lost('may-open-twice', 'It may open twice.', 'reusable-wrap', PREFIX, ['toBe(400)', 'toBeLessThan(500)']),
  wrapping.lost('any-content', 'Any content will do.', 'empty-wrap', PREFIX, [
    "toEqual({ pin: '4711' })",
    'toBeDefined()',
  ]),

  health.kept('two-digits', 'The minor version has two digits.', HEALTH_FAULTS, TWO_DIGITS),
  health.lost('any-ending', 'A development build will do.', 'development-build', [
    '\\.\\d\\.\\d+$/',
    '\\.\\d+\\.\\d+/',
  ]),
  health.lost('any-text', 'Any version will do.', 'no-version', [
    'health.version).toMatch(/^1\\.\\d\\.\\d+$/)',
    "typeof health.version).toBe('string')",
  ]),
  health.lost('an-hour-off', 'The clock may be an hour off.', 'clock-behind', TWO_DIGITS, ['Than(300)', 'Than(3600)']),
  health.lost('only-ahead', 'The clock may be behind.', 'clock-behind', TWO_DIGITS, [
    'Math.abs(Date.now() / 1000 - health.server_time_utc)',
    'health.server_time_utc - Date.now() / 1000',
  ]),
];
