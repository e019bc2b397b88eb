import { expect, test } from '../support/prometheus.js';

test('the long queue is reported, and nobody is paged', async ({ prometheus }) => {
  const { alerts } = await prometheus.get('alerts');
  const queue = alerts.find(({ labels }) => labels.alertname === 'QueueLong');
  expect(queue).toMatchObject({ state: 'firing', labels: { team: 'sales', severity: 'ticket' } });
  expect(queue.annotations.summary).toMatch(/^The invoices queue holds \d+$/);
  expect(parseFloat(queue.value)).toBe(140);
  expect(alerts.some(({ labels }) => labels.severity === 'page')).toBe(false);
});

test('the rules are loaded and sound', async ({ prometheus }) => {
  const { groups } = await prometheus.get('rules');
  const rules = groups.flatMap((group) => group.rules);
  expect(new Set(rules.map(({ name }) => name))).toEqual(new Set(['queue:length:sum', 'QueueLong', 'ShopDown']));
  expect(rules.filter(({ health }) => health === 'err')).toEqual([]);
});
