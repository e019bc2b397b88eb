import { expect, test } from '@playwright/test';

test('a tag is added', async ({ page }) => {
  const tag = `tag ${Math.random().toString(36).slice(2, 6)}`;
  await page.goto('/tags');
  await page.getByLabel('Tag').fill(tag);
  await page.getByRole('button', { name: 'Add' }).click();
  await expect(page.locator('.tag', { hasText: tag })).toHaveText(`${tag} (0 topics)`);
});
