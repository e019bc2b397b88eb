// Broken builds. Some change what the shop exports, and the others what Prometheus answers.
import { swap } from '../common/front.mjs';

const exported = (from, to) => ({ exported: (text) => text.replace(from, to) });
const changed = (on, change) => ({ on, json: ({ data }) => void change(data) });
const target = (job, change) =>
  changed(/\/targets/, ({ activeTargets }) => change(activeTargets.find(({ labels }) => labels.job === job)));
const alerts = (change) => changed(/\/alerts/, (data) => change(data.alerts));
const rules = (change) => changed(/\/rules/, ({ groups }) => change(groups[0].rules));
const range = (change) => changed(/query_range/, ({ result }) => change(result[0].values));
const firing = (alertname, severity) => (all) =>
  all.push({ ...all[0], labels: { ...all[0].labels, alertname, severity } });
const answer = (on, status, body) => ({ on, answer: { status, body } });

export const FAULTS = {
  'kettles-miscounted': exported('} 42', '} 41'),
  'south-unreported': exported(/.*south.*\n/, ''),
  'toasters-out': exported('} 17', '} 0'),
  'depots-swapped': exported(/north|south/g, (depot) => (depot === 'north' ? 'south' : 'north')),
  'disk-full': exported(/(shop_disk\w+) (\d+)/, (_all, name, free) => `${name} ${free / 10}`),
  'many-errors': exported('} 12', '} 900'),
  'status-unlabelled': exported(/\{\w+="500"\} 12/, ' 900'),
  'gateway-errors': exported(/(.*)"500"} 12/, '$&\n$1"502"} 900'),
  'slow-checkout': exported(/} 960\n(.*)} 995/, '} 820\n$1} 900'),
  'checkout-unreported': exported(/^shop_checkout.*\n/gm, ''),
  'mail-stuck': exported('"mail"} 3', '"mail"} 70'),
  'counter-reset': range((values) => values.push([values.at(-1)[0] + 1, '7'])),
  'counter-stuck': range((values) => values.fill([values.at(-1)[0], values[0][1]], 1)),
  'shop-down': target('shop', (each) => Object.assign(each, { health: 'down' })),
  'shop-unknown': target('shop', (each) => Object.assign(each, { health: 'unknown' })),
  'scrape-error': target('shop', (each) => Object.assign(each, { lastError: 'sample limit exceeded' })),
  'scrape-stale': target('shop', (each) => Object.assign(each, { lastScrape: new Date(Date.now() - 600_000) })),
  'job-renamed': target('shop', ({ labels }) => Object.assign(labels, { job: 'store' })),
  'legacy-unowned': target('legacy', ({ labels }) => Object.assign(labels, { team: undefined, owner: undefined })),
  'target-dropped': changed(/\/targets/, (data) => data.droppedTargets.push({ discoveredLabels: { job: 'till' } })),
  paging: alerts(firing('ShopDown', 'page')),
  'other-page': alerts(firing('DiskFull', 'page')),
  'only-pending': alerts(([first]) => Object.assign(first, { state: 'pending' })),
  'summary-unfilled': swap(/\/alerts/, 'holds 140', 'holds <no value>'),
  'value-off': swap(/\/alerts/, '1.4e+02', '1.41e+02'),
  'recording-broken': rules(([first]) => Object.assign(first, { health: 'err' })),
  'rule-lost': rules((all) => all.pop()),
  'site-lost': swap(/federate/, /(mail.*),site="leeds"/, '$1'),
  'stamps-in-seconds': swap(/federate/, /\d{3}$/gm, ''),
  'line-doubled': swap(/federate/, /.*mail.*\n/, '$&$&'),
  'bad-query-is-ours': answer(/sum%28$|sum%28 /, 500, {
    status: 'error',
    errorType: 'bad_data',
    error: 'parse error at char 5 1:5: parse error',
  }),
  'other-error-type': answer(/sum%28$|sum%28 /, 400, {
    status: 'error',
    errorType: 'internal',
    error: 'parse error at char 5 1:5: parse error',
  }),
  'anyone-reloads': answer(/^POST \/-\/reload/, 200, {}),
  'anyone-snapshots': answer(/^POST .*snapshot/, 200, { status: 'success', data: { name: 'one' } }),
};
