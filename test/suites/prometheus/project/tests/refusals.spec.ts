import { expect, test } from '../support/prometheus.js';

test('a broken query is explained', async ({ request }) => {
  const response = await request.get('/api/v1/query', { params: { query: 'sum(' } });
  expect(response.status()).toBe(400);
  const body = await response.json();
  expect(body).toMatchObject({ status: 'error', errorType: 'bad_data' });
  expect(body.error).toContain('parse error at char 5');
});

for (const path of ['/-/reload', '/api/v1/admin/tsdb/snapshot']) {
  test(`${path} is closed`, async ({ request }) => {
    await expect(await request.post(path)).not.toBeOK();
  });
}
