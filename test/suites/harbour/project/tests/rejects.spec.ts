import { type APIRequestContext, expect, test } from '@playwright/test';

async function get(request: APIRequestContext, path: string) {
  const response = await request.get(path);
  const body = await response.json();
  if (!response.ok()) throw new Error(`${response.status()}: ${body.error}`);
  return body;
}

test('the bonded store is closed to a pilot', async ({ request }) => {
  await expect(get(request, '/api/stores')).resolves.toEqual({ open: 2 });
  await expect(get(request, '/api/bonded')).rejects.toThrow('403: Customs only');
});
