import { expect, test } from '../support/prometheus.js';

test('checkout is quick', async ({ prometheus }) => {
  const seconds = await prometheus.number('histogram_quantile(0.95, shop_checkout_seconds_bucket)');
  expect(seconds).toBeLessThan(0.3);
});

test('only invoices may queue up', async ({ prometheus }) => {
  expect(await prometheus.query('shop_queue_length{queue!="invoices"} > 50')).toEqual([]);
});
