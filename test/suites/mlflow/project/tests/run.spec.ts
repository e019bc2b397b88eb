import { expect, test } from '@playwright/test';

test("the best run's page shows what was logged", async ({ page, request }) => {
  const data = { experiment_ids: ['1'], order_by: ['metrics.rmse'], max_results: 1 };
  const { runs } = await (await request.post('/api/2.0/mlflow/runs/search', { data })).json();
  await page.goto(`/#/experiments/1/runs/${runs[0].info.run_id}`);
  await expect(page.getByRole('heading', { name: 'deeper' })).toBeVisible();

  await page.getByRole('button', { name: 'caret-right Parameters' }).click();
  await expect(page.getByRole('row', { name: 'depth' }).getByRole('cell').last()).toHaveText('6');
  await page.getByRole('button', { name: 'caret-right Metrics' }).click();
  await expect(page.getByRole('row', { name: 'rmse' }).getByRole('cell').last()).toHaveText('0.74');
});
