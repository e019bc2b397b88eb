import { expect, test } from '@playwright/test';

test('a durable queue cannot be made transient', async ({ request }) => {
  const path = `/api/queues/%2F/probe-${Date.now()}`;
  expect((await request.put(path, { data: { durable: true } })).status()).toBe(201);
  const again = await request.put(path, { data: { durable: false } });
  expect(again.status()).toBe(400);
  expect((await again.json()).reason).toContain("406 PRECONDITION_FAILED - inequivalent arg 'durable'");
  expect((await request.delete(path)).status()).toBe(204);
});
