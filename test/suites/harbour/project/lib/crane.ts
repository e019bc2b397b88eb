import { test as base } from '@playwright/test';

export { expect } from '@playwright/test';

export const test = base.extend<object, { crane: Record<string, unknown> }>({
  crane: [
    async ({ playwright }, use) => {
      const httpCredentials = { username: 'monitor', password: process.env.CRANE_PASSWORD ?? '' };
      const api = await playwright.request.newContext({ baseURL: process.env.ENVIRONMENT_URL, httpCredentials });
      await use(await (await api.get('/api/crane')).json());
      await api.dispose();
    },
    { scope: 'worker' },
  ],
});
