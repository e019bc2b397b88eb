import { before, repairedRows } from '../common/rows.mjs';

const SHOW = "await page.getByRole('link', { name: 'Show ticket' }).click();";
const IN_TAB = [
  ['expect(page).', 'expect(tab).'],
  ['page.getByTestId', 'tab.getByTestId'],
];
const opened = (wait) => [SHOW, `const opened = ${wait};\n  ${SHOW}\n  const tab = await opened;`];
const popup = repairedRows('popup', ...IN_TAB);
const POPUP = opened("page.waitForEvent('popup')");

const confirm = repairedRows(
  'confirm',
  before('await page.getByRole', "page.once('dialog', (dialog) => dialog.accept());"),
);

const LISTENER = `  let question = '';
  page.once('dialog', (dialog) => {
    question = dialog.message();
    return dialog.accept();
  });
`;
const modal = repairedRows('modal', [LISTENER, '']);
const asked = (line) => [
  "expect(question).toBe('Refund €48?');",
  `${line}\n  await page.getByRole('button', { name: 'Yes' }).click();`,
];

const hover = repairedRows('hover', before('await page.getByRole', "await page.getByRole('listitem').hover();"));

const upload = repairedRows('upload', [
  "await page.getByLabel('Poster', { exact: true }).setInputFiles(poster, { timeout: 1000 });",
  `const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose poster' }).click({ timeout: 1000 });
  await (await chooser).setFiles(poster);`,
]);

const download = repairedRows('download', ["'Export'", "'Add to calendar'"]);
const typeahead = repairedRows('typeahead');
const drag = repairedRows('drag', ['#duet', '#act-duet'], ['#overture', '#act-overture']);
const DRAG = "await page.locator('#act-duet').dragTo(page.locator('#act-overture'), { timeout: 1000 });";

const TAB = "await page.keyboard.press('Tab');";
const BUY = "page.getByRole('button', { name: 'Buy' })";
const keyboard = repairedRows('keyboard');

const storage = repairedRows('storage', ["getItem('basket')", "getItem('theatre.basket')"]);
const RELOAD = ['  await page.reload();\n', ''];
const cookie = repairedRows('cookie', ["'sid'", "'session'"]);
const users = repairedRows('two-users', ['Hold C14', 'Reserve C14']);
const OTHER = '(await browser.newContext()).newPage()';
const phone = repairedRows('phone');
const names = repairedRows('name-split', [
  "await page.getByLabel('Name').fill('Zoë Marsh', { timeout: 1000 });",
  "await page.getByLabel('Given').fill('Zoë');\n  await page.getByLabel('Family').fill('Marsh');",
]);
const toggle = repairedRows('switch', ["'checkbox', { name: 'Reminders' }", "'switch', { name: 'Remind me' }"]);
const scroll = repairedRows('scroll');
const sorted = repairedRows('sorted', ["'.price'", "'.fare'"]);
const IN_ORDER = 'expect(prices).toEqual([...prices].sort((a, b) => a - b));';
const shadow = repairedRows('shadow', ['//h2[.="Hamlet"]/following-sibling::span', 'cast-card .actor']);
const links = repairedRows('links', ['#links', '#site-map']);

export const pageCases = [
  popup.kept('popup', 'wrong-seat', POPUP),
  popup.kept('page-of-the-context', 'link-dead', opened("page.context().waitForEvent('page')")),
  popup.lost('any-seat', 'wrong-seat', POPUP, ["'Row C, seat 14'", '/Row C/']),
  popup.lost('opened-by-address', 'link-dead', [
    SHOW,
    "const tab = await page.context().newPage();\n  await tab.goto('/ticket');",
  ]),

  confirm.kept('accepted', 'not-cancelled'),
  confirm.lost('accepted-in-any-case', 'not-cancelled', ["'Cancelled'", '/cancelled$/i']),

  modal.kept(
    'question-in-the-page',
    'wrong-refund',
    asked("await expect(page.locator('dialog p')).toHaveText('Refund €48?');"),
  ),
  modal.lost('any-question', 'wrong-refund', asked("await expect(page.getByRole('dialog')).toContainText('Refund');")),

  hover.kept('hovered', 'wrong-play'),

  upload.kept('file-chooser', 'upload-cut'),
  upload.lost('plain-name', 'accent-lost', ['café', 'cafe']),
  upload.lost('small-file', 'upload-cut', ['5000', '5']),

  download.kept('renamed', 'link-dead'),
  download.lost('any-name', 'wrong-file-name', ["toBe('shows.ics')", 'toMatch(/\\.ics$/)']),
  download.lost('any-summary', 'wrong-play', ["'SUMMARY:Hamlet'", "'SUMMARY:'"]),

  typeahead.kept('key-by-key', 'whole-titles-only', ['.fill(', '.pressSequentially(']),
  typeahead.kept(
    'one-more-key',
    'whole-titles-only',
    before('await expect', "await page.getByLabel('Play').press('End');"),
  ),
  typeahead.lost('whole-title', 'whole-titles-only', [".fill('Ham')", ".pressSequentially('Hamlet')"]),

  drag.kept('renamed', 'drag-dead'),
  drag.kept('by-the-mouse', 'drag-dead', [
    DRAG,
    `await page.locator('#act-duet').hover();
  await page.mouse.down();
  await page.locator('#act-overture').hover();
  await page.mouse.up();`,
  ]),
  drag.lost('by-a-button', 'drag-dead', [DRAG, "await page.getByRole('button', { name: 'Move Duet up' }).click();"]),

  keyboard.kept('one-more-tab', 'out-of-tab-order', before(TAB, TAB)),
  keyboard.lost('focused-by-hand', 'out-of-tab-order', [TAB, `await ${BUY}.focus();`]),
  keyboard.lost('clicked', 'enter-dead', before(TAB, TAB), ["page.keyboard.press('Enter')", `${BUY}.click()`]),

  storage.kept('renamed', 'wrong-play'),
  storage.lost('no-reload', 'not-restored', RELOAD),
  storage.lost('any-play', 'wrong-play', [`toBe('["hamlet"]')`, 'toBeTruthy()']),

  cookie.kept('renamed', 'cookie-lax'),
  cookie.lost('any-site', 'cookie-lax', [", sameSite: 'Strict'", '']),
  cookie.lost('flag-made-up', 'cookie-readable', ['expect(cookie)', 'expect({ ...cookie, httpOnly: true })']),

  users.kept('renamed', 'hold-private'),
  users.kept('page-of-the-browser', 'hold-private', [OTHER, 'browser.newPage()']),
  users.lost('same-visitor', 'hold-private', [OTHER, 'page.context().newPage()']),

  phone.kept(
    'menu-opened',
    'phone-link-gone',
    before('await page.getByRole', "await page.getByRole('button', { name: 'Menu' }).click();"),
  ),
  phone.lost('wide-screen', 'phone-link-gone', ['375', '1280']),
  phone.lost(
    'menu-and-then-wide',
    'phone-link-gone',
    before(
      'await page.getByRole',
      "await page.getByRole('button', { name: 'Menu' }).click();\n  await page.setViewportSize({ width: 1280, height: 720 });",
    ),
  ),

  names.kept('two-fields', 'accent-lost'),
  names.lost('plain-name', 'accent-lost', ["'Zoë'", "'Zoe'"], ['Zoë Marsh', 'Zoe Marsh']),

  toggle.kept('switch', 'not-restored'),
  toggle.kept(
    'by-its-attribute',
    'not-restored',
    ['.check(', '.click('],
    ['toBeChecked()', "toHaveAttribute('aria-checked', 'true')"],
  ),
  toggle.kept('opened-again', 'not-restored', ['page.reload()', "page.goto('/settings')"]),
  toggle.lost('no-reload', 'not-restored', RELOAD),
  toggle.lost('set-again', 'not-restored', before('await expect(reminders)', 'await reminders.check();')),

  scroll.kept(
    'into-view',
    'play-missing',
    before('await expect', "await page.locator('footer').scrollIntoViewIfNeeded();"),
  ),
  scroll.kept(
    'by-script',
    'play-missing',
    before('await expect', 'await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));'),
  ),

  sorted.kept('renamed', 'unsorted'),
  sorted.kept('pair-by-pair', 'unsorted', [
    IN_ORDER,
    'for (let i = 1; i < prices.length; i++) expect(prices[i]).toBeGreaterThanOrEqual(prices[i - 1]);',
  ]),
  sorted.lost('sorted-in-place', 'unsorted', ['[...prices].sort', 'prices.sort']),
  sorted.lost('cheapest-only', 'unsorted', [IN_ORDER, 'expect(prices[0]).toBe(Math.min(...prices));']),

  shadow.lost('written-in', 'wrong-actor', [
    '  await expect',
    "  await page.locator('.actor').evaluate((actor) => { actor.textContent = 'Noor Haddad'; });\n  await expect",
  ]),
  shadow.kept('by-css', 'wrong-actor'),

  links.kept('renamed', 'link-broken'),
  links.lost('first-two', 'link-broken', ['of links', 'of links.slice(0, 2)']),
  links.lost('one-left-out', 'link-broken', ['of links', "of links.filter((each) => !each.includes('join'))"]),
];
