import { expect, test } from '@playwright/test';

test('a report is made in the background', async ({ request }) => {
  const started = await request.post('/api/reports');
  expect(started.status()).toBe(202);
  const { job_id } = await started.json();
  expect(job_id).toBeTruthy();

  let job: Record<string, string> = {};
  for (let attempt = 0; attempt < 20; attempt++) {
    job = await (await request.get(`/api/reports/${job_id}`)).json();
    if (job.job_state !== 'running') break;
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  expect(job.job_state).toBe('done');
  expect(job.row_count).toBe(3);

  const file = await request.get(job.file_url);
  expect(file.headers()['content-type']).toContain('text/csv');
  const lines = (await file.text()).trim().split('\n');
  expect(lines[0]).toBe('name,frames');
  expect(lines.length).toBe(4);
  expect(lines).toContain('Clover,10');
});
