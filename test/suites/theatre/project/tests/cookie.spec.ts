import { expect, test } from '@playwright/test';

test('protects the session', async ({ page, context }) => {
  await page.goto('/sign-in');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByRole('status')).toHaveText('Signed in');
  const cookie = (await context.cookies()).find(({ name }) => name === 'sid');
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: 'Strict' });
});
