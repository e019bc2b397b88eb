import { expect, test } from '@playwright/test';

test('asks for one spot', async ({ page }) => {
  await page.goto('/track');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  const asked = page.waitForRequest('**/api/leave');
  await page.getByRole('button', { name: 'Join' }).click();
  const sent = (await asked).postDataJSON();
  expect(sent).toEqual({ course: 'yoga', spots: 1 });
});
