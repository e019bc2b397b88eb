import { expect, test } from '@playwright/test';

test('a script trades a password for a token', async ({ request }) => {
  const login = { username: 'student-2', password: process.env.HUB_PASSWORD };
  const issued = await request.post('/hub/api/authorizations/token', { data: login });
  await expect(issued).toBeOK();
  const { token, user } = await issued.json();
  expect(user.name).toBe('student-2');

  const me = await request.get('/hub/api/user', { headers: { Authorization: `token ${token}` } });
  expect(await me.json()).toMatchObject({ name: 'student-2', admin: false, groups: ['physics'] });
});
