import { expect, test } from '@playwright/test';

test('all ships are listed, page by page', async ({ request }) => {
  const ships = [];
  let next: string | undefined = '/api/ships';
  while (next) {
    const response = await request.get(next);
    ships.push(...(await response.json()));
    next = /<(.+)>; rel="next"/.exec(response.headers().link ?? '')?.[1];
  }
  expect(ships).toHaveLength(5);
  for (const ship of ships) expect(ship.tons).toBeGreaterThanOrEqual(900);
});
