import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a new article opens and can be liked', async ({ page }) => {
  const title = fake.phrase();
  await page.goto('/editor');
  await page.getByLabel('Title').fill(title);
  await page.getByRole('button', { name: 'Post' }).click();
  await expect(page.getByRole('heading')).toHaveText(title);
  const liked = page.waitForResponse('**/api/likes/*');
  await page.getByRole('button', { name: 'Like' }).click();
  expect((await liked).status()).toBe(200);
  await expect(page.getByRole('status')).toHaveText('Likes: 1');
});
