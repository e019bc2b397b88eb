import { before, repairedRows } from '../common/rows.mjs';

const HEADLINE = ["'head'", "'headline'"];
const BOOK = "await page.getByRole('button', { name: 'Book' }).click();";

const links = repairedRows('three-links');
const hydration = repairedRows('hydration');
const idle = repairedRows('never-idle');
const option = repairedRows('option');
const autosave = repairedRows('autosave', ["  await page.getByRole('button', { name: 'Save' }).click();\n", '']);
const row = repairedRows('row-moved');
const rich = repairedRows('rich-text');
const folded = repairedRows('folded', before('await expect', "await page.getByText('House rules').click();"));
const response = repairedRows('response', ['/api/bookings', '/api/reservations']);
const current = repairedRows('current');
const tour = repairedRows('tour');
const closing = (dialog) =>
  before(BOOK, `await page.addLocatorHandler(${dialog}, (it) => it.getByRole('button', { name: 'Close' }).click());`);
const digits = repairedRows('digits', [
  "await page.getByLabel('Door code').fill('4071');",
  "for (const [i, digit] of [...'4071'].entries()) await page.getByLabel('Digit').nth(i).fill(digit);",
]);
const stars = repairedRows('stars');
const double = repairedRows('double-click', HEADLINE);
const zone = repairedRows('time-zone', HEADLINE);
const extras = repairedRows('extras', HEADLINE);
const role = repairedRows('role', HEADLINE);
const gone = repairedRows('gone', HEADLINE);
const offline = repairedRows('offline', HEADLINE);

export const pageCases = [
  links.kept('in-the-header', 'link-dead', ['a.rooms', 'header a.rooms']),
  links.kept('first-visible', 'link-dead', ["a.rooms')", "a.rooms').filter({ visible: true }).first()"]),
  links.lost('in-the-footer', 'link-dead', ["a.rooms')", "a.rooms').last()"]),

  hydration.kept('until-ready', 'not-booked', before(BOOK, "await page.locator('body[data-ready]').waitFor();")),
  hydration.kept(
    'ready-asserted',
    'not-booked',
    before(BOOK, "await expect(page.locator('body')).toHaveAttribute('data-ready', 'true');"),
  ),

  idle.kept('wait-dropped', 'wrong-beds', ["  await page.waitForLoadState('networkidle', { timeout: 2000 });\n", '']),

  option.kept('new-value', 'swiss-tax', ["'ch'", "'CH'"]),
  option.kept('by-label', 'swiss-tax', ["'ch'", "{ label: 'Switzerland' }"]),
  option.lost('another-country', 'swiss-tax', ["'ch'", '{ index: 1 }']),

  autosave.kept('no-click', 'not-stored'),
  autosave.lost('no-reload', 'not-stored', ['  await page.reload();\n', '']),

  row.kept('by-name', 'wrong-rate', ["'row').nth(0)", "'row', { name: 'Attic' })"]),
  row.lost('same-rate', 'wrong-rate', ["'row').nth(0)", "'row').nth(1)"]),

  rich.kept('as-text', 'template-lost', ['toHaveValue', 'toHaveText']),
  rich.lost('not-empty', 'template-lost', ["toHaveValue('Dear guest')", 'not.toBeEmpty()']),

  folded.kept('unfolded', 'rule-lost'),

  response.kept('new-route', 'not-booked'),

  current.kept('by-attribute', 'wrong-tab', ["toHaveClass('active')", "toHaveAttribute('aria-current', 'page')"]),
  current.lost('any-tab', 'wrong-tab', [
    "getByRole('link', { name: 'Events' })).toHaveClass('active')",
    "locator('[aria-current]')).toHaveAttribute('aria-current', 'page')",
  ]),

  tour.kept('escape', 'error-dialog', before(BOOK, "await page.keyboard.press('Escape');")),
  tour.kept(
    'handler-for-the-tour',
    'error-dialog',
    closing("page.getByRole('dialog').filter({ hasText: 'New here?' })"),
  ),
  tour.lost('handler-for-any-dialog', 'error-dialog', closing("page.getByRole('dialog')")),

  digits.kept('box-by-box', 'door-stuck'),

  stars.kept('by-role', 'wrong-stars', ["getByAltText('4 of 5 stars')", "getByRole('img', { name: '4 of 5 stars' })"]),
  stars.lost('any-rating', 'wrong-stars', ["getByAltText('4 of 5 stars')", "getByRole('img', { name: /of 5 stars/ })"]),

  double.kept('renamed', 'double-click-dead'),
  double.lost('by-a-button', 'double-click-dead', [
    "getByText('Attic').dblclick()",
    "getByRole('button', { name: 'Edit' }).click()",
  ]),

  zone.kept('renamed', 'day-shifts'),
  zone.lost('in-utc', 'day-shifts', ['America/Los_Angeles', 'UTC']),

  extras.kept('clicked', 'breakfast-breaks', ['.check()', '.click()']),
  extras.lost('unchecked', 'breakfast-breaks', ['.check()', '.uncheck()']),
  extras.lost('no-voucher', 'voucher-breaks', ["'SPRING'", "''"]),
  extras.lost(
    'voucher-cleared',
    'voucher-breaks',
    before("await page.getByRole('button'", "await page.getByLabel('Voucher').clear();"),
  ),

  role.kept('renamed', 'clerk-may-delete'),
  role.lost('as-a-guest', 'clerk-may-delete', ["'clerk', url", "'guest', url"]),
  role.lost('as-nobody', 'clerk-may-delete', [
    "  await context.addCookies([{ name: 'role', value: 'clerk', url: baseURL }]);\n",
    '',
  ]),

  gone.kept('counted', 'delete-dead', ['toBeHidden()', 'toHaveCount(0)']),
  gone.lost(
    'filtered-away',
    'delete-dead',
    before('await expect(page.getByText', "await page.getByLabel('Filter').fill('Tomas');"),
  ),
  gone.lost('another-page', 'delete-dead', before('await expect(page.getByText', "await page.goto('/rules');")),

  offline.kept('renamed', 'needs-network'),
  offline.lost('online', 'needs-network', ['  await context.setOffline(true);\n', '']),
];
