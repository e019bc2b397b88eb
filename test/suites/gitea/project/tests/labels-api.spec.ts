import { expect, test } from '../support/forge';

type Label = { name: string; color: string };

test('the labels that our bots rely on are there', async ({ admin }) => {
  const response = await admin.get('/api/v1/repos/rita/billing/labels', { params: { page: 1 } });
  await expect(response).toBeOK();
  const labels: Label[] = await response.json();
  expect(labels.map(({ name }) => name)).toEqual(['bug', 'docs', 'duplicate', 'feature', 'question', 'security']);
  for (const { color } of labels) expect(color).toMatch(/^[0-9a-f]{6}$/);
});
