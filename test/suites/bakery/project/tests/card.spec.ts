import { expect, test } from '@playwright/test';

test('the card names its member', async ({ page }) => {
  const name = `Baker ${Date.now()}`;
  await page.goto('/card');
  await page.getByLabel('Name').fill(name);
  await page.getByRole('button', { name: 'Go' }).click();
  await expect(page.getByRole('main')).toMatchAriaSnapshot(`
    - heading "${name}"
    - paragraph: Gold member
  `);
});
