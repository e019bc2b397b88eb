import { expect, test } from '@playwright/test';

test('offers a clerk no deletion', async ({ page, context, baseURL }) => {
  await context.addCookies([{ name: 'role', value: 'clerk', url: baseURL }]);
  await page.goto('/staff');
  await expect(page.getByTestId('head')).toHaveText('Hostel');
  await expect(page.getByRole('button', { name: 'Delete guest' })).toBeHidden();
});
