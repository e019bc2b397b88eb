import { type APIRequestContext, test as base, expect } from '@playwright/test';
import { Editor } from './editor';

export const test = base.extend<{ editor: Editor; admin: APIRequestContext }>({
  editor: async ({ page }, use) => {
    await page.goto('/');
    await page.getByRole('link', { name: 'Shipping' }).waitFor();
    await use(new Editor(page));
  },
  admin: async ({ playwright, request, baseURL }, use) => {
    const form = {
      client_id: 'node-red-admin',
      grant_type: 'password',
      scope: '*',
      username: process.env.RED_USER!,
      password: process.env.RED_PASSWORD!,
    };
    const response = await request.post('/auth/token', { form });
    await expect(response).toBeOK();
    const { access_token } = await response.json();
    const admin = await playwright.request.newContext({
      baseURL,
      extraHTTPHeaders: { authorization: `Bearer ${access_token}` },
    });
    await use(admin);
    await admin.dispose();
  },
});

export { expect };
