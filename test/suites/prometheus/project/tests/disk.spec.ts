import { expect, test } from '../support/prometheus.js';

test('the disk has room', async ({ prometheus }) => {
  const megabytes = await prometheus.number('shop_disk_free_megabytes');
  expect(megabytes).toBeGreaterThan(10_240);
});
