import { expect, test } from '@playwright/test';

test('a note is kept', async ({ page }) => {
  await page.goto('/notes');
  await expect(page.getByTestId('head')).toHaveText('Notes');
  await expect(page.getByTestId('courier')).toContainText('Ines');
  const hasLogo = await page.getByAltText('Depot').evaluate((image: HTMLImageElement) => image.naturalWidth > 0);
  expect(hasLogo).toBe(true);

  const note = `Ring twice ${Date.now()}`;
  await page.getByLabel('Note').fill(note);
  const saved = page.waitForResponse((response) => response.request().method() === 'POST');
  await page.getByRole('button', { name: 'Add' }).click();
  await saved;
  await page.reload();
  await expect(page.getByText(note)).toBeVisible();
});
