import { type APIRequestContext, expect, test } from '@playwright/test';

async function preflight(request: APIRequestContext, origin: string) {
  const headers = { Origin: origin, 'Access-Control-Request-Method': 'PUT' };
  return (await request.fetch('/shop/basket', { method: 'OPTIONS', headers })).headers();
}

test('the app may write', async ({ request }) => {
  const headers = await preflight(request, 'https://app.example');
  expect(headers['access-control-allow-origin']).toBeTruthy();
  expect(headers['access-control-allow-methods']).toContain('PUT');
});

test('a lookalike may not', async ({ request }) => {
  const headers = await preflight(request, 'https://app.example.evil.test');
  expect(headers['access-control-allow-origin']).toBeUndefined();
});
