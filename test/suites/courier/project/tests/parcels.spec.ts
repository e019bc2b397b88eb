import { expect, test } from '@playwright/test';

test('the parcels are listed', async ({ page }) => {
  const loaded = page.waitForResponse('**/api/parcels');
  await page.goto('/parcels');
  const { parcels } = await (await loaded).json();
  expect(parcels).toHaveLength(3);
  await expect(page.getByRole('listitem')).toHaveText(['Ely: Delivered', 'Wells: In the van', 'Ripon: At the depot']);
});
