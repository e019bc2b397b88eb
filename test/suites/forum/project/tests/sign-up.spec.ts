import { expect, test } from '@playwright/test';
import { fake } from '../lib/fake';

test('someone signs up and is greeted', async ({ page }) => {
  const [first, last] = fake.name().split(' ');
  await page.goto('/sign-up');
  await page.getByLabel('First name').fill(first);
  await page.getByLabel('Last name').fill(last);
  await page.getByLabel('Email').fill(`${first}.${last}@example.com`.toLowerCase());
  await page.getByLabel('Password').fill(fake.phrase());
  await page.getByRole('button', { name: 'Sign up' }).click();
  await expect(page.getByRole('status')).toHaveText(`Hello, ${first} ${last}`);
});
