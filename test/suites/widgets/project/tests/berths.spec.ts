import { expect, test } from '@playwright/test';

test('chosen berths are released', async ({ page }) => {
  await page.goto('/berths');
  const release = page.getByRole('button', { name: 'Release' });
  await expect(release).toHaveClass(/is-disabled/);
  for (const name of ['Avocet', 'Osprey']) await page.getByRole('row', { name }).locator('.el-checkbox').click();
  await release.click();
  const box = page.locator('.el-message-box__wrapper');
  await expect(box.locator('p')).toHaveText('Release 2 berths?');
  await box.getByRole('button', { name: 'OK' }).click();
  await expect(box).toBeHidden();
  await expect(page.locator('tbody td:nth-child(2)')).toHaveText(['Petrel', 'Merlin', 'Curlew']);
});
