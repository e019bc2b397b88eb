import { expect, test } from '@playwright/test';

test('lists the archive', async ({ page }) => {
  await page.goto('/archive');
  await expect(page.getByRole('listitem')).toHaveText(['Hamlet', 'Hedda Gabler', 'Medea']);
});
