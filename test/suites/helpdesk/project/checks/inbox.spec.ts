import { uniqueSubject } from '../lib/data.js';
import { expect, test } from '../lib/fixtures.js';
import { assignTo, ticketRow, toast } from '../lib/ui.js';

test('a new ticket is assigned from the inbox', async ({ page, desk }) => {
  const subject = uniqueSubject('Printer offline');
  const { id } = await desk.createTicket({ subject, priority: 'high' });

  await page.goto('/#/inbox');
  const row = ticketRow(page, subject);
  await expect(row).toHaveCount(1);
  await expect(row.getByTestId('priority')).toHaveAttribute('data-level', 'high');

  const response = await assignTo(page, row, 'Priya Nair');
  expect(response.status()).toBe(200);
  await expect(toast(page)).toHaveText(`${id} assigned to Priya Nair`);
  await expect(page.getByRole('dialog')).toBeHidden();

  const stored = await desk.getTicket(id);
  expect(stored.assignee).toBe('priya');
});
