import { expect, test } from '@playwright/test';

test('a ticket is ready', async ({ request }) => {
  const { id, note } = await (await request.post('/api/tickets')).json();
  expect(note).toBe(`Ticket ${id} is ready`);
});
