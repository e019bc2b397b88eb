import { expect, test } from '@playwright/test';

const api = `${process.env.ENVIRONMENT_URL}/api`;
const user = process.env.TEST_USER;

test('a booking is made and cancelled', async ({ request }) => {
  const headers = await test.step('sign in', async () => {
    const response = await request.post(`${api}/session`, { data: { user } });
    expect(response.status()).toBe(200);
    return { authorization: `Bearer ${(await response.json()).token}` };
  });

  const id = await test.step('book', async () => {
    const response = await request.post(`${api}/bookings`, { headers, data: { slotId: 'noon' } });
    expect(response.status()).toBe(201);
    const booking = await response.json();
    expect(booking.status).toBe('confirmed');
    return booking.id;
  });

  await test.step('cancel', async () => {
    const response = await request.delete(`${api}/bookings/${id}`, { headers });
    expect(response.status()).toBe(200);
    expect((await response.json()).status).toBe('cancelled');
  });
});
