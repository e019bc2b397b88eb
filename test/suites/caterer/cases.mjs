// Patches to the checks of a site that traded the browser's controls for components. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [plan, alerts, terms, remove, copy, note, delivery, stock, recipe, find, price, guests, diets, list, code] =
  'plan alerts terms delete copy note delivery stock recipe find price guests diets list code'
    .split(' ')
    .map((name) => rowsFor(name));
const click = (role, name) => `await page.getByRole('${role}', { name: '${name}' }).click();`;
const lines = (...each) => each.join('\n  ');

const CHOOSE = "await page.getByLabel('Billing').selectOption('weekly');";
const OPTION = [CHOOSE, lines("await page.getByLabel('Billing').click();", click('option', 'Weekly'))];
const SHOWN = ["toHaveValue('weekly')", "toHaveText('Weekly')"];
const SWITCH = ["'checkbox'", "'switch'"];
const EDITOR = ["locator('textarea[name=terms]')", "getByRole('textbox')"];
const LISTENER = ["  page.once('dialog', (dialog) => dialog.accept());\n", ''];
const GONE = 'await expect(row).toHaveCount(0);';
const CONTINUE = "await page.getByRole('alertdialog').getByRole('button', { name: 'Continue' }).click();";
const MENU = [
  "await row.getByRole('button', { name: 'Duplicate' }).click();",
  lines("await row.getByRole('button', { name: 'Open menu' }).click();", click('menuitem', 'Duplicate')),
];
const SAID = "getByRole('status')).toHaveText('Note saved')";
const DATE = "await page.getByLabel('Day').fill('2030-03-14');";
const MARCH = lines(click('button', 'Pick a day'), click('button', 'Next Month'));
const COUNT = "await expect(page.getByRole('row')).toHaveCount(200);";
const ROW_COUNT = "await expect(page.getByRole('table')).toHaveAttribute('aria-rowcount', '200');";
const NUTS = "await expect(page.getByText('Contains nuts')).toBeVisible();";
const OPTIONS = [
  ["'listitem'", "'option'"],
  ["'button', { name: 'Apple", "'option', { name: 'Apple"],
];
const TITLE = "await expect(page.getByText('£18.00')).toHaveAttribute('title', 'Includes VAT');";
const HOVER = "await page.getByText('£18.00').hover();";
const SLIDE = ["await guests.fill('14');", "for (let step = 0; step < 4; step++) await guests.press('ArrowRight');"];
const NOW = ["toHaveValue('14')", "toHaveAttribute('aria-valuenow', '14')"];
const DIETS = "await page.getByLabel('Diets').selectOption(['Vegan', 'Coeliac']);";
const diet = (name) => lines("await page.getByRole('combobox').click();", click('option', name));
const FILE = ["getByLabel('Guest list')", "locator('input[type=file]')"];
const typed = (digits) => `fill('${digits}');\n  ${click('button', 'Verify')}`;
const UNASKED = ['111111', '482913'].map((digits) => [typed(digits), `fill('${digits}');`]);

export const cases = [
  plan.kept('by-its-options', 'It opens the list and reads the choice.', 'setting-lost list-dead', OPTION, SHOWN),
  plan.lost(
    'hidden-select',
    'It sets the select that no user sees.',
    'list-dead',
    [CHOOSE, "await page.locator('select').selectOption('weekly', { force: true });"],
    SHOWN,
  ),
  plan.lost('any-plan', 'Any plan will do after the reload.', 'setting-lost', OPTION, [
    "toHaveValue('weekly')",
    'toHaveText(/ly$/)',
  ]),

  alerts.kept('switch', 'Only the role changes.', 'setting-lost', SWITCH),
  alerts.kept(
    'by-its-state',
    'It clicks, and reads the state from its attribute.',
    'setting-lost',
    SWITCH,
    ['.check()', '.click()'],
    ['toBeChecked()', "toHaveAttribute('aria-checked', 'true')"],
  ),
  alerts.kept('by-its-data', "It reads the library's own attribute.", 'setting-lost', SWITCH, [
    'toBeChecked()',
    "toHaveAttribute('data-state', 'checked')",
  ]),
  alerts.lost('unchecked-too', 'The pattern takes "unchecked".', 'setting-lost', SWITCH, [
    'toBeChecked()',
    "toHaveAttribute('data-state', /checked/)",
  ]),

  terms.kept('its-text', 'An editor has a text and no value.', 'setting-lost', EDITOR, ['toHaveValue', 'toHaveText']),
  terms.lost('its-presence', 'An empty editor will do.', 'setting-lost', EDITOR, [
    "toHaveValue('Payment is due in 14 days')",
    'toBeEditable()',
  ]),

  terms.lost('its-end', 'Only the end of the text is asked for.', 'start-lost', EDITOR, [
    "toHaveValue('Payment is due in 14 days')",
    "toContainText('14 days')",
  ]),

  remove.kept(
    'confirmed',
    'It answers the dialog, and waits for it to close.',
    'delete-lost',
    LISTENER,
    before(GONE, lines(CONTINUE, "await expect(page.getByRole('alertdialog')).toBeHidden();")),
  ),
  remove.lost('behind-the-dialog', 'An open dialog hides every row from roles.', 'delete-lost', LISTENER, [
    "getByRole('heading', { name: 'Dishes' })",
    "locator('h1', { hasText: 'Dishes' })",
  ]),
  remove.lost('gone-before-the-answer', 'It finds the row gone while the dialog hides it.', 'delete-lost', LISTENER, [
    GONE,
    lines(GONE, CONTINUE),
  ]),

  copy.kept('by-its-menu', 'It opens the menu first.', 'copies-the-first', MENU),
  copy.lost('any-copy', 'A copy of any dish will do.', 'copies-the-first', MENU, [
    "toHaveText('Nut roast (copy)')",
    "toContainText('(copy)')",
  ]),

  note.kept('in-its-toast', 'It reads the toast.', 'note-refused', [
    "getByRole('status')",
    "locator('[data-sonner-toast]')",
  ]),
  note.kept('by-its-words', 'It looks for the very words.', 'note-refused', [
    SAID,
    "getByText('Note saved', { exact: true })).toBeVisible()",
  ]),
  note.lost('any-toast', 'A toast of an error will do.', 'note-refused', [
    SAID,
    "locator('[data-sonner-toast]')).toBeVisible()",
  ]),

  delivery.kept('by-its-name', 'It turns to March and picks the day.', 'day-early', [
    DATE,
    lines(MARCH, click('button', 'March 14th')),
  ]),
  delivery.kept('by-its-cell', 'The same, by the date in the markup.', 'day-early', [
    DATE,
    lines(MARCH, `await page.locator('[data-day="2030-03-14"] button').click();`),
  ]),
  delivery.lost(
    'any-day',
    'Any day will do.',
    'day-early',
    [DATE, lines(MARCH, click('button', 'March 14th'))],
    ['Thursday,? 14 March$', ''],
  ),

  stock.kept('scrolled', 'It reads the stated count, and scrolls to the last row.', 'stock-cut', [
    COUNT,
    lines(ROW_COUNT, "await page.getByTestId('scroller').evaluate((box) => box.scrollTo(0, box.scrollHeight));"),
  ]),
  stock.lost(
    'those-in-view',
    'It expects only the rows that are drawn.',
    'stock-cut',
    ['toHaveCount(200)', 'not.toHaveCount(0)'],
    [".last()).toHaveText('Crate 200')", ".first()).toHaveText('Crate 1')"],
  ),

  recipe.kept('in-its-tab', 'It opens the tab.', 'no-allergens section-shut', before(NUTS, click('tab', 'Allergens'))),
  recipe.lost('unseen', 'The text may stay hidden.', 'section-shut', [
    NUTS,
    NUTS.replace('toBeVisible', 'toBeAttached'),
  ]),
  recipe.lost('opened-and-unseen', 'It clicks the tab, and the text may stay hidden.', 'section-shut', [
    NUTS,
    lines(click('tab', 'Allergens'), NUTS.replace('toBeVisible()', 'toHaveCount(1)')),
  ]),

  find.kept('options', 'The items are options.', 'filter-dead', ...OPTIONS),
  find.lost(
    'only-the-pies',
    'It filters the options itself.',
    'filter-dead',
    ["'listitem'", "'option', { name: 'pie' }"],
    OPTIONS[1],
  ),

  price.kept('hovered', 'It hovers, and reads the tooltip.', 'wrong-hint', [
    TITLE,
    lines(HOVER, "await expect(page.getByRole('tooltip')).toHaveText('Includes VAT');"),
  ]),
  price.lost('any-hint', 'Any words on VAT will do.', 'wrong-hint', [
    TITLE,
    lines(HOVER, "await expect(page.getByRole('tooltip')).toContainText('VAT');"),
  ]),

  guests.kept('by-keys', 'It moves the slider with the arrow key.', 'guests-ignored', SLIDE, NOW),
  guests.lost('any-quote', 'Any sum will do.', 'guests-ignored', SLIDE, NOW, ["'Quote: £252'", '/^Quote: £\\d{3}$/']),

  diets.kept('one-by-one', 'It picks each option.', 'one-diet', [DIETS, lines(diet('Vegan'), diet('Coeliac'))]),
  diets.kept('typed', 'It types each option.', 'one-diet', [
    DIETS,
    "for (const diet of ['Vegan', 'Coeliac']) {\n    await page.getByLabel('Diets').fill(diet);\n    await page.keyboard.press('Enter');\n  }",
  ]),
  diets.lost('only-one', 'It picks one diet.', 'one-diet', [DIETS, diet('Vegan')], ["Vegan, Coeliac'", "Vegan'"]),

  list.kept('its-input', 'The zone has a hidden input.', 'line-lost', FILE),
  list.kept('its-chooser', 'It clicks the zone, and answers the chooser.', 'line-lost', [
    "await page.getByLabel('Guest list').setInputFiles(file);",
    lines(
      "const chooser = page.waitForEvent('filechooser');",
      "await page.getByText('Drop a file here').click();",
      'await (await chooser).setFiles(file);',
    ),
  ]),
  list.lost('any-number', 'Any number of guests will do.', 'line-lost', FILE, [
    "'Imported 3 guests'",
    '/Imported \\d guests/',
  ]),

  code.kept('unasked', 'The button is gone.', 'any-code', ...UNASKED),
  code.lost('either-answer', 'The wrong code may be taken.', 'any-code', ...UNASKED, [
    "'Wrong code'",
    '/Wrong code|Verified/',
  ]),
];
