import { expect, test } from '@playwright/test';

test('orders are kept for a day, with no other limit', async ({ request }) => {
  const queue = await (await request.get('/api/queues/%2F/orders')).json();
  expect(queue.durable).toBe(true);
  expect(queue.arguments).toEqual({ 'x-message-ttl': 86_400_000 });
});
