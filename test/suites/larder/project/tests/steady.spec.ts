import { expect, test } from '@playwright/test';

test('the plan stays where it is', async ({ page }) => {
  await page.goto('/plan');
  const plan = page.locator('svg g');
  const before = await plan.getAttribute('transform');
  await page.getByTestId('add').click();
  await expect(page.getByText('New shelf')).toBeVisible();
  expect(await plan.getAttribute('transform')).toBe(before);
});
