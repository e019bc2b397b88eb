import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('a pad is made by visiting it', async ({ page }) => {
  const name = fake.slug();
  await page.goto(`/pad/${name}`);
  await page.getByLabel('Line').fill('Buy flour');
  await page.getByRole('button', { name: 'Keep' }).click();
  await expect(page.getByRole('heading')).toHaveText(`Pad ${name}`);
  await expect(page.locator('p')).toHaveText('1 line kept');
});
