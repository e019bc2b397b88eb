import { test as base } from '@playwright/test';
import { DeskClient } from './desk-client.js';

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name}`);
  return value;
}

export const test = base.extend<{ desk: DeskClient }>({
  desk: async ({ request }, use) => {
    await use(await DeskClient.login(request, required('DESK_EMAIL'), required('DESK_PASSWORD')));
  },
  page: async ({ page, desk }, use) => {
    await page.addInitScript((token) => localStorage.setItem('desk.token', token), desk.token);
    await use(page);
  },
});

export { expect } from '@playwright/test';
