import { expect, test } from '@playwright/test';

const API = '/api/2.0/mlflow';

test('the model in production comes from a good run', async ({ request }) => {
  const { registered_models } = await (await request.get(`${API}/registered-models/list`)).json();
  const model = registered_models.find(({ name }) => name === 'forecaster');
  const live = model.latest_versions.find(({ current_stage }) => current_stage === 'Production');
  expect(live.status).toBe('READY');

  const { run } = await (await request.get(`${API}/runs/get`, { params: { run_id: live.run_id } })).json();
  expect(run.info.status).toBe('FINISHED');
  expect(run.data.metrics.find(({ key }) => key === 'rmse').value).toBeLessThan(0.8);
});
