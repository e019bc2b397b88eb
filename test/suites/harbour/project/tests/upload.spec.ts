import { createHash } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('a manifest arrives whole', async ({ request }) => {
  const content = `Manifest of ${Date.now()}`;
  const ticket = await (await request.post('/api/uploads')).json();
  await expect(await request.put(ticket.url, { data: Buffer.from(content) })).toBeOK();
  const stored = await (await request.get(`/api/uploads/${ticket.key}`)).json();
  expect(stored.sha256).toBe(createHash('sha256').update(content).digest('base64url'));
  expect(stored.scan).toBe('clean');
});
