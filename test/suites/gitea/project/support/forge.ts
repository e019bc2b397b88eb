import { randomUUID } from 'node:crypto';
import { type APIRequestContext, test as base, expect } from '@playwright/test';

export const basic = { Authorization: `Basic ${btoa(`${process.env.FORGE_USER}:${process.env.FORGE_PASSWORD}`)}` };

export const unique = (prefix: string) => `${prefix}-${randomUUID().slice(0, 8)}`;

export const test = base.extend<{ admin: APIRequestContext }>({
  admin: async ({ playwright, baseURL }, use) => {
    const context = await playwright.request.newContext({ baseURL, extraHTTPHeaders: basic });
    await use(context);
    await context.dispose();
  },
});

export { expect };
