import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a group has its own address and banner', async ({ page }) => {
  const name = fake.name();
  await page.goto('/groups');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Found' }).click();
  await expect(page).toHaveURL(`/group?at=${name.toLowerCase().replaceAll(' ', '-')}`);
  await expect(page.getByRole('heading')).toHaveText(name.toUpperCase());
});
