import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a profile shows what was stored', async ({ page, request }) => {
  const person = { name: fake.name(), motto: fake.sentence() };
  const { id } = await (await request.post('/api/people', { data: person })).json();
  await page.goto(`/profile?id=${id}`);
  await expect(page.locator('#greeting')).toHaveText(`Welcome back, ${person.name}`);
  await expect(page.locator('#motto')).toHaveText(person.motto);
});
