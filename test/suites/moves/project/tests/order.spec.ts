import { expect, test } from '@playwright/test';
import { expectConfirmed, orderTea, signIn } from '@support/api';
import menu from '../data/menu.json' with { type: 'json' };

const TOTAL = 750;

test('an order is priced and confirmed', async ({ request }) => {
  const headers = await signIn(request);
  const response = await orderTea(request, headers);
  expect(response.status()).toBe(201);
  const order = await response.json();
  expect(order.total).toBe(TOTAL);
  expectConfirmed(order);
  expect(order.reference).toMatch(/^K-\d{4}$/);
  expect(order.customer).toEqual({ name: 'Monitor', tier: 'gold' });
  expect(order.steps).toEqual(['paid', 'brewed', 'packed']);
  expect(order.supplies.every((supply) => supply.inStock)).toBe(true);
});

for (const { item, price } of menu) {
  test(`${item} is on the menu`, async ({ request }) => {
    const entry = await (await request.get(`/api/menu?item=${item}`)).json();
    expect(entry.item).toBe(item);
    expect(entry.item).toBe(item);
    expect(entry.price).toBe(price);
  });
}
