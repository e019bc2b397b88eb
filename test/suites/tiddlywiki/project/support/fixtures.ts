import { test as base } from '@playwright/test';
import { Store } from './store';
import { Wiki } from './wiki';

export const test = base.extend<{ wiki: Wiki; store: Store }>({
  wiki: async ({ page }, use) => {
    const wiki = new Wiki(page);
    await wiki.open();
    await use(wiki);
  },
  store: async ({ request }, use) => use(new Store(request)),
});

export { expect } from '@playwright/test';
