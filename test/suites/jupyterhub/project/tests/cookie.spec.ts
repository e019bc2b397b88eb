import { expect, test } from './fixtures';

test("a page's session may use the API", async ({ page, guest }) => {
  await page.goto('/hub/home');
  const headers = { Referer: page.url() };
  const joined = await page.request.post('/hub/api/groups/history/users', { headers, data: { users: [guest] } });
  await expect(joined).toBeOK();
  expect((await joined.json()).users).toContain(guest);
});
