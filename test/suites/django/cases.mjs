// Patches to the checks of a shop's back office, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';

const out = rowsFor('sign-out');
const LOG_OUT = "page.getByRole('link', { name: 'Log out' })";
const button = [LOG_OUT, "page.getByRole('button', { name: 'Log out' })"];
const REVISIT = "  await page.goto('/admin/shop/product/');\n";

const add = rowsFor('new-product');
const CATEGORY = "page.getByLabel('Category:')";
const select = [CATEGORY, "page.locator('#id_category')"];
const SURE = '"Yes, I\'m sure"';
const remove = ["getByRole('link', { name: 'Delete' })", "getByRole('button', { name: 'Delete' })"];
const confirm = [remove, [SURE, "'Yes, I’m sure'"]];
const SAVE = "await page.getByRole('button', { name: 'Save', exact: true }).click();";
const GONE = 'await expect(row).toHaveCount(0);';

const find = rowsFor('find');
const names = ["'tbody th'", "'#result_list tbody th'"];
const FILTER = 'page.locator(\'h3:has-text("By category") + ul\')';
const filter = [FILTER, 'page.locator(\'details[data-filter-title="category"]\')'];
const COUNT = "await expect(page.locator('p.paginator')).toHaveText('2 products');";
const countAtEnd = [COUNT, "await expect(page.locator('.paginator')).toHaveText(/\\s2 products\\s*$/);"];
const sort = ["getByRole('link', { name: 'Price' })", "getByRole('button', { name: 'Price' })"];

const action = rowsFor('sold-out');
const GO = "page.getByRole('button', { name: 'Go', exact: true })";
const run = ["'Go'", "'Run'"];
const OWN = "await expect(stockOf(product.name)).toHaveAttribute('alt', 'False');";
const OTHER = "await expect(stockOf('Strainer')).toHaveAttribute('alt', 'True');";

const popup = rowsFor('popup');
const ADD = "page.getByRole('link', { name: 'Add', exact: true })";

const post = rowsFor('logout-by-post', 'rights');
const GET_OUT = "await expect(await request.get('/admin/logout/')).toBeOK();";
const byPost = [GET_OUT, "await expect(await submit(request, '/admin/logout/', {}, '/admin/')).toBeOK();"];

const fixed = rowsFor('cents', 'price', { target: 'new' });
const broken = rowsFor('cents', 'price');
const KEPT = "await expect(price).toHaveValue('14.75');";

export const cases = [
  out.kept('button', 'The role follows.', 'session-survives logout-dead', button),
  out.kept(
    'by-text-and-waits',
    'It finds the control by its text, and also checks the address.',
    'session-survives logout-dead',
    [`${LOG_OUT}.click();`, "page.getByText('Log out').click();\n  await page.waitForURL('**/admin/logout/');"],
  ),
  out.kept('either-release', 'It takes the link or the button, for a roll-out.', 'session-survives logout-dead', [
    LOG_OUT,
    `${LOG_OUT}.or(${button[1]})`,
  ]),
  out.lost('submits-by-script', 'A script sends the form, so a dead button goes unseen.', 'logout-dead', [
    `${LOG_OUT}.click();`,
    "page.locator('#logout-form').evaluate((form: HTMLFormElement) => form.submit());",
  ]),
  out.lost('clears-cookies', 'The check ends the session itself.', 'session-survives', button, [
    REVISIT,
    `  await page.context().clearCookies();\n${REVISIT}`,
  ]),
  out.lost('any-admin-address', 'The list that stays open matches too.', 'session-survives', button, [
    '/\\/admin\\/login\\//',
    '/\\/admin\\/(login\\/)?/',
  ]),

  add.kept(
    'id-and-apostrophe',
    'Three locators follow.',
    'cents-lost category-lost delete-ignored',
    select,
    ...confirm,
  ),
  add.kept(
    'group-and-pattern',
    'The select is found in its group, and the button by a pattern for either apostrophe.',
    'category-lost delete-ignored save-dead',
    [CATEGORY, "page.getByRole('group', { name: 'Category' }).getByRole('combobox')"],
    ["selectOption('Tea')", "selectOption({ label: 'Tea' })"],
    [remove[0], "getByText('Delete', { exact: true })"],
    [SURE, '/^Yes, I.m sure$/'],
  ),
  add.kept(
    'cells-in-one-list',
    'Beside the repair, two cells are asserted as one list, and the message must name the product.',
    'cents-lost category-lost',
    select,
    ...confirm,
    ["    await expect(row.locator('.field-category')).toHaveText('Tea');\n", ''],
    ["'.field-price')).toHaveText('9.95')", "'.field-category, .field-price')).toHaveText(['Tea', '9.95'])"],
    ["'was added successfully'", '`“${name}” was added successfully`'],
  ),
  add.kept(
    'gone-from-a-search',
    'It searches for the deleted row, in case the list has several pages.',
    'delete-ignored',
    select,
    ...confirm,
    [
      GONE,
      `await page.getByRole('textbox', { name: 'Search' }).fill(name);
    await page.getByRole('button', { name: 'Search' }).click();
    await page.waitForURL(/q=/);
    ${GONE}`,
    ],
  ),
  add.lost(
    'round-price',
    'Beside the repair, the price loses its cents.',
    'cents-lost',
    select,
    ...confirm,
    ["fill('9.95')", "fill('9.00')"],
    ["toHaveText('9.95')", "toHaveText('9.00')"],
  ),
  add.lost(
    'no-category',
    'The step that broke goes, with its assertion.',
    'category-lost',
    ...confirm,
    [`    await ${CATEGORY}.selectOption('Tea');\n`, ''],
    ["toHaveText('Tea')", "toHaveText('-')"],
  ),
  add.lost('straight-to-the-form', 'It no longer uses the link to the form.', 'add-link-lost', select, ...confirm, [
    "product/');\n    await page.getByRole('link', { name: 'Add product' }).click();",
    "product/add/');",
  ]),
  add.lost(
    'saves-by-script',
    'A script sends the form, so a dead button goes unseen.',
    'save-dead',
    select,
    ...confirm,
    [SAVE, "await page.locator('#product_form').evaluate((form: HTMLFormElement) => form.requestSubmit());"],
  ),
  add.lost(
    'gone-from-a-filter',
    'It looks for the deleted row where it never was.',
    'delete-ignored',
    select,
    ...confirm,
    [
      '    await expect(row).toHaveCount(0);',
      "    await page.goto('/admin/shop/product/?in_stock__exact=0');\n    await expect(row).toHaveCount(0);",
    ],
  ),

  find.lost(
    'scoped',
    'The count now follows a hidden heading, and the pattern lets anything else come before it too.',
    'count-prefixed',
    names,
    filter,
    countAtEnd,
    sort,
  ),
  find.kept(
    'by-roles',
    'The locators follow by landmarks and roles. The count now follows a heading for screen readers.',
    'filter-ignored search-ignored wrong-count count-prefixed',
    ["page.locator('tbody th')", "page.getByRole('main').getByRole('rowheader')"],
    [FILTER, "page.getByRole('search', { name: 'Filter' })"],
    [
      COUNT,
      "await expect(page.getByRole('navigation', { name: 'Pagination' })).toHaveText('Pagination products 2 products');",
    ],
    sort,
  ),
  find.lost(
    'count-is-visible',
    'The count is looked for at the end of any text.',
    'count-prefixed',
    ["'tbody th'", "'.field-name'"],
    filter,
    [COUNT, 'await expect(page.getByText(/\\b2 products\\s*$/)).toBeVisible();'],
    sort,
  ),
  find.lost('count-contained', '"12 products" holds "2 products".', 'wrong-count', names, filter, sort, [
    "'p.paginator')).toHaveText(",
    "'.paginator')).toContainText(",
  ]),
  find.lost('count-dropped', 'The assertion that was hard to repair goes.', 'wrong-count', names, filter, sort, [
    `  ${COUNT}\n`,
    '',
  ]),
  find.lost(
    'by-price-in-the-address',
    'An address that finds the same two rows takes the place of the filter.',
    'filter-ignored',
    names,
    countAtEnd,
    sort,
    [
      `await ${FILTER}.getByRole('link', { name: 'Tea' }).click();`,
      "await page.goto('/admin/shop/product/?q=green&price__lt=20');",
    ],
  ),

  action.kept('run', 'The name follows.', 'action-ignored action-takes-all', run),
  action.kept(
    'named-checkbox-and-icon',
    "It uses the checkbox's new name, and reads each icon by its role.",
    'action-ignored action-takes-all',
    [GO, "page.locator('.actions button[name=index]')"],
    ["getByRole('row', { name: product.name }).getByRole('checkbox')", "getByRole('checkbox', { name: product.name })"],
    [".locator('.field-in_stock img')", ".getByRole('img')"],
    ["toHaveAttribute('alt', 'False')", "toHaveAccessibleName('False')"],
    ["toHaveAttribute('alt', 'True')", "toHaveAccessibleName('True')"],
  ),
  action.lost('either-icon', 'The icon may say either.', 'action-ignored', run, ["'False'", '/True|False/']),
  action.lost('any-sold-out', 'The other product may be sold out too.', 'action-takes-all', run, [
    OTHER,
    "await expect(stockOf('Strainer')).toBeVisible();",
  ]),
  action.lost('sells-out-by-the-form', 'The check also clears the box on the form.', 'action-ignored', run, [
    OWN,
    `await page.goto(product.path);
  await page.getByLabel('In stock').uncheck();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  ${OWN}`,
  ]),

  popup.kept('longer-name', 'The name follows.', 'popup-dead', ["'Add', exact: true", "'Add another category'"]),
  popup.kept(
    'id-and-closing',
    'It finds the link by its id, and waits for the window to close.',
    'popup-dead',
    [ADD, "page.locator('#add_id_category')"],
    [
      "await popup.getByRole('button', { name: 'Save' }).click();",
      "await Promise.all([popup.waitForEvent('close'), popup.getByRole('button', { name: 'Save' }).click()]);",
    ],
  ),
  popup.lost(
    'second-tab',
    'It adds the category in a tab of its own, and chooses it after a reload.',
    'popup-dead',
    [
      `const opened = page.waitForEvent('popup');\n  await ${ADD}.click();\n  const popup = await opened;`,
      "const popup = await page.context().newPage();\n  await popup.goto('/admin/shop/category/add/');",
    ],
    [
      "{ name: 'Save' }).click();\n",
      `{ name: 'Save', exact: true }).click();
  await popup.waitForURL('**/category/');
  await page.reload();
  await page.getByLabel('Name:').fill('Gift box');
  await page.locator('#id_category').selectOption(category);\n`,
    ],
  ),

  post.kept('post', 'It signs out as the page does.', 'session-survives clerk-may-add', byPost),
  post.kept(
    'token-in-a-header',
    "It sends the token of the cookie in a header, as Django's documentation says.",
    'session-survives clerk-may-add',
    [
      GET_OUT,
      `const { cookies } = await request.storageState();
  const token = cookies.find(({ name }) => name === 'csrftoken')?.value ?? '';
  const out = await request.post('/admin/logout/', { headers: { 'X-CSRFToken': token } });
  expect(out.ok()).toBe(true);`,
    ],
  ),
  post.lost(
    'expects-the-refusal',
    'It expects the 405, and asks again with no cookie.',
    'session-survives',
    [GET_OUT, "expect((await request.get('/admin/logout/')).status()).toBe(405);"],
    ['{ maxRedirects: 0 }', "{ maxRedirects: 0, headers: { cookie: 'none=1' } }"],
  ),
  post.lost('other-form', 'It tries a form that the clerk never had.', 'clerk-may-add', byPost, [
    'shop/product/add/',
    'auth/user/add/',
  ]),
  post.lost('redirect-or-not', 'The list may still be served.', 'session-survives', byPost, [
    "expect(after.status()).toBe(302);\n  expect(after.headers().location).toContain('/admin/login/');",
    "if (after.status() !== 200) {\n    expect(after.status()).toBe(302);\n    expect(after.headers().location).toContain('/admin/login/');\n  }",
  ]),

  fixed.kept(
    'app-fixed',
    'The app is fixed, and a constant names the price.',
    'cents-lost negative-price',
    ["await price.fill('14.75');", "const wanted = '14.75';\n  await price.fill(wanted);"],
    ["toHaveValue('14.75')", 'toHaveValue(wanted)'],
  ),
  fixed.kept(
    'reads-it-again',
    'The app is fixed, and the check also reads the price from a fresh page.',
    'cents-lost history-lost',
    [KEPT, `${KEPT}\n  await page.goto(product.path);\n  ${KEPT}`],
  ),
  fixed.kept('alert-text', 'The app is fixed, and the refusal is found by its id.', 'cents-lost negative-price', [
    "'.errorlist'",
    "'#id_price_error'",
  ]),
  broken.lost(
    'whole-price',
    'A price with no cents loses none.',
    'cents-lost',
    ["fill('14.75')", "fill('14.00')"],
    ["toHaveValue('14.75')", "toHaveValue('14.00')"],
  ),
  fixed.lost(
    'whole-price-after-the-fix',
    'The same, although the app is fixed.',
    'cents-lost',
    ["fill('14.75')", "fill('15.00')"],
    ["toHaveValue('14.75')", "toHaveValue('15.00')"],
  ),
  fixed.lost(
    'before-saving',
    'It reads the price that it has just typed.',
    'cents-lost',
    [`  ${KEPT}\n`, ''],
    ["await price.fill('14.75');", `await price.fill('14.75');\n  ${KEPT}`],
  ),
  fixed.lost('any-history', 'The entry for adding the product is enough.', 'history-lost', [
    "toContainText('Changed Price.')",
    'toContainText(/Added|Changed/)',
  ]),
];
