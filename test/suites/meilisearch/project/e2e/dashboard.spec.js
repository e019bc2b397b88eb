import { expect, test } from '@playwright/test';

test('the dashboard finds the books of an author', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByRole('button', { name: 'books 7' })).toBeVisible();
  await page.getByRole('searchbox').fill('austen');

  const hits = page.getByRole('listitem');
  await expect(hits).toHaveCount(2);
  await expect(hits).toContainText(['Pride and Prejudice', 'Persuasion']);
  await expect(hits.first()).toContainText('650');
});
