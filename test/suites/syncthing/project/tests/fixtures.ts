import { type APIRequestContext, test as base, type Locator } from '@playwright/test';

export const test = base.extend<{ rest: APIRequestContext; panel: (label: string) => Locator }>({
  rest: async ({ playwright, baseURL }, use) => {
    const extraHTTPHeaders = { 'X-API-Key': process.env.SYNCTHING_KEY ?? '' };
    const rest = await playwright.request.newContext({ baseURL, extraHTTPHeaders });
    await use(rest);
    await rest.dispose();
  },
  panel: async ({ page }, use) => {
    await use((label) => page.getByRole('region', { name: 'Folders' }).locator('.panel', { hasText: label }));
  },
});

export { expect } from '@playwright/test';
