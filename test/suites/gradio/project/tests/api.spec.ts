import { expect, test } from '@playwright/test';

test('the API quotes a parcel', async ({ request }) => {
  const response = await request.post('/run/quote', { data: { data: [2, 'Europe', true] } });
  await expect(response).toBeOK();
  const { data } = await response.json();
  expect(data).toEqual(['13.00 EUR, days: 1']);
});
