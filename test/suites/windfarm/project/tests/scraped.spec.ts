import { expect, test } from '@playwright/test';

test('the table shows no problem', async ({ page }) => {
  await page.goto('/');
  await expect(page.getByTestId('farm')).toHaveText('High Moor');
  const turbines = await page.locator('tbody tr').evaluateAll((rows) =>
    rows.map((row) => ({
      name: row.querySelector('.name').textContent,
      state: row.querySelector('.state').textContent,
      lag: Number.parseFloat(row.querySelector('.lag').textContent),
    })),
  );
  const problems = turbines.filter((turbine) => turbine.state !== 'Running' || turbine.lag > 300);
  expect(problems).toEqual([]);
});
