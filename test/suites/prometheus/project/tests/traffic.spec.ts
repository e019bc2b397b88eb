import { expect, test } from '../support/prometheus.js';

test('few requests fail', async ({ prometheus }) => {
  const series = await prometheus.query('shop_requests_total');
  const sum = (some: typeof series) => some.reduce((total, { value }) => total + Number(value[1]), 0);
  const failed = series.filter(({ metric }) => metric.code.startsWith('5'));
  expect(sum(failed) / sum(series)).toBeLessThan(0.01);
});

test('requests keep coming', async ({ prometheus }) => {
  const [{ values }] = await prometheus.lastMinute('sum(shop_requests_total)');
  const counts = values.map(([, count]) => Number(count));
  expect(counts).toEqual([...counts].sort((a, b) => a - b));
  expect(counts.at(-1)).toBeGreaterThan(counts[0]);
});
