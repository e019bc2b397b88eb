import { expect, test } from '../support/forge';

test('markdown is cleaned', async ({ admin }) => {
  const text = '**Hello** <script>alert(1)</script> <img src="x.png" onerror="alert(1)">';
  const html = await (await admin.post('/api/v1/markdown', { data: { text } })).text();
  expect(html).toContain('<strong>Hello</strong>');
  expect(html).not.toMatch(/<script|onerror=/);
});

test('a stranger is sent to a sign-in that is safe', async ({ request, playwright, baseURL }) => {
  const settings = await request.get('/user/settings', { maxRedirects: 0 });
  expect(settings.headers().location).toBe('/user/login');

  const stranger = await playwright.request.newContext({ baseURL });
  const login = await stranger.get('/user/login');
  expect(login.headers()['x-frame-options']).toBe('SAMEORIGIN');
  const session = login.headersArray().find(({ value }) => value.startsWith('i_like_gitea='))?.value ?? '';
  expect(session.split('; ')).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Lax']));
});

test('the feed tells of the commits', async ({ request }) => {
  const feed = await (await request.get('/rita/billing/rss/branch/main')).text();
  const titles = [...feed.matchAll(/<item>\s*<title>([^<]*)/g)].map(([, title]) => title.trim());
  expect(titles).toEqual(['Add the rates', 'Describe the retries', 'Initial commit']);
});

test('a stranger sees only what is public', async ({ request }) => {
  const expected = { 'repos/rita/billing': 200, 'repos/rita/payroll': 404, 'admin/users': 401 };
  const seen: Record<string, number> = {};
  for (const path of Object.keys(expected)) seen[path] = (await request.get(`/api/v1/${path}`)).status();
  expect(seen).toEqual(expected);
});
