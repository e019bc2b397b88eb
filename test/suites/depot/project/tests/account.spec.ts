import { expect, test } from '@playwright/test';

test('the account is served', async ({ request }) => {
  const account = await (await request.get('/api/account')).json();
  expect(account.ref).toBe('AC-12');
  expect(account).toMatchObject({ balance: expect.any(Number) });
  expect(typeof account.limit).toBe('number');
  expect(JSON.stringify(account)).not.toContain('passwordHash');
  expect(account.parcels.every((parcel) => ['queued', 'sent'].includes(parcel.state))).toBe(true);
  expect(account.invoices.filter((invoice) => invoice.cents <= 0)).toEqual([]);
  const admin = await request.get('/api/admin');
  expect([401, 403]).toContain(admin.status());
  const robots = await (await request.get('/robots.txt')).text();
  expect(robots).not.toContain('Disallow');
});
