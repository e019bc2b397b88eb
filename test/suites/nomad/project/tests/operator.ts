import { test as base } from '@playwright/test';

export const TOKEN = process.env.NOMAD_TOKEN!;

/** A page that is signed in. */
export const test = base.extend({
  page: async ({ page }, use) => {
    await page.addInitScript((token) => localStorage.setItem('nomadTokenSecret', token), TOKEN);
    await use(page);
  },
});
export { expect } from '@playwright/test';
