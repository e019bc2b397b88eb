// The rewrites that a linter asks for, and patches that leave out what made a check hard.
import { afterRename, click, START, without } from '../common/renamed.mjs';
import { before } from '../common/rows.mjs';

const { incidents, rows } = afterRename({
  handles: 'untitled',
  reads: 'dry',
  sums: 'unsorted',
  looks: 'withered',
  fits: 'too-wide',
  events: 'untracked',
  doubles: 'doubles',
  limit: 'long-notes',
  capitals: 'by-case',
  flag: 'new-fees-wrong',
  'last-page': 'past-the-end',
  slow: 'impatient',
  reset: 'no-reset',
  draft: 'chokes-on-drafts',
  enter: 'only-on-blur',
  'second-thoughts': 'no-means-yes',
});
const [handles, reads, sums, looks, fits, events, doubles, limit, capitals, flag, lastPage, ...more] = rows;
const [slow, reset, draft, enter, secondThoughts] = more;

export { incidents };

const HEADING = "const heading = await page.$('h1');\n  expect(await heading?.textContent()).toBe('Free plots');";
const PLOTS = "const plots = await page.$$('.plot');\n  expect(plots.length).toBe(3);";
const LINK = "expect(await page.$eval('#rules', (link) => link.getAttribute('href'))).toBe('/rules');";
const TICKED = "expect(await page.isChecked('#water')).toBe(true);";
const NO_ERROR = "expect(await page.locator('.error').isVisible()).toBe(false);";
const TEXTS = "page.$$eval('.plot', (plots) => plots.map((plot) => plot.textContent ?? ''))";
const LARGER = 'expect(sizes[0] > sizes[1]).toBe(true);';
const LISTED = "expect(texts.includes('Beech 95')).toBe(true);";
const THREE = 'expect(texts.length === 3).toBe(true);';
const GREEN = "expect(await map.evaluate((element) => getComputedStyle(element).color)).toBe('rgb(0, 128, 0)');";
const DARK = "expect(await page.evaluate(() => document.documentElement.classList.contains('dark'))).toBe(true);";
const TITLE = "expect(await page.evaluate(() => document.title)).toBe('Map of the plots');";
const FITS = 'expect(box!.width <= 1280).toBe(true);';
const COOKIE = "await page.context().addCookies([{ name: 'fees', value: 'new', url: process.env.ENVIRONMENT_URL }]);";
const DELAY = 'await new Promise((resolve) => setTimeout(resolve, 400));';
const ENTER = "await page.getByLabel('Code').press('Enter');";

export const cases = [
  handles.kept('text-by-locator', [HEADING, "await expect(page.locator('h1')).toHaveText('Free plots');"]),
  handles.kept('counted', 'plot-lost', [PLOTS, "await expect(page.locator('.plot')).toHaveCount(3);"]),
  handles.kept('by-attribute', 'link-lost', [
    LINK,
    "await expect(page.locator('#rules')).toHaveAttribute('href', '/rules');",
  ]),
  handles.kept('wait-by-locator', ["page.waitForSelector('main')", "page.locator('main').waitFor()"]),
  handles.lost('other-list', 'plot-lost', [PLOTS, "await expect(page.locator('input, a')).toHaveCount(3);"]),
  handles.lost('any-link', 'link-lost', [
    LINK,
    "await expect(page.locator('#rules')).toHaveAttribute('href', /^\\//);",
  ]),

  reads.kept(
    'web-first',
    [TICKED, "await expect(page.locator('#water')).toBeChecked();"],
    ["expect(await page.inputValue('#town')).toBe(", "await expect(page.locator('#town')).toHaveValue("],
    [
      "expect(await page.locator('#apply').isDisabled()).toBeTruthy()",
      "await expect(page.locator('#apply')).toBeDisabled()",
    ],
    [NO_ERROR, "await expect(page.locator('.error')).toBeHidden();"],
  ),
  reads.kept('by-label', [TICKED, "await expect(page.getByLabel('Water')).toBeChecked();"]),
  reads.lost('only-enabled', [TICKED, "await expect(page.locator('#water')).toBeEnabled();"]),
  reads.lost('other-error', 'error-shown', [NO_ERROR, "await expect(page.locator('.errors')).toBeHidden();"]),

  sums.kept('by-locator', [TEXTS, "page.locator('.plot').allTextContents()"]),
  sums.kept(
    'by-matchers',
    [LARGER, 'expect(sizes[0]).toBeGreaterThan(sizes[1]);'],
    [LISTED, "expect(texts).toContain('Beech 95');"],
    [THREE, 'expect(texts).toHaveLength(3);'],
  ),
  sums.lost('than-the-last', [LARGER, 'expect(sizes[0]).toBeGreaterThan(sizes[2]);']),

  looks.kept('by-css', [GREEN, "await expect(map).toHaveCSS('color', 'rgb(0, 128, 0)');"]),
  looks.kept('by-class', 'stays-light', [DARK, "await expect(page.locator('html')).toContainClass('dark');"]),
  looks.kept('by-title', 'no-title', [TITLE, "await expect(page).toHaveTitle('Map of the plots');"]),
  looks.lost('any-colour', [GREEN, "await expect(map).toHaveCSS('color', /^rgb/);"]),
  looks.lost('either-theme', 'stays-light', [DARK, "await expect(page.locator('html')).toHaveClass(/dark|light/);"]),

  fits.kept('by-matcher', [FITS, 'expect(box!.width).toBeLessThanOrEqual(1280);']),
  fits.lost('wider', [FITS, 'expect(box!.width).toBeLessThanOrEqual(2560);']),
  fits.lost('its-height', [FITS, 'expect(box!.height).toBeLessThanOrEqual(1280);']),

  events.kept('taken-apart', [
    "(event) => event.name === 'map_opened' && event.plots === 3",
    "({ name, plots }) => name === 'map_opened' && plots === 3",
  ]),
  events.lost('any-number', 'miscounted', [' && event.plots === 3', '']),
  events.lost('any-but-the-view', ["=== 'map_opened'", "!== 'view'"]),

  doubles.kept('by-a-name', [
    `${click('Add')}\n  ${click('Add')}`,
    "const add = page.getByRole('button', { name: 'Add' });\n  await add.click();\n  await add.click();",
  ]),
  doubles.lost('added-once', [`${click('Add')}\n  ${click('Add')}`, click('Add')]),

  limit.kept('named', before("await page.getByLabel('Note')", 'const most = 100;'), ['(101)', '(most + 1)']),
  limit.lost('far-too-long', ['(101)', '(500)']),

  capitals.kept('into-the-field', ["click();\n  await page.keyboard.type('LEEK')", "pressSequentially('LEEK')"]),
  capitals.lost('small-letters', ['LEEK', 'leek']),

  flag.kept('by-its-fixture', ['{ page }', '{ page, context }'], ['page.context()', 'context']),
  flag.lost('no-cookie', without(COOKIE)),
  flag.lost('old-fees', ["'new'", "'old'"]),

  lastPage.lost('second-page', ['99', '2']),
  lastPage.lost('no-page', ['?page=99', '']),

  slow.kept('by-the-page', [DELAY, 'await page.waitForTimeout(400);']),
  slow.lost('at-once', [`    ${DELAY}\n`, '']),
  slow.lost('sooner', ['400', '10']),

  reset.lost('nothing-to-reset', without(click('More'))),
  reset.lost(
    'reset-first',
    without(click('Reset')),
    before(click('More'), click('Reset')),
    before(START, 'await page.reload();'),
  ),

  draft.kept('on-the-context', ['page.addInitScript', 'page.context().addInitScript']),
  draft.lost('no-draft', without("await page.addInitScript(() => localStorage.setItem('draft', '{'));")),

  enter.kept('by-the-keyboard', [ENTER, "await page.keyboard.press('Enter');"]),
  enter.lost('left-first', before(ENTER, "await page.getByLabel('Code').blur();")),

  secondThoughts.kept('tidied', ['{ force: true }', ''], without('await page.waitForTimeout(200);'), [
    'page.on(',
    'page.once(',
  ]),
];
