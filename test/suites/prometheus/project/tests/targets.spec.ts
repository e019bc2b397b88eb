import { expect, test } from '../support/prometheus.js';

test('the shop is scraped', async ({ prometheus }) => {
  const { activeTargets, droppedTargets } = await prometheus.get('targets');
  for (const target of activeTargets) expect(target.labels.team).toBe('sales');
  const unhealthy = activeTargets.filter((target) => target.health !== 'up');
  expect(unhealthy.map(({ labels }) => labels.job)).toEqual(['legacy']);
  const shop = activeTargets.find(({ labels }) => labels.job === 'shop');
  expect(shop.lastError).toBe('');
  expect(Date.now() - Date.parse(shop.lastScrape)).toBeLessThan(120_000);
  expect(droppedTargets).toHaveLength(0);
});
