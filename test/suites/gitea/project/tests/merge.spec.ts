import { expect, test, unique } from '../support/forge';

const REPO = '/api/v1/repos/rita/sandbox';

test('a pull request is merged', async ({ page, admin }) => {
  const branch = unique('notes');
  const { default_branch: base } = await (await admin.get(REPO)).json();
  await admin.post(`${REPO}/contents/${branch}.txt`, { data: { content: btoa('Shipped.'), new_branch: branch } });
  const pull = await (await admin.post(`${REPO}/pulls`, { data: { title: `Add ${branch}`, head: branch, base } })).json();
  await expect.poll(async () => (await (await admin.get(`${REPO}/pulls/${pull.number}`)).json()).mergeable).toBe(true);

  await page.goto(`/rita/sandbox/pulls/${pull.number}`);
  const box = page.locator('.pull-merge-box');
  await box.getByRole('button', { name: 'Create merge commit' }).click();
  await box.locator('form').getByRole('button', { name: 'Create merge commit' }).click();
  await expect(page.locator('.issue-state-label')).toHaveText('Merged');

  const merged = await admin.get(`${REPO}/raw/${branch}.txt`, { params: { ref: base } });
  expect(await merged.text()).toBe('Shipped.');
});
