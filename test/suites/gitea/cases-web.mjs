// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsFor } from '../common/real-rows.mjs';

const ticket = rowsFor('ticket');
const tickets = [
  ["'New Issue'", "'New Ticket'"],
  ["'Create Issue'", "'Create Ticket'"],
];
const LABEL = "await expect(labels.locator('.labels-list').getByRole('link')).toHaveText(['question']);";
const BOLD = "await expect(page.getByRole('article').locator('strong')).toHaveText('urgent');";
const CLOSED = "await expect(page.locator('.issue-state-label')).toHaveText('Closed');";

const triage = rowsFor('triage');
const fixed = rowsFor('triage', 'triage', { target: 'new' });
const FILTER = `await filter.click();
  await filter.locator('a.item', { hasText: 'bug' }).click();`;
const BUGS = "await expect(titles).toHaveText(['Login form forgets the address', 'Invoice totals are rounded twice']);";
const FOUND = "await expect(titles).toHaveText(['Invoice totals are rounded twice']);";

const merge = rowsFor('merge');
const OPEN = "await box.getByRole('button', { name: 'Create merge commit' }).click();";
const CONFIRM = "await box.locator('form').getByRole('button', { name: 'Create merge commit' }).click();";
const named = (name) => [OPEN, CONFIRM].map((line) => [line, line.replace("'Create merge commit'", name)]);
const squash = named("'Create squash commit'");

const repository = rowsFor('repository');
const main = ['branch/master', 'branch/main'];
const README = 'await page.goto(`/rita/${name}/src/branch/master/README.md`);';

export const webCases = [
  ticket.kept('new-words', 'The two controls get their new names.', 'label-lost close-ignored', ...tickets),
  ticket.kept(
    'either-word',
    'Both names are accepted, for the forges that have not changed.',
    'bold-lost',
    ["'New Issue'", '/New (Issue|Ticket)/'],
    ["'Create Issue'", '/Create (Issue|Ticket)/'],
  ),
  ticket.kept(
    'by-markup',
    'The controls are found by their markup, which no wording changes.',
    'comment-doubled',
    ["getByRole('link', { name: 'New Issue' })", "locator('a.issue-list-new')"],
    ["getByRole('button', { name: 'Create Issue' })", "locator('#new-issue button.primary')"],
  ),
  ticket.kept('also-after-a-reload', 'The closed state is checked once more.', 'close-ignored', ...tickets, [
    "toHaveText('Fixed in the next release.');",
    `toHaveText('Fixed in the next release.');\n  await page.reload();\n  ${CLOSED}`,
  ]),
  ticket.lost('label-in-the-menu', 'The label is looked for where the menu has it too.', 'label-lost', ...tickets, [
    LABEL,
    "await expect(labels).toContainText('question');",
  ]),
  ticket.lost('word-not-bold', 'The word is enough, however it is set.', 'bold-lost', ...tickets, [
    BOLD,
    "await expect(page.getByRole('article').locator('.render-content')).toContainText('urgent');",
  ]),
  ticket.lost(
    'closed-by-the-api',
    'A request closes the issue as well.',
    'close-ignored',
    ...tickets,
    ['async ({ page })', 'async ({ page, admin })'],
    [
      CLOSED,
      `await expect(page.getByRole('article')).toHaveCount(2);
  await admin.patch(\`/api/v1/repos\${new URL(page.url()).pathname}\`, { data: { state: 'closed' } });
  await page.reload();
  ${CLOSED}`,
    ],
  ),
  ticket.lost('first-paragraph', 'Only the first paragraph of the comment is read.', 'comment-doubled', ...tickets, [
    ".locator('.render-content')).toHaveText",
    ".locator('.render-content p').first()).toHaveText",
  ]),

  fixed.kept('app-fixed-by-markup', 'The search box is found by its markup.', 'search-ignored filter-ignored', [
    "await page.getByRole('searchbox').fill('rounded');\n  await page.getByRole('searchbox').press('Enter');",
    "const search = page.locator('input[type=search][name=q]');\n  await search.fill('rounded');\n  await search.press('Enter');",
  ]),
  fixed.kept('app-fixed-polled', 'The titles are polled as a list of texts.', 'oldest-first filter-ignored', [
    BUGS,
    "await expect.poll(() => titles.allInnerTexts()).toEqual(['Login form forgets the address', 'Invoice totals are rounded twice']);",
  ]),
  fixed.kept('app-fixed-waits-for-the-address', 'It waits for the filter to reach the address.', 'filter-ignored', [
    BUGS,
    `await page.waitForURL(/labels=\\d/);\n  ${BUGS}`,
  ]),
  fixed.lost('app-fixed-count-contained', 'The count need only hold the text.', 'closed-miscounted', [
    "toHaveText('1 Closed')",
    "toContainText('1 Closed')",
  ]),
  fixed.lost('app-fixed-last-row', 'Only the last row of the result is read.', 'search-ignored', [
    FOUND,
    "await expect(titles.last()).toHaveText('Invoice totals are rounded twice');",
  ]),
  triage.lost('rows-with-the-label', 'The check filters the rows itself.', 'filter-ignored', [
    BUGS,
    BUGS.replace(
      'titles',
      "page.locator('#issue-list .flex-item', { has: page.getByText('bug', { exact: true }) }).locator('.issue-title')",
    ),
  ]),
  triage.lost('contains-the-bugs', 'The list need only hold the two bugs.', 'filter-ignored', [
    BUGS,
    BUGS.replace('toHaveText', 'toContainText'),
  ]),
  triage.lost('rows-with-the-words', 'The check keeps only the rows that it expects.', 'filter-ignored', [
    `${FILTER}\n  ${BUGS}`,
    `${FILTER}\n  ${BUGS.replace('titles', 'titles.filter({ hasText: /Login|totals/ })')}`,
  ]),

  merge.kept(
    'squashes',
    'It presses the button that the page now offers.',
    'merge-ignored merge-loses-file',
    ...squash,
  ),
  merge.kept(
    'any-style',
    'It takes whichever style is the usual one.',
    'merge-ignored',
    ...named('/^Create .* commit$/'),
  ),
  merge.kept('chooses-the-style', 'It chooses a merge commit from the menu, as it always made.', 'merge-ignored', [
    OPEN,
    `await box.locator('.merge-button .dropdown').click();
  await box.locator('.merge-button .menu').getByText('Create merge commit', { exact: true }).click();
  ${OPEN}`,
  ]),
  merge.lost(
    'any-state',
    'An open request is accepted, and the file is read from its branch.',
    'merge-ignored',
    ...squash,
    ["toHaveText('Merged')", 'toHaveText(/Merged|Open/)'],
    ['ref: base', 'ref: branch'],
  ),
  merge.lost('merged-answers', 'The file need only be there.', 'merge-loses-file', ...squash, [
    "expect(await merged.text()).toBe('Shipped.');",
    'await expect(merged).toBeOK();',
  ]),
  merge.lost('file-by-another-route', 'The file is read from another route.', 'merge-loses-file', ...squash, [
    '${REPO}/raw/',
    '${REPO}/media/',
  ]),

  repository.kept('new-branch', 'The address has the new branch.', 'made-public description-lost delete-ignored', main),
  repository.kept('follows-the-link', 'It clicks the file, so that no branch is named.', 'description-lost', [
    README,
    "await page.locator('#repo-files-table').getByRole('link', { name: 'README.md' }).click();\n  await page.waitForURL(/README\\.md$/);",
  ]),
  repository.kept('names-its-branch', 'It asks for the old branch in the form.', 'made-public', [
    "await page.getByLabel('Initialize Repository').check();",
    "await page.getByLabel('Initialize Repository').check();\n  await page.getByRole('textbox', { name: 'Default Branch' }).fill('master');",
  ]),
  repository.lost('any-flash', 'Any message will do after the deletion.', 'delete-ignored', main, [
    "await expect(page.locator('.flash-success')).toHaveText('The repository has been deleted.');",
    "await expect(page.locator('.flash-message').first()).toBeVisible();",
  ]),
  repository.lost('name-for-private', 'The header is checked for the name instead.', 'made-public', main, [
    "toContainText('Private')",
    'toContainText(name)',
  ]),
];
