import { randomUUID } from 'node:crypto';
import { test as base } from '@playwright/test';
import { submit } from './forms';

export const test = base.extend<{ product: { name: string; path: string } }>({
  product: async ({ request }, use) => {
    const name = `Probe ${randomUUID().slice(0, 8)}`;
    const made = await submit(request, '/admin/shop/product/add/', { name, price: '5', in_stock: 'on', _continue: '' });
    const path = made.headers().location;
    await use({ name, path });
    await submit(request, path.replace('change', 'delete'), { post: 'yes' });
  },
});

export { expect } from '@playwright/test';
