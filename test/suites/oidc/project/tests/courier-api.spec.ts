import { expect, test } from '@playwright/test';
import { basic } from './oauth';

test('a courier gets its own scopes, until it gives them up', async ({ request }) => {
  const headers = basic('courier', process.env.COURIER_SECRET);
  const ask = (scope: string, given = headers) =>
    request.post('/token', { headers: given, form: { grant_type: 'client_credentials', scope } });
  expect((await ask('parcels', basic('courier', `${process.env.COURIER_SECRET}x`))).status()).toBe(401);
  expect((await ask('parcels refunds')).status()).toBe(400);
  const { access_token: token } = await (await ask('parcels labels')).json();
  const about = async () => (await request.post('/token/introspection', { headers, form: { token } })).json();
  const before = await about();
  expect(before).toMatchObject({ active: true, client_id: 'courier', scope: 'parcels labels' });
  expect(before.exp - before.iat).toBe(600);
  await request.post('/token/revocation', { headers, form: { token } });
  expect(await about()).toEqual({ active: false });
});
