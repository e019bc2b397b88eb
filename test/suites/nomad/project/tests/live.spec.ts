import { expect, TOKEN, test } from './operator';

const headers = { 'X-Nomad-Token': TOKEN };
const jobOf = (ID: string, Priority: number) => ({
  Job: {
    ...{ ID, Priority, Type: 'batch', Datacenters: ['ghent'] },
    TaskGroups: [{ Name: 'main', Tasks: [{ Name: 'main', Driver: 'exec' }] }],
  },
});

test('an open page follows a change to its job', async ({ page, request }) => {
  const id = `probe-${Date.now()}`;
  await expect(await request.post('/v1/jobs', { headers, data: jobOf(id, 30) })).toBeOK();
  try {
    await page.goto(`/ui/jobs/${id}`);
    await expect(page.locator('h1.title')).toContainText(id);
    const priority = page.locator('.pair', { hasText: 'Priority' });
    await expect(priority).toHaveText('Priority 30');
    await request.post('/v1/jobs', { headers, data: jobOf(id, 35) });
    await expect(priority).toHaveText('Priority 35');
  } finally {
    await request.delete(`/v1/job/${id}?purge=true`, { headers });
  }
});
