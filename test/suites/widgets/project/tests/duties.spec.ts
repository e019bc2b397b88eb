import { expect, test } from '@playwright/test';

test('a duty can be dragged to the top', async ({ page }) => {
  await page.goto('/duties');
  const duties = page.getByRole('listitem');
  await duties.filter({ hasText: 'Safety boat' }).dragTo(duties.first(), { targetPosition: { x: 5, y: 2 } });
  await expect(page.locator('li b')).toHaveText(['Safety boat', 'Bar', 'Galley']);
  await expect(page.getByRole('status')).toHaveText('First is Safety boat');
});
