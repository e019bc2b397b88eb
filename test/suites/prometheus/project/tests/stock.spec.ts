import { expect, test } from '../support/prometheus.js';

test('the depots hold kettles', async ({ prometheus }) => {
  const series = await prometheus.query('shop_stock{item="kettle"}');
  const byDepot = Object.fromEntries(series.map(({ metric, value }) => [metric.depot, Number(value[1])]));
  expect(byDepot).toEqual({ north: 42, south: 8 });
});

test('nothing is about to sell out', async ({ prometheus }) => {
  expect(await prometheus.number('min(shop_stock)')).toBeGreaterThan(5);
});
