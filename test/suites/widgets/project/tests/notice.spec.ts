import { expect, test } from '@playwright/test';

test('a notice keeps its bullets and its bold', async ({ page }) => {
  await page.goto('/notice');
  const editor = page.locator('.ql-editor');
  await editor.click();
  await page.locator('.ql-list:last-child').click();
  await page.keyboard.type('Wear a ');
  await page.locator('.ql-bold').click();
  await page.keyboard.type('life jacket');
  await expect(editor.locator('ul > li')).toHaveText('Wear a life jacket');
  await page.getByRole('button', { name: 'Publish' }).click();
  await expect(page.locator('article strong')).toHaveText('life jacket');
});
