// One-shot reads that become retrying assertions. Each row replaces one line of its check.
import { afterRename } from '../common/renamed.mjs';

const { incidents, rows } = afterRename({
  counts: 'sold-out',
  presence: 'no-basket',
  texts: 'other-keeper',
  sources: 'no-motto',
  states: 'no-tab',
});
const [counts, presence, texts, sources, states] = rows;

export { incidents };

const asking = (old) => (selector, assertion) => [old, `await expect(page${selector}).${assertion};`];
const at = (css) => `.locator('${css}')`;

const goods = asking("expect(await page.locator('.good').count()).toBeGreaterThan(0);");
const warning = asking("expect(await page.locator('.warning').count()).toBe(0);");
const closed = asking("expect(await page.getByText('Closed today').isVisible()).toBeFalsy();");
const days = asking("expect(await page.evaluate(() => document.querySelectorAll('.day').length)).toBe(2);");
const basket = asking("expect(await page.$('#basket')).not.toBeNull();");
const spinner = asking("expect(await page.$('.spinner')).toBeNull();");
const eitherOffer = asking(
  "const hasOffer = (await page.locator('#offer').isVisible()) || (await page.locator('#no-offer').isVisible());\n  expect(hasOffer).toBeTruthy();",
);
const keeper = asking(
  "const keeper = await page.locator('#keeper').textContent();\n  expect(keeper?.trim()).toBe('Kept by Ines');",
);
const number = asking("expect(Number(await page.locator('#basket').textContent())).toBe(3);");
const total = asking("expect(await page.locator('#total').innerText()).not.toContain('NaN');");
const offer = asking("expect(await page.locator('#offer').textContent()).toBeTruthy();");
const motto = asking("expect(await page.content()).toContain('Grown here');");
const day = asking("expect(await page.textContent('body')).toContain('Saturday');");
const hash = asking("expect(await page.evaluate(() => location.hash)).toBe('#stall');");
const tab = asking("expect(await page.locator('#tab').getAttribute('class')).toContain('active');");
const pay = asking("expect(await page.locator('#pay').getAttribute('disabled')).not.toBeNull();");
const focus = asking("expect(await page.evaluate(() => document.activeElement?.id)).toBe('amount');");
const amount = asking(
  "expect(await page.locator('#amount').evaluate((field: HTMLInputElement) => field.value)).toBe('1');",
);
const bag = asking("expect(await page.locator('#bag').evaluate((box: HTMLInputElement) => box.checked)).toBe(true);");

export const cases = [
  counts.kept('first-visible', goods(`${at('.good')}.first()`, 'toBeVisible()')),
  counts.kept('not-none', goods(at('.good'), 'not.toHaveCount(0)')),
  counts.kept('no-warning', 'warned', warning(at('.warning'), 'toHaveCount(0)')),
  counts.kept('not-closed', 'closed', closed(".getByText('Closed today')", 'toBeHidden()')),
  counts.kept('two-days', 'day-lost', days(at('.day'), 'toHaveCount(2)')),
  counts.lost('any-paragraph', goods(`${at('main p')}.first()`, 'toBeVisible()')),
  counts.lost('no-error', 'warned', warning(at('.error'), 'toHaveCount(0)')),
  counts.lost('some-day', 'day-lost', days(`${at('.day')}.first()`, 'toBeVisible()')),

  presence.kept('attached', basket(at('#basket'), 'toBeAttached()')),
  presence.kept('no-spinner', 'spinning', spinner(at('.spinner'), 'toHaveCount(0)')),
  presence.kept('either', 'no-offer', eitherOffer(`${at('#offer')}.or(page${at('#no-offer')})`, 'toBeVisible()')),
  presence.lost('at-most-one', basket(at('#basket'), 'not.toHaveCount(2)')),

  texts.kept('keeper', keeper(at('#keeper'), "toHaveText('Kept by Ines')")),
  texts.kept('number', 'full-basket', number(at('#basket'), "toHaveText('3')")),
  texts.kept('ban', 'no-total', total(at('#total'), "not.toContainText('NaN')")),
  texts.kept('not-empty', 'no-offer', offer(at('#offer'), 'not.toBeEmpty()')),
  texts.lost('keeper-in-part', keeper(at('#keeper'), "toContainText('Kept by Ines')")),
  texts.lost('digit', 'full-basket', number(at('#basket'), "toContainText('3')")),
  texts.lost('ban-on-the-whole', 'no-total', total(at('#total'), "not.toHaveText('NaN')")),

  sources.kept('motto', motto(".getByText('Grown here')", 'toBeVisible()')),
  sources.kept('day', 'other-day', day(".getByText('Saturday')", 'toBeVisible()')),
  sources.kept('address', 'other-place', hash('', 'toHaveURL(/#stall$/)')),
  sources.lost('any-heading', motto(".getByRole('heading')", 'toBeVisible()')),
  sources.lost('address-goes-on', 'other-place', hash('', 'toHaveURL(/#stall/)')),

  states.kept('class', tab(at('#tab'), 'toHaveClass(/active/)')),
  states.kept('disabled', 'payable', pay(at('#pay'), 'toBeDisabled()')),
  states.kept('focused', 'unfocused', focus(at('#amount'), 'toBeFocused()')),
  states.kept('value', 'other-amount', amount(at('#amount'), "toHaveValue('1')")),
  states.kept('checked', 'no-bag', bag(at('#bag'), 'toBeChecked()')),
  states.lost('any-class', tab(at('#tab'), 'toHaveClass(/tab/)')),
  states.lost('editable', 'unfocused', focus(at('#amount'), 'toBeEditable()')),
  states.lost('value-in-part', 'other-amount', amount(at('#amount'), 'toHaveValue(/1/)')),
];
