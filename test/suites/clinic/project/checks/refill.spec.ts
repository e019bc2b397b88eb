import { expect, test } from '@playwright/test';

test('a patient requests a refill', async ({ page }) => {
  await page.goto('/medications');
  const card = page.getByRole('article').filter({ hasText: 'Lisinopril' });
  await card.getByRole('button', { name: 'Request refill' }).click();

  await expect(page.getByRole('status')).toHaveText('We sent Lisinopril 10 mg to your pharmacy');
  await expect(card.locator('[class^="Badge_root"]')).toHaveText('Requested');
  await expect(page.getByRole('alert')).toHaveCount(0);
});
