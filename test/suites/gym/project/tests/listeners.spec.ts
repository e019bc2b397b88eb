import { expect, test } from '@playwright/test';

test('loads with no complaint', async ({ page }) => {
  const problems: string[] = [];
  page.on('response', (each) => each.status() >= 400 && problems.push(each.url()));
  page.on('console', (each) => each.type() === 'warning' && problems.push(each.text()));
  await page.goto('/widgets');
  await expect(page.getByTestId('head')).toHaveText('Gym');
  await expect(page.getByRole('status')).toHaveText('Ready');
  expect(problems).toEqual([]);
});
