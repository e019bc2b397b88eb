import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a member joins and leaves', async ({ page }) => {
  const name = fake.name();
  const town = fake.name();
  await page.goto('/members');
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Town').fill(town);
  await page.getByRole('button', { name: 'Join' }).click();
  await expect(page.getByText(name)).toBeVisible();
  const row = page.getByRole('row').filter({ hasText: name });
  await expect(row.locator('.town')).toHaveText(town);
  await expect(row.locator('.rank')).toHaveText('Newcomer');
  await row.getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByText(name)).toBeHidden();
});
