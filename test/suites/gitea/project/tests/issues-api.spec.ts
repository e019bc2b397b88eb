import { expect, test } from '../support/bot';

const ISSUES = '/repos/rita/billing/issues';

test('the token belongs to its user', async ({ bot }) => {
  const response = await bot.call('GET', '/user');
  expect(response.status()).toBe(200);
  expect(await response.json()).toMatchObject({ login: 'rita', is_admin: true });
});

test('open bugs are listed, newest first', async ({ bot }) => {
  const response = await bot.call('GET', ISSUES, { params: { state: 'open', labels: 'bug' } });
  const issues: { number: number; user: { login: string } }[] = await response.json();
  expect(response.headers()['x-total-count']).toBe('2');
  expect(issues.map(({ number, user }) => `#${number} by ${user.login}`)).toEqual(['#3 by omar', '#1 by rita']);
});

test('a stranger cannot open an issue', async ({ request }) => {
  const response = await request.post(`/api/v1${ISSUES}`, { data: { title: 'Spam' } });
  expect(response.status()).toBe(401);
});
