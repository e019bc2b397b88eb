import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('fills a card', async ({ request }) => {
  const card = randomUUID();
  for (let i = 0; i < 10; i++) {
    const stamp = await request.post(`/api/stamps?card=${card}`);
    expect(stamp.status()).toBe(200);
    expect((await stamp.json()).name).toBe('Stamp');
  }
});
