import { expect, test } from '@playwright/test';

const as = (password: string) => ({ Authorization: `Basic ${btoa(`clerk:${password}`)}` });

test('the office is for staff', async ({ request }) => {
  expect((await request.get('/office/reports')).status()).toBe(401);
  const answer = await request.get('/office/reports', { headers: as(process.env.OFFICE_PASSWORD!) });
  expect(await answer.json()).toMatchObject({ url: '/office/reports', user: 'clerk' });
});
