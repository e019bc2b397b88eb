import { expect, test } from './support/client';

test('a refreshed token replaces the old one', async ({ apiary }) => {
  const login = await apiary.send('POST', '/login', { data: { user: 'maud', password: process.env.KEEPER_PASSWORD } });
  expect(login).toMatchObject({ status: 200, body: { tokenType: 'Bearer' } });
  const { accessToken: old, refreshToken, expiresIn } = login.body;
  expect(expiresIn).toBeGreaterThanOrEqual(5 * 60);

  const { accessToken: fresh } = (await apiary.send('POST', '/refresh', { data: { token: refreshToken } })).body;
  expect(fresh).not.toEqual(old);

  expect(await apiary.me(fresh)).toMatchObject({ status: 200, body: { userName: 'maud', roles: ['keeper'] } });
  expect(await apiary.me(old)).toMatchObject({ status: 401 });
});
