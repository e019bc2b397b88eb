import { expect, test } from '@playwright/test';

async function finished(request, id: string, attempts = 20) {
  const job = await (await request.get(`/api/reports/${id}`)).json();
  if (job.jobState !== 'running' || attempts === 1) return job;
  await new Promise((resolve) => setTimeout(resolve, 150));
  return finished(request, id, attempts - 1);
}

test('a report is made in the background', async ({ request }) => {
  const started = await request.post('/api/reports');
  expect(started.status()).toBe(202);
  const { jobId } = await started.json();
  expect(jobId).toBeTruthy();

  const job = await finished(request, jobId);
  expect(job).toMatchObject({ jobState: 'done', rowCount: 3 });

  const file = await request.get(job.fileUrl);
  expect(file.headers()['content-type']).toContain('text/csv');
  const table = (await file.text())
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(table.shift()).toEqual(['name', 'frames']);
  expect(table).toHaveLength(job.rowCount);
  expect(table).toContainEqual(['Clover', '10']);
});
