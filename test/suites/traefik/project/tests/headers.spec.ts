import { expect, test } from '@playwright/test';

for (const path of ['/shop/', '/shop/basket']) {
  test(`${path} is hardened`, async ({ request }) => {
    const headers = (await request.get(path)).headers();
    expect(headers['x-frame-options']).toBe('DENY');
    expect(headers['strict-transport-security']).toContain('max-age=31536000');
    expect(headers).not.toHaveProperty('x-powered-by');
  });
}
