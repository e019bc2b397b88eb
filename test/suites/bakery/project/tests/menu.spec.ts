import { expect, test } from '@playwright/test';

test('the menu is whole', async ({ request }) => {
  const response = await request.get('/api/menu');
  expect(response.status()).toBe(200);
  expect(response.headers()['cache-control']).toContain('no-store');
  const { state, currency, menu, owner, error } = await response.json();
  expect(state === 'open').toBe(true);
  expect(currency).toBe('EUR');
  expect(owner).toBeTruthy();
  expect(error).toBeNull();
  expect(menu.map(({ name }) => name)).toEqual(['Rye', 'Spelt', 'Wheat']);
  expect(menu.every(({ fresh }) => fresh)).toBe(true);
  expect(menu[0].price).toBe(350);
});
