import { expect, type Page } from '@playwright/test';

export async function borrowLadder(page: Page, days: number) {
  const job = `Gutters ${Date.now()}`;
  await page.goto('/tools/ladder');
  await page.getByLabel('Days').fill(String(days));
  await page.getByLabel('Job').fill(job);
  await page.getByLabel('Job').press('Enter');
  await expect(page.getByRole('heading', { name: 'Your loan' })).toBeVisible();
  return job;
}
