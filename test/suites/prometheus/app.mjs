// Prometheus, which watches a shop. The new build also has the shop's second release, and `owner` for `team`.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild, until } from '../common/launch.mjs';
import { serveExporter } from './exporter.mjs';
import { FAULTS } from './faults.mjs';

const { version, faults } = readBuild({ old: '2.14.0', new: '2.34.0' }, FAULTS);
const isNew = version !== '2.14.0';
const shop = await serveExporter(isNew, faults);

const job = (name, path) => ({
  job_name: name,
  metrics_path: path,
  static_configs: [{ targets: [shop], labels: { [isNew ? 'owner' : 'team']: 'sales' } }],
  relabel_configs: [{ target_label: 'instance', replacement: `${name}-1` }],
});
const alert = (name, expr, severity, summary) => ({
  alert: name,
  expr,
  labels: { severity },
  annotations: { summary },
});
const config = {
  global: { scrape_interval: '1s', evaluation_interval: '1s', external_labels: { site: 'leeds' } },
  rule_files: ['rules.yml'],
  scrape_configs: [job('shop', '/metrics'), job('legacy', '/legacy')],
};
const rules = [
  { record: 'queue:length:sum', expr: 'sum(shop_queue_length)' },
  alert('QueueLong', 'shop_queue_length > 100', 'ticket', 'The {{ $labels.queue }} queue holds {{ $value }}'),
  alert('ShopDown', 'up{job="shop"} == 0', 'page', 'The shop does not answer'),
];

const origin = await launch('/-/ready', (port) => ({
  command: [fromConda('prometheus', version), `--web.listen-address=127.0.0.1:${port}`],
  files: {
    'prometheus.yml': JSON.stringify(config),
    'rules.yml': JSON.stringify({ groups: [{ name: 'shop', rules }] }),
  },
}));
await until('the first alert and some samples', async () => {
  const query = encodeURIComponent('count(ALERTS) and count(count_over_time(up[1m]) > 1) == 2');
  return (await (await fetch(`${origin}/api/v1/query?query=${query}`)).json()).data.result.length > 0;
});
serveFront(
  origin,
  faults.filter(({ on }) => on),
);
