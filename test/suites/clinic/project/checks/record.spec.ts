import { expect, test } from '@playwright/test';

test('the health record shows the key facts', async ({ page }) => {
  await page.goto('/record');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Health record');
  await expect(page.locator('dt:text-is("Blood type") + dd')).toHaveText('O positive');
  await expect(page.locator('dt:text-is("Primary doctor") + dd')).toHaveText('Dr. Amara Osei');
  const allergies = page.getByRole('list', { name: 'Allergies' });
  await expect(allergies.locator('li')).toHaveText(['Penicillin', 'Latex']);
});
