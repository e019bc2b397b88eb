import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a topic is written and edited', async ({ page }) => {
  const title = fake.phrase();
  const body = fake.sentence();
  await page.goto('/topic');
  await page.getByLabel('Title').fill(title);
  await page.getByLabel('Body').fill(body);
  await page.getByRole('button', { name: 'Post' }).click();
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  await expect(page.getByText(body)).toBeVisible();
  await page.getByLabel('Title').fill(`${title} (solved)`);
  await page.getByRole('button', { name: 'Update' }).click();
  await expect(page.getByRole('heading', { name: `${title} (solved)` })).toBeVisible();
});
