import { expect, test } from '@playwright/test';

test('our experiments are there and in use', async ({ request }) => {
  const response = await request.get('/api/2.0/mlflow/experiments/list');
  await expect(response).toBeOK();
  const { experiments } = await response.json();
  expect(experiments.map(({ name }) => name)).toEqual(['Default', 'demand-forecast', 'churn']);
  expect(experiments[1].lifecycle_stage).toBe('active');
});
