import { expect, test } from '@playwright/test';

test('a question is answered', async ({ page }) => {
  await page.goto('/help');
  await page.getByLabel('Question').fill('When does it come?');
  await page.getByRole('button', { name: 'Ask' }).click();
  expect(await page.locator('#answer').textContent()).toBe('Parcels to Ely arrive by noon on Friday.');
});
