import { expect, test } from '@playwright/test';

test('an upload may have 2,000 bytes', async ({ request }) => {
  const upload = (bytes: number) => request.post('/upload', { data: 'x'.repeat(bytes) });
  await expect(await upload(1900)).toBeOK();
  expect((await upload(2100)).status()).toBe(413);
});
