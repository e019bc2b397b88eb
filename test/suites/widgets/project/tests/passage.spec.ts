import { expect, test } from '@playwright/test';

test('a harbour can be looked up', async ({ page }) => {
  await page.goto('/passage');
  await page.locator('.select2-choice').click();
  await page.locator('#select2-drop .select2-input').pressSequentially('po');
  await expect(page.locator('.select2-result-label')).toHaveText(['Portsmouth', 'Poole']);
  await page.locator('.select2-result-label', { hasText: 'Poole' }).click();
  await expect(page.locator('.select2-chosen')).toHaveText('Poole');
  await expect(page.locator('main > [role=status]')).toHaveText('78 nautical miles');
});
