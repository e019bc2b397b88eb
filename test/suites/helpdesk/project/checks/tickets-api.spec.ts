import { ageInSeconds, uniqueSubject } from '../lib/data.js';
import { expect, test } from '../lib/fixtures.js';

test('a ticket is created, stored and listed', async ({ desk }) => {
  const subject = uniqueSubject('Cannot sign in');
  const created = await desk.createTicket({ subject, priority: 'high' });
  expect(created.id).toMatch(/^T-\d+$/);
  expect(created.sla_minutes).toBe(240);
  expect(ageInSeconds(created.created_at)).toBeLessThan(300);

  const stored = await desk.getTicket(created.id);
  expect(stored).toMatchObject({ subject, priority: 'high', status: 'open' });

  const second = await desk.listTickets('billing', 2, 2);
  expect(second.items.map((ticket) => ticket.id)).toEqual(['T-1003', 'T-1004']);
  expect(second.total_count).toBe(5);
  expect(second.next_page).toBe(3);
});
