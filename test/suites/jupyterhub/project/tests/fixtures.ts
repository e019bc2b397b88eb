import { randomBytes } from 'node:crypto';
import { type APIRequestContext, test as base } from '@playwright/test';

export const test = base.extend<{ hub: APIRequestContext; guestName: string; guest: string }>({
  hub: async ({ playwright, baseURL }, use) => {
    const hub = await playwright.request.newContext({
      baseURL: `${baseURL}/hub/api/`,
      extraHTTPHeaders: { Authorization: `token ${process.env.HUB_TOKEN}` },
      storageState: { cookies: [], origins: [] },
    });
    await use(hub);
    await hub.dispose();
  },
  guestName: async ({ hub }, use) => {
    const name = `guest-${randomBytes(4).toString('hex')}`;
    await use(name);
    await hub.delete(`users/${name}`);
  },
  guest: async ({ hub, guestName }, use) => {
    await hub.post(`users/${guestName}`, { failOnStatusCode: true });
    await use(guestName);
  },
});

export { expect } from '@playwright/test';
