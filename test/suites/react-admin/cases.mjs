// Patches to the checks of a back office made with react-admin. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';

const [signIn, paging, last, sort, filter, create, edit, bulk] = 'sign-in paging last-page sort filter create edit bulk'
  .split(' ')
  .map((name) => rowsFor(name));

const LABEL = "getByLabel('Password')";
const BOX = [LABEL, "getByRole('textbox', { name: 'Password' })"];
const SIGN_IN_FAULTS = 'any-password wrong-reason';

const THIRD = ["'3', exact: true", "'Go to page 3'"];
const THIRD_CLICK = "await page.getByRole('button', { name: '3', exact: true }).click();";
const PAGING_FAULTS = 'total-wrong last-lost one-twice';

const PRICE = ["'Price', exact: true", "'Sort by price ascending'"];
const SORT_FAULTS = 'order-ignored tail-unsorted page-short';

const MENU = ["'menuitem'", "'menuitemcheckbox'"];
const SELECT = ["getByRole('button', { name: 'Light' })", "getByRole('combobox', { name: 'Light' })"];
const FILTER_FAULTS = 'filter-loose growers-mixed choice-lost';
const CHOOSING = `  await page.getByRole('button', { name: 'Add filter' }).click();
  await page.getByRole('menuitem', { name: 'Light' }).click();
  await page.locator('form').getByRole('button', { name: 'Light' }).click();
  await page.getByRole('option', { name: 'Shade', exact: true }).click();
`;

const LINK = ["'button', { name: 'Create' }", "'link', { name: 'Create' }"];
const GROWER = ["'textbox', { name: 'Grower' }", "'combobox', { name: 'Grower' }"];
const CREATE_FAULTS = 'cents-lost grower-lost create-lost created-twice';

const NAME = ["'Name *'", "'Name'"];
const EDIT_FAULTS = 'price-kept stock-cleared form-misnamed';

const HEADING = "getByRole('heading', { name: '2 items selected' })";
const SELECTED = [HEADING, "getByText('2 items selected')"];
const BULK_FAULTS = 'large-stays count-wrong silent-delete';

export const cases = [
  signIn.kept('as-a-box', 'A button is now named after the password too.', SIGN_IN_FAULTS, BOX),
  signIn.kept('the-first', 'It takes the first of the two.', SIGN_IN_FAULTS, [LABEL, `${LABEL}.first()`]),
  signIn.lost('any-wrong', 'Anything wrong will do.', 'wrong-reason', BOX, ["'Wrong name or password'", '/wrong/i']),

  paging.kept('named', 'The buttons of the pages have names.', PAGING_FAULTS, THIRD),
  paging.kept('in-the-pager', 'It finds the number within the pager.', PAGING_FAULTS, [
    "getByRole('button', { name: '3', exact: true })",
    "getByRole('navigation').getByText('3', { exact: true })",
  ]),
  paging.lost('by-address', 'It goes round the pager.', 'pager-dead', [
    THIRD_CLICK,
    "await page.goto('/#/plants?page=3');",
  ]),
  paging.lost('any-total', 'Any total will do.', 'total-wrong', THIRD, ["'1-10 of 24'", "'1-10 of'"]),
  paging.lost('among-others', 'There may be more rows.', 'one-twice', THIRD, ['toHaveText', 'toContainText']),

  last.kept('disabled', 'The button stays, and is disabled.', 'page-too-many', ['toBeHidden', 'toBeDisabled']),
  last.kept('none-enabled', 'It asks that no such button is enabled.', 'page-too-many', [
    "'Next' }",
    "'Next', disabled: false }",
  ]),
  last.lost('old-name', 'It asks for a name that no button has now.', 'page-too-many', [
    "'Next' }",
    "'Next', exact: true }",
  ]),
  last.lost('shown', 'It asks that the button is shown.', 'page-too-many', ['toBeHidden', 'toBeVisible']),

  sort.kept('named', 'The headers say what they do.', SORT_FAULTS, PRICE),
  sort.kept('by-a-part', 'The name need only hold the word.', SORT_FAULTS, ["'Price', exact: true", "'Price'"]),
  sort.lost('sorted-in-place', 'It sorts the list that it compares.', 'tail-unsorted', PRICE, ['toSorted', 'sort']),
  sort.lost('some-rows', 'Any rows will do.', 'page-short', PRICE, ['toHaveLength(10)', 'not.toHaveLength(0)']),

  filter.kept('new-roles', 'The menu and the select have other roles.', FILTER_FAULTS, MENU, SELECT),
  filter.kept(
    'by-words',
    'It finds both by their words.',
    FILTER_FAULTS,
    ["getByRole('menuitem', { name: 'Light' })", "getByRole('menu').getByText('Light')"],
    [SELECT[0], "getByLabel('Light')"],
  ),
  filter.lost(
    'by-address',
    'It goes round the filter.',
    'choice-lost',
    [CHOOSING, ''],
    ["'/#/plants'", `'/#/plants?filter={"light":"Shade"}'`],
  ),
  filter.lost('some-grower', 'Any grower will do for the last.', 'growers-mixed', MENU, SELECT, [
    "'Riverbank'",
    '/\\w+/',
  ]),

  create.kept('new-roles', 'The button is a link, and the box a combobox.', CREATE_FAULTS, LINK, GROWER),
  create.kept('from-the-list', 'It opens the list of growers with a click.', CREATE_FAULTS, LINK, GROWER, [
    "fill('Moor')",
    'click()',
  ]),
  create.lost(
    'straight-there',
    'It goes round the button.',
    'create-lost',
    ["await page.getByRole('button', { name: 'Create' }).click();", "await page.goto('/#/plants/create');"],
    GROWER,
  ),
  create.lost('whole-dollars', 'The cents may be lost.', 'cents-lost', LINK, GROWER, [
    "toHaveText('$12.75')",
    "toContainText('$12')",
  ]),
  create.lost(
    'first-grower',
    'It takes the grower that a lost choice falls back to.',
    'grower-lost',
    LINK,
    GROWER,
    ["'Moor')", "'Hill')"],
    ["{ name: 'Moor End' }", "{ name: 'Hillside' }"],
    ["toHaveText('Moor End')", "toHaveText('Hillside')"],
  ),

  edit.kept('no-star', 'The star is no longer part of the name.', EDIT_FAULTS, NAME),
  edit.kept('by-field', 'It finds the box by its field.', EDIT_FAULTS, [
    "getByRole('textbox', { name: 'Name *' })",
    "locator('input[name=name]')",
  ]),
  edit.lost(
    'as-it-was-sent',
    'It reads what the page sent.',
    'price-kept',
    NAME,
    ['  await saved;\n', ''],
    ['await (await request.get(`/api/plants/${id}`)).json()', '(await saved).request().postDataJSON()'],
  ),
  edit.lost('price-only', 'The stock may be lost.', 'stock-cleared', NAME, ['9.25, stock: 30', '9.25']),
  edit.lost('any-name', 'Any name will do.', 'form-misnamed', NAME, ['toHaveValue(variety)', 'not.toBeEmpty()']),

  bulk.kept('plain-text', 'The count is no longer a heading.', BULK_FAULTS, SELECTED),
  bulk.lost('any-count', 'Any count will do.', 'count-wrong', [HEADING, 'getByText(/items? selected/)']),
  bulk.lost('small-one', 'It looks for one of the two.', 'large-stays', SELECTED, [
    'q: variety',
    "q: variety + ' small'",
  ]),
  bulk.lost('rows-gone', 'It takes the page at its word.', 'large-stays', SELECTED, [
    'expect.poll(stored, { timeout: 10_000 }).toHaveLength(0)',
    "expect(column(page, 'name')).toHaveCount(0)",
  ]),
];
