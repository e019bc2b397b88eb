import { expect, test } from '../support/prometheus.js';

const LINE = /^(\w+)\{(.*)\} (\S+) (\d+)$/;

function parse(line: string) {
  const [, name, pairs, value, stamp] = LINE.exec(line) ?? [];
  const labels = Object.fromEntries([...pairs.matchAll(/(\w+)="([^"]*)"/g)].map(([, key, text]) => [key, text]));
  return { name, labels, value: Number(value), stamp: Number(stamp) };
}

test('head office can fetch the queues', async ({ request }) => {
  const response = await request.get('/federate', { params: { 'match[]': 'shop_queue_length' } });
  const lines = (await response.text()).split('\n').filter((line) => line && !line.startsWith('#'));
  const samples = lines.map(parse);
  expect(samples.map(({ labels }) => labels.queue).sort()).toEqual(['invoices', 'mail']);
  for (const { labels, stamp } of samples) {
    expect(labels.team).toBe('sales');
    expect(labels.site).toBe('leeds');
    expect(stamp).toBeGreaterThan(1e12);
  }
  expect(samples.find(({ labels }) => labels.queue === 'mail')?.value).toBe(3);
});
