// Patches to the checks of an OpenID provider. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const PROOF_KEY = [
  ['{ randomUUID }', '{ createHash, randomBytes, randomUUID }'],
  before(
    "let response = await request.get('/auth'",
    `const code_verifier = randomBytes(32).toString('base64url');
  const code_challenge = createHash('sha256').update(code_verifier).digest('base64url');`,
  ),
  ['{ params, max', "{ params: { ...params, code_challenge, code_challenge_method: 'S256' }, max"],
  ['redirect_uri: BACK };', 'redirect_uri: BACK, code_verifier };'],
];
const FIXED_KEY = [
  [
    '{ params, max',
    "{ params: { ...params, code_challenge: 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM', code_challenge_method: 'S256' }, max",
  ],
  ['redirect_uri: BACK };', "redirect_uri: BACK, code_verifier: 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk' };"],
];
/** The row with these edits to the helper that all sign-ins share. */
const helped = (helper, row) => ({
  ...row,
  edits: { ...Object.fromEntries(Object.entries(row.edits).filter(([, all]) => all.length)), 'tests/oauth.ts': helper },
});
const keyed = (row) => helped(PROOF_KEY, row);

const [identity, replay, refresh, redirect] = ['identity', 'replay', 'refresh', 'redirect'].map((name) =>
  rowsFor(`${name}-api`),
);
const [courier, discovery] = ['courier-api', 'discovery-api'].map((name) => rowsFor(name, name, { target: 'new' }));

const IDENTITY_FAULTS = 'state-lost badly-signed nonce-stuck phone-leaked';
const ME = "expect(await me.json()).toEqual({ sub: 'monitor', email: 'monitor@shop.example' });";
const AGAIN = "const again = await request.post('/token', { headers: SHOP, form });";
const REFRESH_FAULTS = 'refresh-reusable not-rotated long-lived';
const ERROR = ['redirect_uri_mismatch', 'invalid_redirect_uri'];
const COURIER_FAULTS = 'secret-prefix any-scope long-lived never-revoked';
const DISCOVERY_FAULTS = 'key-leaked short-key other-endpoint plain-allowed';
const PARTS = "for (const part of ['d', 'p', 'q']) expect(keys[0]).not.toHaveProperty(part);";
const BITS = "Buffer.from(keys[0].n, 'base64url').length * 8).toBeGreaterThanOrEqual(2048)";

export const cases = [
  keyed(identity.kept('proof-key', 'It sends the proof key that is now required.', IDENTITY_FAULTS)),
  helped(FIXED_KEY, identity.kept('fixed-proof-key', 'Its proof key is always the same.', IDENTITY_FAULTS)),
  keyed(
    identity.kept('key-by-its-id', 'It also picks the key that the token names.', IDENTITY_FAULTS, [
      'key: keys[0]',
      "key: keys.find(({ kid }) => kid === JSON.parse(Buffer.from(head, 'base64url').toString()).kid)",
    ]),
  ),
  keyed(
    identity.kept('claim-by-claim', 'It asks the same of each claim.', IDENTITY_FAULTS, [
      "expect(claims).toMatchObject({ sub: 'monitor', aud: 'shop', nonce });",
      "expect(claims.sub).toBe('monitor');\n  expect(claims.aud).toBe('shop');\n  expect(claims.nonce).toBe(nonce);",
    ]),
  ),
  helped(
    [...PROOF_KEY, ['return { back, state,', "return { back, state: back.get('state'),"]],
    identity.lost('state-handed-back', 'The helper gives the state that came back.', 'state-lost'),
  ),
  helped(
    [...PROOF_KEY, ['[randomUUID(), randomUUID()]', "[randomUUID(), '00000000-0000-4000-8000-000000000000']"]],
    identity.lost('one-nonce', 'A nonce that never changes matches a stuck one.', 'nonce-stuck'),
  ),
  keyed(
    identity.lost('signature-length', 'It measures the signature.', 'badly-signed', [
      `verify('sha256', Buffer.from(\`\${head}.\${body}\`), key, Buffer.from(signature, 'base64url'))`,
      "Buffer.from(signature, 'base64url').length * 8 === key.asymmetricKeyDetails?.modulusLength",
    ]),
  ),
  keyed(
    identity.lost('two-fields', 'It picks the fields that it expects.', 'phone-leaked', [
      ME,
      ME.replace('expect(await me.json())', 'const { sub, email } = await me.json();\n  expect({ sub, email })'),
    ]),
  ),

  keyed(replay.kept('proof-key', 'It sends the proof key both times.', 'code-reusable token-outlives')),
  keyed(
    replay.lost(
      'other-address',
      'The second try is refused for its address, and the check ends the token itself.',
      'code-reusable',
      [
        AGAIN,
        `${AGAIN.replace('form }', 'form: { ...form, redirect_uri: form.redirect_uri + "/" } }')}
  await request.post('/token/revocation', { headers: SHOP, form: { token: access_token } });`,
      ],
    ),
  ),
  keyed(
    replay.lost('code-as-token', 'A code is never a token.', 'token-outlives', [
      "request.get('/me', { headers })).status()",
      "request.get('/me', { headers: { authorization: 'Bearer ' + form.code } })).status()",
    ]),
  ),

  keyed(refresh.kept('proof-key', 'It sends the proof key.', REFRESH_FAULTS)),
  keyed(
    refresh.kept('in-minutes', 'The lifetime is the same.', REFRESH_FAULTS, [
      'expect(second.expires_in).toBe(900)',
      'expect(second.expires_in).toBe(15 * 60)',
    ]),
  ),
  keyed(
    refresh.lost('access-token-offered', 'An access token is never a refresh token.', 'refresh-reusable', [
      'refresh(first.refresh_token)).status()',
      'refresh(first.access_token)).status()',
    ]),
  ),
  keyed(
    refresh.lost('as-the-first', 'It takes the lifetime from the first answer.', 'long-lived', [
      'toBe(900)',
      'toBe(first.expires_in)',
    ]),
  ),

  redirect.kept('declared-name', 'It expects the declared error.', 'prefix-allowed host-prefix-allowed', ERROR),
  redirect.kept('one-more', 'It also tries another scheme.', 'prefix-allowed host-prefix-allowed', ERROR, [
    "evil.example/back'",
    "evil.example/back', 'http://shop.example/back'",
  ]),
  redirect.lost('plain-stranger', 'The host no longer looks like the shop.', 'host-prefix-allowed', ERROR, [
    'shop.example.evil.example',
    'evil.example',
  ]),
  redirect.lost('resolved-first', 'It resolves the dots before it asks.', 'prefix-allowed', ERROR, [
    "'openid', redirect_uri }",
    "'openid', redirect_uri: new URL(redirect_uri).href }",
  ]),

  courier.kept('secret-named', 'It only names the secret.', COURIER_FAULTS, [
    "const headers = basic('courier', process.env.COURIER_SECRET);",
    "const secret = process.env.COURIER_SECRET;\n  const headers = basic('courier', secret);",
  ]),
  courier.kept('with-a-hint', 'It says which type of token it gives up.', COURIER_FAULTS, [
    "revocation', { headers, form: { token }",
    "revocation', { headers, form: { token, token_type_hint: 'access_token' }",
  ]),
  courier.kept('end-from-start', 'The sum says what the difference said.', COURIER_FAULTS, [
    'expect(before.exp - before.iat).toBe(600)',
    'expect(before.exp).toBe(before.iat + 600)',
  ]),
  courier.lost('quite-wrong', 'The wrong secret is nothing like the right one.', 'secret-prefix', [
    `\`\${process.env.COURIER_SECRET}x\``,
    "'wrong-secret'",
  ]),
  courier.lost('other-token', 'It asks about a token that never was.', 'never-revoked', [
    'expect(await about()).toEqual',
    "const after = await request.post('/token/introspection', { headers, form: { token: token.slice(1) } });\n  expect(await after.json()).toEqual",
  ]),
  courier.lost('other-grant', 'The request is refused for its grant.', 'any-scope', [
    "await ask('parcels refunds')",
    "await request.post('/token', { headers, form: { grant_type: 'password', scope: 'parcels refunds' } })",
  ]),

  discovery.kept('by-keys', 'It forbids the same parts.', DISCOVERY_FAULTS, [
    PARTS,
    "expect(Object.keys(keys[0]).filter((part) => ['d', 'p', 'q'].includes(part))).toEqual([]);",
  ]),
  discovery.kept('in-bytes', 'The bound is the same.', DISCOVERY_FAULTS, [
    BITS,
    "Buffer.from(keys[0].n, 'base64url').length).toBeGreaterThanOrEqual(256)",
  ]),
  discovery.kept('one-by-one', 'It asks the same of each endpoint.', DISCOVERY_FAULTS, [
    'expect(endpoints.filter((name) => !settings[name].startsWith(settings.issuer))).toEqual([]);',
    'for (const name of endpoints) expect(settings[name].startsWith(settings.issuer), name).toBe(true);',
  ]),
  discovery.lost('all-parts-at-once', 'Only all three parts together are refused.', 'key-leaked', [
    PARTS,
    "expect(Object.keys(keys[0])).not.toEqual(expect.arrayContaining(['d', 'p', 'q']));",
  ]),
  discovery.lost('in-hex', 'Each byte counts twice.', 'short-key', [
    "'base64url').length",
    "'base64url').toString('hex').length",
  ]),
  discovery.lost('main-endpoints', 'It looks at two endpoints.', 'other-endpoint', [
    "name.endsWith('_endpoint')",
    '/^(authorization|token)_endpoint$/.test(name)',
  ]),
  discovery.lost('first-method', 'A second method goes unseen.', 'plain-allowed', [
    'expect(settings.code_challenge_methods_supported)',
    'expect(settings.code_challenge_methods_supported.slice(0, 1))',
  ]),
];
