import { expect, test } from '@playwright/test';
import { api } from './support/axios';

test('a report is made in the background', async () => {
  const started = await api.post('/api/reports');
  expect(started).toMatchObject({ status: 202, data: { jobId: expect.stringMatching(/./) } });

  let job = { jobState: 'running', rowCount: 0, fileUrl: '' };
  const deadline = Date.now() + 3000;
  while (job.jobState === 'running' && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    job = (await api.get(`/api/reports/${started.data.jobId}`)).data;
  }
  expect(job.jobState).toBe('done');
  expect(job.rowCount).toBe(3);

  const file = await api.get(job.fileUrl);
  expect(file.headers['content-type']).toContain('text/csv');
  expect(file.data).toBe('name,frames\nClover,10\nHeather,8\nLinden,12\n');
});
