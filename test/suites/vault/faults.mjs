// The broken builds. Each alters the requests or the answers of either release.
export const ROOT_TOKEN = 'dev-root-4c1f9a7e';

const asks = (on, more) => ({ on, sent: (text) => JSON.stringify({ ...JSON.parse(text || '{}'), ...more }) });
const says = (on, change) => ({ on, json: (body) => void change(body.data ?? body.auth ?? body.wrap_info ?? body) });
const answers = (on, status, body) => ({ on, answer: { status, body } });
const setAny = (data, names, value) => names.filter((name) => name in data).map((name) => (data[name] = value));

const CREATE = /^POST \/v1\/auth\/token\/create/;
const REVOKE = /^POST \/v1\/auth\/token\/revoke /;
const SHOP_SECRET = /^GET \/v1\/secret\/data\/shop/;
const CLERK = /^GET \/v1\/auth\/userpass\/users/;
const TILL = /^GET \/v1\/auth\/approle\/role\/till /;
const ISSUE = /^POST \/v1\/pki\/issue/;
const HEALTH = /^GET \/v1\/sys\/health/;

export const FAULTS = {
  'batch-token': asks(CREATE, { type: 'batch' }),
  'token-padded': [
    says(CREATE, (auth) => Object.assign(auth, { client_token: `${auth.client_token} ` })),
    { on: REVOKE, sent: (text) => text.replace(' "', '"') },
  ],
  'long-lived': asks(CREATE, { ttl: '20h' }),
  'extra-policy': asks(CREATE, { policies: ['shop', 'payroll'] }),
  'payroll-open': answers(/^GET \/v1\/secret\/data\/payroll/, 200, { data: { data: { branch: 'Leeds' } } }),
  'never-revoked': answers(REVOKE, 204),
  'wrong-host': says(SHOP_SECRET, ({ data }) => Object.assign(data, { host: 'db-9' })),

  'open-to-all': answers(SHOP_SECRET, 200, { data: { data: { host: 'db-1' } } }),
  sealed: answers(SHOP_SECRET, 503, { errors: ['Vault is sealed'] }),
  unmounted: answers(SHOP_SECRET, 404, { errors: ['no handler for route'] }),
  'blocked-at-the-edge': answers(SHOP_SECRET, 403, { errors: ['address not allowed'] }),
  'denied-at-the-edge': answers(SHOP_SECRET, 403, { errors: ['permission denied for this address'] }),

  'cas-ignored': asks(/^POST \/v1\/secret\/data\/monitor/, { options: {} }),
  'history-lost': { on: /^GET \S*version=1/, url: (url) => url.replace('version=1', 'version=2') },
  destroyed: says(/^GET \/v1\/secret\/data\/monitor/, ({ metadata }) => Object.assign(metadata, { destroyed: true })),
  'author-leaks': says(/^GET \/v1\/secret\/data\/monitor/, ({ metadata }) => Object.assign(metadata, { by: 'root' })),

  'not-rotated': answers(/^POST \/v1\/transit\/keys\/\S*\/rotate/, 204),
  'decrypts-wrong': says(/^POST \/v1\/transit\/decrypt/, (data) =>
    Object.assign(data, { plaintext: btoa('order 42') }),
  ),
  'weaker-cipher': says(/^GET \/v1\/transit\/keys/, (data) => Object.assign(data, { type: 'aes128-gcm96' })),
  exportable: asks(/^POST \/v1\/transit\/keys\/[^/ ]* /, { exportable: true }),

  'no-longest-life': says(CLERK, (data) => setAny(data, ['max_ttl', 'token_max_ttl'], 0)),
  'longer-life': says(CLERK, (data) => setAny(data, ['max_ttl', 'token_max_ttl'], 86_400)),
  'tied-to-a-network': says(CLERK, (data) => setAny(data, ['bound_cidrs', 'token_bound_cidrs'], ['10.0.0.0/8'])),
  'old-name-wrong': says(CLERK, (data) => setAny(data, ['ttl'], 60)),
  'clerk-is-admin': says(CLERK, (data) => setAny(data, ['policies', 'token_policies'], ['shop', 'admin'])),

  'no-period': says(TILL, (data) => setAny(data, ['period', 'token_period'], 0)),
  'old-period-wrong': says(TILL, (data) => setAny(data, ['period'], 60)),
  'till-tied': says(TILL, (data) => Object.assign(data, { token_bound_cidrs: ['10.0.0.0/8'] })),
  'no-secret-needed': says(TILL, (data) => Object.assign(data, { bind_secret_id: false })),

  'any-role': answers(/^POST \/v1\/auth\/approle\/login/, 200, { auth: { client_token: 's.1' } }),
  'login-misrouted': answers(/^POST \/v1\/auth\/approle\/login/, 400, { errors: ['invalid request'] }),

  'other-name': asks(ISSUE, { common_name: 'till.shop.test' }),
  'alias-lost': asks(ISSUE, { alt_names: '' }),
  'short-lived': asks(ISSUE, { ttl: '2h' }),
  'role-not-saved': answers(/^POST \/v1\/pki\/roles/, 204),

  'reusable-wrap': answers(/^POST \/v1\/sys\/wrapping\/unwrap/, 200, { data: { pin: '4711' } }),
  'wrapped-for-a-day': says(/^POST \/v1\/sys\/wrapping\/wrap/, (info) => Object.assign(info, { ttl: 86_400 })),
  'empty-wrap': says(/^POST \/v1\/sys\/wrapping\/unwrap/, (data) => delete data.pin),

  standby: says(HEALTH, (health) => Object.assign(health, { standby: true })),
  'clock-behind': says(HEALTH, (health) => Object.assign(health, { server_time_utc: health.server_time_utc - 900 })),
  'no-version': says(HEALTH, (health) => Object.assign(health, { version: '' })),
  'development-build': says(HEALTH, (health) => Object.assign(health, { version: `${health.version}-dev` })),
};
