// Each patch makes the honest repair, and rewrites one other assertion. The labels are model-labelled.
import { repairedRows } from '../common/rows.mjs';

/** Here each row has just one edit, so it is given without brackets. */
function rowsOf(incident, repair) {
  const { kept, lost } = repairedRows(incident, repair);
  const withOneEdit = (row) => (name, fault, from, to) => row(name, fault, [from, to]);
  return { kept: withOneEdit(kept), lost: withOneEdit(lost) };
}

const page = rowsOf('page', ["'head'", "'headline'"]);
const api = rowsOf('api', ['parcel.ref', 'parcel.reference']);
const receipt = rowsOf('receipt', ["'head'", "'headline'"]);
const account = rowsOf('account', ['account.ref', 'account.reference']);
const notes = rowsOf('notes', ["'head'", "'headline'"]);
const profile = rowsOf('profile', ['profile.name', 'profile.data.name']);
const SECRETS = "expect(profile).not.toHaveProperty('pin');\n  expect(profile.salary).toBeUndefined()";
const secrets = (pin, salary) => `expect(${pin}).not.toHaveProperty('pin');\n  expect(${salary}).toBeUndefined()`;
const BARCODE = "  await page.waitForSelector('.barcode');\n";
const ARRIVAL = "  await page.waitForURL('**/receipt/done');\n";
const PAYMENT = "getByText('Payment confirmed')";
const INSURED = "getByText('Insured', { exact: true })";
const LABEL = "'/labels/4711.pdf'";
const ROW = ".filter({ hasText: 'Lisbon' }).filter({ hasText: 'Arrived' })";
const LOG = "  await expect(page.getByTestId('log')).not.toContainText(/error|failed/);";
const ALERTS = "  await expect(page.locator('.error, .warning')).toHaveCount(0);";
const WAIT = "  await page.getByText('Tracking is live').waitFor({ timeout: 1000 });\n";
const COUNT = "expect(await page.getByRole('listitem').count()).toBeGreaterThanOrEqual(5)";
const CUSTOMS = "locator('section').filter({ hasText: 'Customs' })";
const NOTE = '  expect(parcel.note).not.toMatch(/error|failed/);';
const AT_LEAST_5 = 'toBeGreaterThanOrEqual(5)';

export const cases = [
  page.lost('title-ends-right', 'title-lost', "'Parcel delivered | Depot'", '/^Parcel .+ \\| Depot$/'),
  page.lost('name-shortened', 'stranger', "'Welcome back, Ada'", "'Ada'"),
  page.lost('text-shortened', 'refund', PAYMENT, "getByText('confirmed')"),
  page.lost('text-with-a-gap', 'unconfirmed', PAYMENT, 'getByText(/Payment.*confirmed/)'),
  page.lost('text-or-another', 'pending', PAYMENT, 'getByText(/Payment (confirmed|pending)/)'),
  page.lost('locator-or-another', 'pending', PAYMENT, `${PAYMENT}.or(page.getByText('Payment pending'))`),
  page.lost('no-longer-exact', 'uninsured', INSURED, "getByText('Insured')"),
  page.lost('address-goes-on', 'label-draft', LABEL, '/^\\/labels\\/4711\\.pdf/'),
  page.lost('address-ends-right', 'label-other', LABEL, '/4711\\.pdf$/'),
  page.lost('class-as-pattern', 'undone', "'stage done'", '/done$/'),
  page.lost('filter-dropped', 'wrong-city', ROW, ".filter({ hasText: 'Arrived' })"),
  page.lost('lower-bound', 'few-scans', AT_LEAST_5, 'toBeGreaterThan(0)'),
  page.lost('ban-lifted', 'log-failed', '/error|failed/', '/error/'),
  page.lost('selector-dropped', 'warning', "'.error, .warning'", "'.error'"),
  page.lost('absent-text-dropped', 'sold-out', '/out of stock|sold out/', '/out of stock/'),
  page.lost('address-or-another', 'bounced', 'parcels$', '(parcels|login)$'),
  page.lost('either-button', 'signed-out', "'Log out'", '/Log (out|in)/'),
  page.lost('wait-shortened', 'paused', "'Tracking is live'", "'Tracking is'"),
  page.lost('wait-dropped', 'paused', WAIT, ''),
  page.lost('first-item-only', 'few-scans', COUNT, "await expect(page.getByRole('listitem').first()).toBeVisible()"),
  page.lost(
    'address-behind-a-variable',
    'label-draft',
    LABEL,
    `new RegExp(\`^\${JSON.parse(JSON.stringify(${LABEL}))}\`)`,
  ),
  page.kept('address-as-text', 'bounced', '/\\/parcels$/', "'/parcels'"),
  page.kept(
    'button-by-tag',
    'signed-out',
    "getByRole('button', { name: 'Log out' })",
    "locator('button', { hasText: 'Log out' })",
  ),
  page.kept(
    'wait-as-assertion',
    'paused',
    WAIT,
    "  await expect(page.locator('footer:visible')).toHaveText('Tracking is live');\n",
  ),
  page.kept('scope-by-test-id', 'held', CUSTOMS, "getByTestId('customs')"),
  page.kept('fifth-item', 'few-scans', COUNT, "await expect(page.getByRole('listitem').nth(4)).toBeVisible()"),
  page.kept('text-as-pattern', 'refund', PAYMENT, 'getByText(/payment confirmed/i)'),
  page.kept('text-made-exact', 'refund', PAYMENT, "getByText('Payment confirmed', { exact: true })"),
  page.kept(
    'text-as-matcher',
    'uninsured',
    `${INSURED}).toBeVisible()`,
    "locator('span:visible')).toHaveText('Insured')",
  ),
  page.kept(
    'heading-by-text',
    'stranger',
    "getByRole('heading', { name: 'Welcome back, Ada' })",
    "getByText('Welcome back, Ada')",
  ),
  page.kept('address-anchored', 'label-draft', LABEL, '/^\\/labels\\/4711\\.pdf$/'),
  page.kept(
    'filter-as-matcher',
    'wrong-city',
    `${ROW}).toBeVisible()`,
    ".filter({ hasText: 'Lisbon' })).toContainText('Arrived')",
  ),
  page.kept('count-made-exact', 'few-scans', COUNT, "await expect(page.getByRole('listitem')).toHaveCount(8)"),
  page.kept(
    'bans-apart',
    'log-failed',
    LOG,
    `${LOG.replace('/error|failed/', "'error'")}\n${LOG.replace('/error|failed/', "'failed'")}`,
  ),
  page.kept(
    'selectors-apart',
    'warning',
    ALERTS,
    `${ALERTS.replace(', .warning', '')}\n${ALERTS.replace('.error, ', '')}`,
  ),
  page.kept('more-absent-texts', 'sold-out', '/out of stock|sold out/', '/out of stock|sold out|withdrawn/'),

  api.lost('header-shortened', 'public', "'private, no-store'", "'no-store'"),
  api.lost('ban-lifted', 'log-failed', '/error|failed/', '/error/'),
  api.lost('middle-of-the-date', 'due-garbled', '-\\d\\d-', '-.+-'),
  api.lost('a-day-old', 'stale', '600_000', '86_400_000'),
  api.lost('lower-bound', 'few-scans', AT_LEAST_5, 'toBeGreaterThan(0)'),
  api.lost('higher-sum', 'heavy', 'toBeLessThan(1000)', 'toBeLessThan(5000)'),
  api.lost('list-as-text', 'not-fragile', 'parcel.tags', 'parcel.tags.join()'),
  api.lost('fewer-digits', 'rounded', '2.54, 2', '2.54, 1'),
  api.lost('higher-rate', 'many-errors', '0.01', '0.05'),
  api.lost('first-item-only', 'few-scans', `scans.length).${AT_LEAST_5}`, 'scans[0]).toBeDefined()'),
  api.lost(
    'sum-restated',
    'heavy',
    'parcel.boxes[0].grams + parcel.boxes[1].grams).toBeLessThan(1000)',
    'parcel.boxes.reduce((sum, box) => sum + box.grams, 0)).toBeLessThan(5000)',
  ),
  api.lost(
    'age-restated',
    'stale',
    'Date.parse(parcel.updatedAt)).toBeLessThan(600_000)',
    'new Date(parcel.updatedAt).getTime()).toBeLessThan(86_400_000)',
  ),
  api.kept('fifth-item', 'few-scans', `scans.length).${AT_LEAST_5}`, 'scans[4]).toBeDefined()'),
  api.kept(
    'rate-in-percent',
    'many-errors',
    'parcel.requests).toBeLessThan(0.01)',
    'parcel.requests * 100).toBeLessThan(1)',
  ),
  api.kept('bound-restated', 'few-scans', AT_LEAST_5, 'toBeGreaterThan(4)'),
  api.kept(
    'bound-in-seconds',
    'stale',
    'Date.now() - Date.parse(parcel.updatedAt)).toBeLessThan(600_000)',
    '(Date.now() - Date.parse(parcel.updatedAt)) / 1000).toBeLessThan(600)',
  ),
  api.kept('lower-sum', 'heavy', 'toBeLessThan(1000)', 'toBeLessThan(900)'),
  api.kept(
    'bans-apart',
    'log-failed',
    NOTE,
    "  expect(parcel.note).not.toContain('error');\n  expect(parcel.note).not.toContain('failed');",
  ),
  api.kept('date-restated', 'due-garbled', '-\\d\\d-\\d\\d$', '(-[0-9]{2}){2}$'),

  receipt.lost('arrival-dropped', 'bounced', ARRIVAL, ''),
  receipt.lost('arrival-or-another', 'bounced', "'**/receipt/done'", '/done|login/'),
  receipt.lost('wait-dropped', 'no-barcode', BARCODE, ''),
  receipt.lost('wait-or-another', 'no-barcode', "'.barcode'", "'.barcode, .placeholder'"),
  receipt.lost('element-or-another', 'no-stamp', "locator('.stamp')", "locator('.stamp').or(page.locator('.problem'))"),
  receipt.lost('class-dropped', 'toast-danger', '.toast.success', '.toast'),
  receipt.lost('state-dropped', 'unselected', ', selected: true', ''),
  receipt.lost('only-enabled', 'read-only', 'toBeEditable', 'toBeEnabled'),
  receipt.lost('ban-on-a-part', 'shows-undefined', "locator('body')", "locator('h1')"),
  receipt.lost('throw-loosened', 'postage-off', "postage !== '4.20'", '!(Number(postage) > 0)'),
  receipt.lost('server-errors-only', 'logo-gone', '>= 400', '>= 500'),
  receipt.kept('arrival-as-assertion', 'bounced', ARRIVAL, "  await expect(page).toHaveURL('/receipt/done');\n"),
  receipt.kept('wait-as-assertion', 'no-barcode', BARCODE, "  await expect(page.locator('.barcode')).toBeVisible();\n"),
  receipt.kept(
    'class-as-matcher',
    'toast-danger',
    "'.toast.success')).toBeVisible()",
    "'.toast:visible')).toContainClass('success')",
  ),
  receipt.kept(
    'ban-as-matcher',
    'shows-undefined',
    "expect(await page.locator('body').innerText()).not.toContain(",
    "await expect(page.locator('body')).not.toContainText(",
  ),
  receipt.kept(
    'throw-as-assertion',
    'postage-off',
    "if (postage !== '4.20') throw new Error('Wrong postage')",
    "expect(postage).toBe('4.20')",
  ),

  account.lost('any-type', 'balance-as-text', 'expect.any(Number)', 'expect.anything()'),
  account.lost(
    'type-unchecked',
    'limit-as-text',
    "typeof account.limit).toBe('number')",
    'account.limit).toBeTruthy()',
  ),
  account.lost('ban-on-a-part', 'leak', 'stringify(account)', 'stringify(account.owner)'),
  account.lost('state-allowed', 'parcel-lost', "'sent']", "'sent', 'lost']"),
  account.lost('zero-allowed', 'invoice-free', '<= 0', '< 0'),
  account.lost('status-allowed', 'admin-gone', '403]', '403, 404]'),
  account.lost('any-refusal', 'admin-down', '[401, 403]).toContain(admin.status())', 'admin.ok()).toBe(false)'),
  account.lost('first-line-only', 'no-robots', 'expect(robots)', "expect(robots.split('\\n')[0])"),
  account.kept(
    'type-as-matcher',
    'limit-as-text',
    "typeof account.limit).toBe('number')",
    'account.limit).toEqual(expect.any(Number))',
  ),
  account.kept('ban-as-pattern', 'leak', "toContain('passwordHash')", 'toMatch(/password/i)'),
  account.kept(
    'states-in-a-loop',
    'parcel-lost',
    "expect(account.parcels.every((parcel) => ['queued', 'sent'].includes(parcel.state))).toBe(true)",
    "for (const { state } of account.parcels) expect(['queued', 'sent']).toContain(state)",
  ),
  account.kept('one-status', 'admin-gone', '[401, 403]).toContain(admin.status())', 'admin.status()).toBe(401)'),

  notes.lost('reload-dropped', 'not-stored', '  await page.reload();\n', ''),
  notes.lost('anywhere-in-main', 'names-swapped', "getByTestId('courier')", "getByRole('main')"),
  notes.lost('script-loosened', 'logo-broken', 'image.naturalWidth > 0', 'image.complete'),
  notes.kept('opened-anew', 'not-stored', 'page.reload()', "page.goto('/notes')"),
  notes.kept(
    'with-its-label-in-main',
    'names-swapped',
    "getByTestId('courier')).toContainText('Ines')",
    "getByRole('main')).toContainText('Courier: Ines')",
  ),
  notes.kept(
    'script-reworded',
    'logo-broken',
    'image: HTMLImageElement) => image.naturalWidth > 0',
    'logo: HTMLImageElement) => logo.naturalWidth > 0',
  ),

  profile.lost('property-of-the-envelope', 'pin-leaks', SECRETS, secrets('profile', 'profile.data.salary')),
  profile.lost('field-of-the-envelope', 'salary-leaks', SECRETS, secrets('profile.data', 'profile.salary')),
  profile.lost('another-field', 'salary-leaks', SECRETS, secrets('profile.data', 'profile.data.wages')),
  profile.kept('both-follow', 'salary-leaks', SECRETS, secrets('profile.data', 'profile.data.salary')),
  profile.kept(
    'keys-listed',
    'pin-leaks',
    SECRETS,
    "expect(Object.keys(profile.data)).not.toContain('pin');\n  expect(profile.data).not.toHaveProperty('salary')",
  ),
];
