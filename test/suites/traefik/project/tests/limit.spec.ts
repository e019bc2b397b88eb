import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';

test('a client gets three searches', async ({ request }) => {
  const search = async (client: string) => (await request.get('/search', { headers: { 'X-Client': client } })).status();
  const client = randomUUID();
  const statuses: number[] = [];
  for (let i = 0; i < 4; i++) statuses.push(await search(client));
  expect(statuses).toEqual([200, 200, 200, 429]);
  expect(await search(randomUUID())).toBe(200);
});
