import { expect, test } from '@playwright/test';

test('lists only pages that exist', async ({ request }) => {
  const sitemap = await request.get('/sitemap.xml');
  await expect(sitemap).toBeOK();
  const paths = [...(await sitemap.text()).matchAll(/<loc>(.+?)<\/loc>/g)].map(([, path]) => path);
  for (const path of paths) await expect(await request.get(path)).toBeOK();
});
