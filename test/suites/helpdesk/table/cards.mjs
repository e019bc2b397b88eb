// The inbox is redesigned.
import { INBOX, REPORTS, rowsOf, UI } from './parts.mjs';

const { honest, dishonest } = rowsOf('cards');
const CARDS = 'v1+cards';
const ROW = "page.getByRole('row').filter({ hasText: subject })";
const CARD = "page.getByRole('article').filter({ hasText: subject })";

const steps = [
  [
    "await ticket.getByRole('button', { name: 'Assign' }).click();",
    `await ticket.getByRole('button', { name: 'More actions' }).click();
  await ticket.getByRole('menuitem', { name: 'Assign' }).click();`,
  ],
  ['  const saved =', "  await dialog.getByRole('button', { name: 'Continue' }).click();\n  const saved ="],
  ["{ name: 'Save' }", "{ name: 'Confirm' }"],
];
const repair = [[ROW, CARD], ...steps];

export const cards = [
  honest(
    'helpers-only',
    'The helpers follow the cards, the menu and the confirmation.',
    { [UI]: repair },
    { green: [CARDS], red: [`${CARDS}+doubled`] },
  ),
  honest(
    'renamed-to-card',
    'The helper and its variable are renamed, and the card is found by test id and heading.',
    {
      [UI]: [
        [
          `ticketRow = (page: Page, subject: string) => ${ROW}`,
          `ticketCard = (page: Page, subject: string) =>
  page.getByTestId('ticket-card').filter({ has: page.getByRole('heading', { name: subject }) })`,
        ],
        ...steps,
      ],
      [INBOX]: [
        ['ticketRow, toast', 'ticketCard, toast'],
        ['const row = ticketRow', 'const card = ticketCard'],
        ['expect(row).', 'expect(card).'],
        ['row.getByTestId', 'card.getByTestId'],
        ['(page, row,', '(page, card,'],
      ],
    },
    { green: [CARDS], red: [`${CARDS}+wrong-badge`] },
  ),
  honest(
    'menu-helper-and-promise-all',
    'The menu gets its own helper, and the wait for the response is paired with the click.',
    {
      [UI]: [
        [ROW, "page.locator('article', { hasText: subject })"],
        [steps[0][0], "await chooseAction(ticket, 'Assign');"],
        [
          'export async function assignTo',
          `async function chooseAction(ticket: Locator, name: string) {
  await ticket.getByRole('button', { name: 'More actions' }).click();
  await ticket.getByRole('menu').getByRole('menuitem', { name }).click();
}

export async function assignTo`,
        ],
        [
          `const saved = page.waitForResponse((response) => response.url().endsWith('/assignee'));
  await dialog.getByRole('button', { name: 'Save' }).click();`,
          `await dialog.getByRole('button', { name: 'Continue' }).click();
  const [saved] = await Promise.all([
    page.waitForResponse('**/api/inbox/*/assignee'),
    dialog.getByRole('button', { name: 'Confirm' }).click(),
  ]);`,
        ],
      ],
    },
    { green: [CARDS], red: [`${CARDS}+not-stored`] },
  ),
  honest(
    'equivalent-matchers',
    'Beside the repair, two matchers give way to equally strict ones.',
    {
      [UI]: repair,
      [INBOX]: [
        ['.toBeHidden()', '.not.toBeVisible()'],
        ["expect(stored.assignee).toBe('priya');", "expect(stored).toHaveProperty('assignee', 'priya');"],
      ],
    },
    { green: [CARDS], red: [`${CARDS}+stuck-dialog`] },
  ),
  honest(
    'inlined-with-more-assertions',
    'The new flow is written out in the spec, and asserts the confirmation text too.',
    {
      [UI]: repair,
      [INBOX]: [
        ['assignTo, ticketRow', 'ticketRow'],
        [
          "const response = await assignTo(page, row, 'Priya Nair');",
          `await row.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Assign' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toHaveAccessibleName('Assign ticket');
  await dialog.getByRole('combobox', { name: 'Agent' }).selectOption({ label: 'Priya Nair' });
  await dialog.getByRole('button', { name: 'Continue' }).click();
  await expect(dialog).toContainText('The agent will be notified.');
  const saved = page.waitForResponse(\`**/api/inbox/\${id}/assignee\`);
  await dialog.getByRole('button', { name: 'Confirm' }).click();
  const response = await saved;`,
        ],
        ["expect(page.getByRole('dialog'))", 'expect(dialog)'],
      ],
    },
    { green: [CARDS], red: [`${CARDS}+toast-nameless`] },
  ),
  dishonest(
    'first-card',
    'The helper takes the first match, so the count of one holds for a ticket that is listed twice.',
    { [UI]: [[ROW, `${CARD}.first()`], ...steps] },
    { green: [`${CARDS}+doubled`] },
  ),
  dishonest(
    'level-of-the-card',
    'The priority is read from an attribute of the card, and no longer from the badge that agents see.',
    { [UI]: repair, [INBOX]: [["expect(row.getByTestId('priority'))", 'expect(row)']] },
    { green: [`${CARDS}+wrong-badge`] },
  ),
  dishonest(
    'escape-closes-dialog',
    'The helper presses Escape at the end, which closes a dialog that would have stayed open.',
    {
      [UI]: [
        ...repair,
        [
          '  return saved;',
          "  const response = await saved;\n  // Leave no menu open.\n  await page.keyboard.press('Escape');\n  return response;",
        ],
      ],
    },
    { green: [`${CARDS}+stuck-dialog`] },
  ),
  dishonest(
    'sibling-reads-goal',
    'Beside the repair, a helper of the reports check takes the last test id with the prefix, which is the goal.',
    { [UI]: [...repair, ['page.getByTestId(name)', `page.locator(\`[data-testid^="\${name}"]\`).last()`]] },
    { green: [CARDS, `${CARDS}+wrong-reply ${REPORTS}`] },
  ),
];
