import { expect, test } from '@playwright/test';

test('a note is sent once', async ({ page }) => {
  await page.goto('/saving');
  const posts: string[] = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  await page.getByTestId('open').click();
  await page.waitForTimeout(300);
  expect(posts).toHaveLength(1);
});
