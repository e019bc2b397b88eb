import { expect, test } from '@playwright/test';

test('describes the coach', async ({ request }) => {
  const coach = await (await request.get('/api/coach')).json();
  expect(coach).toEqual({ first_name: 'Mara', years_active: 7 });
});
