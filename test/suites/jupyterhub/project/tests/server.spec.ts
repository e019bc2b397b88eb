import { expect, test } from './fixtures';

test("the teacher starts and stops a guest's server", async ({ page, hub, guest }) => {
  const servers = async () => (await (await hub.get(`users/${guest}`)).json()).servers;
  await page.goto('/hub/admin');
  const row = page.locator(`tr[data-user="${guest}"]`);

  await test.step('start', async () => {
    await row.locator('.start-server').click();
    await expect(row.locator('.stop-server')).toBeVisible();
    expect((await servers())['']).toMatchObject({ ready: true, url: `/user/${guest}/` });
  });
  await test.step('stop', async () => {
    await row.locator('.stop-server').click();
    await expect(row.locator('.start-server')).toBeVisible();
    expect(await servers()).toEqual({});
  });
});
