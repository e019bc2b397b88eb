import { test as base, type Page } from '@playwright/test';

export { expect } from '@playwright/test';
export const column = (page: Page, field: string) => page.locator(`tbody td.column-${field}`);

/** `variety` is a name of this run's own. The plants that have it are removed afterwards. */
export const test = base.extend<{ variety: string }>({
  variety: async ({ request }, use) => {
    const variety = `Box ${Date.now().toString(36)}`;
    await use(variety);
    const left = await (await request.get('/api/plants', { params: { q: variety } })).json();
    for (const { id } of left) await request.delete(`/api/plants/${id}`);
  },
});
