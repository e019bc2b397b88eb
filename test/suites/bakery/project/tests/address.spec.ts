import { expect, test } from '@playwright/test';

test('an address is kept', async ({ request }) => {
  const data = { street: 'Mill Lane', town: 'Wheatley' };
  const saved = await (await request.post('/api/addresses', { data })).json();
  expect(saved.street).toBe(data.street);
  expect(saved.town).toBe(data.town);
  expect(saved.zone).toBe('near');
});
