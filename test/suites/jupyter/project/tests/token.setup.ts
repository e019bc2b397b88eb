import { expect, test as setup } from '@playwright/test';

setup('sign in', async ({ request }) => {
  await expect(await request.get('/tree', { params: { token: process.env.JUPYTER_TOKEN ?? '' } })).toBeOK();
  await request.storageState({ path: 'playwright/.auth/analyst.json' });
});
