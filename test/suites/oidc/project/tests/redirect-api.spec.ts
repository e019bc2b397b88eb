import { expect, test } from '@playwright/test';

test('only the registered address gets a code', async ({ request }) => {
  for (const redirect_uri of ['https://shop.example/back/../out', 'https://shop.example.evil.example/back']) {
    const params = { client_id: 'shop', response_type: 'code', scope: 'openid', redirect_uri };
    const response = await request.get('/auth', { params, maxRedirects: 0 });
    expect(response.status()).toBe(400);
    expect(await response.text()).toContain('redirect_uri_mismatch');
  }
});
