import { test as base, expect } from '@playwright/test';
import { PackagePage } from '../pages/package-page';
import { WebApi } from './web-api';

export const test = base.extend<{ packagePage: PackagePage; webApi: WebApi }>({
  packagePage: async ({ page }, use) => {
    await use(new PackagePage(page));
  },
  webApi: async ({ request }, use) => {
    await use(new WebApi(request));
  },
});

export { expect };
