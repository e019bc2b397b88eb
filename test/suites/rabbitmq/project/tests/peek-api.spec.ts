import { expect, test } from '@playwright/test';

test('the waiting orders can be read, and stay', async ({ request }) => {
  const peek = async () => {
    const answer = await request.post('/api/queues/%2F/orders/get', {
      data: { count: 5, requeue: true, encoding: 'auto' },
    });
    await expect(answer).toBeOK();
    return answer.json();
  };
  const messages = await peek();
  expect(messages.map((each) => JSON.parse(each.payload))).toEqual([
    { order: 1041, total: 18.5 },
    { order: 1042, total: 7 },
  ]);
  expect(messages[0].routing_key).toBe('order.placed');
  expect(await peek()).toHaveLength(2);
});
