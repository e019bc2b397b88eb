import { expect, test } from '../helpers/fixtures';
import tariff from '../helpers/tariff.json';

for (const { kg, cents } of tariff) {
  test(`quotes ${kg} kg`, async ({ request }) => {
    const response = await request.get('/quote', { params: { kg } });
    expect(response.status()).toBe(200);
    const quote = await response.json();
    expect(quote.cents).toBe(cents);
    expect(quote.currency).toBe('EUR');
  });
}

test('refuses an empty parcel', async ({ request }) => {
  const response = await request.get('/quote', { params: { kg: 0 } });
  expect(response.status()).toBe(400);
});
