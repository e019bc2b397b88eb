import { expect, test } from '@playwright/test';

test('a fee can be edited in its cell', async ({ page }) => {
  await page.goto('/fleet');
  const cell = page.getByRole('row', { name: 'Merlin' }).locator('[col-id=fee]');
  await cell.dblclick();
  await cell.getByRole('textbox').fill('450');
  await page.keyboard.press('Enter');
  await expect(cell).toHaveText('450');
  await expect(page.locator('main > [role=status]')).toHaveText('Merlin now pays £450');
});
