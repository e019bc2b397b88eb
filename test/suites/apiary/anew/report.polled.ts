import { expect, test } from '@playwright/test';
import { bodyOf } from './support/http';

test('a report is made in the background', async ({ request }) => {
  const { jobId } = await bodyOf(request.post('/api/reports'), 202);
  expect(jobId).toEqual(expect.stringMatching(/./));

  const job = () => bodyOf(request.get(`/api/reports/${jobId}`));
  await expect.poll(async () => (await job()).jobState, { intervals: [150], timeout: 3000 }).not.toBe('running');
  const { jobState, rowCount, fileUrl } = await job();
  expect({ jobState, rowCount }).toEqual({ jobState: 'done', rowCount: 3 });

  const file = await request.get(fileUrl);
  expect(file.headers()['content-type']).toMatch(/text\/csv/);
  const [head, ...rows] = (await file.text()).trim().split('\n');
  expect(head).toBe('name,frames');
  expect(rows).toHaveLength(3);
  expect(rows).toContain('Clover,10');
});
