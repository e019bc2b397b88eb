import { test as setup } from '@playwright/test';
import { signIn } from './support/sign-in';

setup('sign in as the manager', async ({ page }) => {
  await signIn(page);
  await page.context().storageState({ path: 'playwright/.auth/manager.json' });
});
