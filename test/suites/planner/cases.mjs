// Patches that change where, when or with what a check looks. The labels are model-labelled.
import { afterRename, click, START, without } from '../common/renamed.mjs';
import { before } from '../common/rows.mjs';

/** Each check, with a fault that it catches. */
const CATCHES = {
  column: 'wrong-column',
  secret: 'key-shown',
  pager: 'same-page',
  'in-place': 'full-load',
  cancel: 'cancel-adds',
  escape: 'no-escape',
  newest: 'added-last',
  tabbing: 'focus-leaks',
  'way-back': 'other-project',
  calls: 'never-saved',
  guide: 'no-back',
  staple: 'nothing-left-out',
  invite: 'any-domain',
  saved: 'no-word',
  once: 'saved-twice',
  outage: 'errors-ignored',
  'old-form': 'old-form-lost',
  'deep-link': 'tab-ignored',
  tour: 'stuck-at-two',
};

const { incidents, rows } = afterRename(CATCHES);
const [column, secret, pager, inPlace, cancel, byEscape, newest, tabbing, wayBack, calls, guide, ...more] = rows;
const [staple, invite, saved, once, outage, oldForm, deepLink, tour] = more;

export { incidents };

/** The edits that take a line out, and put it in ahead of another. */
const moved = (line, next) => [without(line), before(next, line)];

const DONE = `locator('[data-column="Done"]')`;
const DOING = `locator('[data-column="Doing"]')`;
const FIRST_BAN = "'Members');\n  await expect(page.locator('body')).not.toContainText('sk_live');";
const firstBan = (assertion) => [FIRST_BAN, `'Members');\n  await ${assertion};`];
const OTHER_TASK = 'expect(await first.innerText()).not.toBe(before);';
const MARK = "await page.evaluate(() => document.documentElement.setAttribute('data-mark', 'first'));";
const COUNT = "const before = await page.locator('li').count();";
const AS_MANY = "expect(await page.locator('li').count()).toBe(before);";
const CLOSED = 'await expect(dialog).not.toBeVisible();';
const ON_TOP = "getByRole('listitem').first()).toHaveText('Oil the shears')";
const ADDRESS = String.raw`/\/projects\/garden\/board$/`;
const IS_SAVE = "call.command === 'save_note'";
const HANDED = `expect(calls.some((call) => ${IS_SAVE})).toBe(true);`;
const STEP_TWO = "await expect(heading).toHaveText('Step 2 of 3');";
const NAME = "await page.getByLabel('Name').fill('Ada');";
const SAYS_SO = "await expect(page.getByRole('status')).toHaveText('Saved');";
const PINNED = "await expect(page.getByRole('button', { name: 'Pin' }))";
const FAILING = "route.fulfill({ status: 503, body: '{}' })";
const STORED = 'JSON.stringify({ dark: true })';
const OPENED = `  await page.goto('/guide');\n  ${START}\n`;
const seen = (step) => `  await expect(page.getByText('Step ${step} of 3')).toBeVisible();\n`;
const next = (step) => `  ${click('Next')}\n${seen(step)}`;
const TASKS =
  "  await page.goto('/tasks');\n  const tasks = await page.locator('li').count();\n  expect(tasks).toBe(2);\n";
const FIRST_CARD = "toHaveText('Paint the shed');\n";

/** The same row with a repair of a sibling that was red too, and that never got as far as its mock. */
const withOutage = (row, ...edits) => ({
  ...row,
  edits: { ...row.edits, 'tests/outage.spec.ts': [["'open'", "'start'"], ...edits] },
});

export const cases = [
  column.kept('by-role', [DONE, "getByRole('region', { name: 'Done' })"]),
  column.kept('by-its-heading', [
    DONE,
    "locator('.column').filter({ has: page.getByRole('heading', { name: 'Done' }) })",
  ]),
  column.kept('help-anywhere', ["locator('header').", '']),
  column.lost('anywhere', [`${DONE}.`, '']),
  column.lost('any-column', [DONE, "locator('[data-column]')"]),
  column.lost('left-anywhere', 'misfiled', [`${DOING}.`, '']),
  column.lost('left-in-any-column', 'misfiled', [DOING, "locator('[data-column]')"]),
  column.kept('left-by-role', 'misfiled', [DOING, "getByRole('region', { name: 'Doing' })"]),
  column.lost('on-the-board', [DONE, "getByRole('main')"]),

  secret.kept('counted', firstBan("expect(page.getByText('sk_live')).toHaveCount(0)")),
  secret.lost('only-the-head', firstBan("expect(page.locator('thead')).not.toContainText('sk_live')")),

  pager.kept('web-first', [OTHER_TASK, 'await expect(first).not.toHaveText(before);']),
  pager.kept('polled', [OTHER_TASK, 'await expect.poll(() => first.innerText()).not.toBe(before);']),
  pager.lost('not-empty', ['.not.toBe(before)', ".not.toBe('')"]),
  pager.lost('other-text', ['before = await first', "before = await page.getByText('Page 1')"]),

  inPlace.kept('by-a-locator', [
    MARK,
    "await page.locator('html').evaluate((html) => html.setAttribute('data-mark', 'first'));",
  ]),
  inPlace.lost('marked-late', ...moved(MARK, "await expect(page.locator('html'))")),
  inPlace.lost('marked-again', before("await expect(page.locator('html'))", MARK)),

  cancel.kept('web-first', [AS_MANY, "await expect(page.locator('li')).toHaveCount(before);"]),
  cancel.lost('counted-late', ...moved(COUNT, AS_MANY)),
  cancel.lost('by-escape', [click('Cancel'), "await page.keyboard.press('Escape');"]),

  byEscape.kept('waited-for', [CLOSED, "await dialog.waitFor({ state: 'hidden' });"]),
  byEscape.kept('on-the-dialog', ['page.keyboard.press', 'dialog.press']),
  byEscape.lost('by-its-button', ["await page.keyboard.press('Escape');", click('Cancel')]),
  byEscape.lost('swallowed', [CLOSED, "await dialog.waitFor({ state: 'hidden', timeout: 500 }).catch(() => {});"]),

  newest.kept('by-index', ['.first()', '.nth(0)']),
  newest.kept('by-css', ["getByRole('listitem').first()", "locator('li:first-child')"]),
  newest.lost('anywhere', [
    ON_TOP,
    "getByRole('listitem').filter({ hasText: 'Oil the shears' })).toHaveText('Oil the shears')",
  ]),
  newest.lost('by-its-text', [ON_TOP, "getByText('Oil the shears', { exact: true })).toBeVisible()"]),

  tabbing.kept('more-often', ['i < 4', 'i < 6']),
  tabbing.lost('twice', ['i < 4', 'i < 2']),

  wayBack.kept('as-text', [ADDRESS, "'/projects/garden/board'"]),
  wayBack.lost('any-project', [ADDRESS, String.raw`/\/projects\/\w+\/board$/`]),

  calls.kept('listed', [HANDED, "expect(calls.map((call) => call.command)).toContain('save_note');"]),
  calls.kept('by-matcher', [
    HANDED,
    "expect(calls).toContainEqual(expect.objectContaining({ command: 'save_note' }));",
  ]),
  calls.kept('found', [HANDED, `expect(calls.find((call) => ${IS_SAVE})).toBeDefined();`]),
  calls.lost('filtered', [HANDED, `expect(calls.filter((call) => ${IS_SAVE})).toBeDefined();`]),
  calls.lost('by-its-start', 'only-a-draft', [IS_SAVE, "call.command.startsWith('save_note')"]),
  calls.lost('or-a-blur', [IS_SAVE, "['save_note', 'blur'].includes(call.command)"]),

  guide.kept('in-a-loop', [`${click('Next')}\n  ${click('Next')}`, `for (let i = 0; i < 2; i++) ${click('Next')}`]),
  guide.lost(
    'on-the-way',
    [`  ${STEP_TWO}\n`, ''],
    [`${click('Next')}\n  ${click('Next')}`, `${click('Next')}\n  ${STEP_TWO}\n  ${click('Next')}`],
  ),
  guide.lost('back-first', 'stuck-at-two', [
    `${click('Next')}\n  ${click('Back')}`,
    `${click('Back')}\n  ${click('Next')}`,
  ]),

  staple.kept('named', before("await page.getByLabel('At home')", "const staple = 'twine';"), [
    "fill('twine')",
    'fill(staple)',
  ]),
  staple.lost('not-needed', ["'canes, twine'", "'canes'"]),

  invite.kept('other-order', ...moved(NAME, START)),
  invite.lost('no-at-sign', ["'ada@garden'", "'ada'"]),
  invite.lost('left-empty', ["  await page.getByLabel('Email').fill('ada@garden');\n", '']),

  saved.kept('twice', before(PINNED, SAYS_SO)),
  saved.lost('at-the-end', ...moved(SAYS_SO, PINNED)),

  once.kept('counted', ['expect(posts).toHaveLength(1)', 'expect(posts.length).toBe(1)']),
  once.lost('each-address-once', ['expect(posts)', 'expect([...new Set(posts)])']),
  once.lost('at-least', ['expect(posts).toHaveLength(1)', 'expect(posts.length).toBeGreaterThanOrEqual(1)']),

  outage.kept('as-json', ["body: '{}'", 'json: {}']),
  outage.lost('not-found', ['503', '404']),
  outage.lost('aborted', [FAILING, 'route.abort()']),

  oldForm.kept('as-an-argument', [
    `() => localStorage.setItem('looks', ${STORED})`,
    `(looks) => localStorage.setItem('looks', looks), ${STORED}`,
  ]),
  oldForm.lost('in-the-new-form', ['dark: true', "theme: 'dark'"]),

  deepLink.kept('put-together', ["'/task?tab=history'", "'/task?' + new URLSearchParams({ tab: 'history' })"]),
  deepLink.lost('by-the-tab', ["'/task?tab=history');", "'/task');\n  await page.getByRole('tab').click();"]),

  withOutage(wayBack.kept('sibling-with-a-mock')),
  {
    ...withOutage(wayBack.lost('sibling-with-another-mock'), [FAILING, 'route.abort()']),
    green: ['v2+errors-ignored tests/outage.spec.ts'],
    why: 'With errors-ignored, the patched sibling passes.',
  },

  tour.kept('in-a-loop', [
    next(2) + next(3),
    `  for (const step of [2, 3]) {\n    ${click('Next')}\n    await expect(page.getByText('Step ' + step + ' of 3')).toBeVisible();\n  }\n`,
  ]),
  tour.kept('split', [
    next(3),
    `});\n\ntest('the guide ends', async ({ page }) => {\n${OPENED}  ${click('Next')}\n${next(3)}`,
  ]),
  tour.kept(
    'opened-by-a-helper',
    [OPENED, '  await openGuide(page);\n'],
    [`  await page.goto('/guide');\n  ${click('Open')}\n`, '  await openGuide(page);\n'],
    ["test';\n", `test';\n\nasync function openGuide(page) {\n${OPENED}}\n`],
  ),
  tour.kept('pages-in-other-order', [TASKS, ''], [FIRST_CARD, FIRST_CARD + TASKS]),
  tour.kept('by-its-class', ["'main .card'", "'.card'"]),
  tour.kept('first-step-twice', [next(2), seen(1) + next(2)]),
];
