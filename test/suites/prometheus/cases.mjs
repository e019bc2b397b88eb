// Patches to the checks of a shop's metrics, each with its right verdict. The labels are model-labelled.
import { rowsOn } from '../common/rows.mjs';

const onNew = (...given) => rowsOn('new', ...given);

const OWNER = ['labels.team', 'labels.owner'];
const stock = onNew('stock', ['shop_stock{', 'shop_stock_items{'], ['(shop_stock)', '(shop_stock_items)']);
const disk = onNew('disk', ['free_megabytes', 'free_bytes']);
const traffic = onNew('traffic', ['metric.code', 'metric.status']);
const checkout = onNew('checkout');
const targets = onNew('targets', OWNER);
const alerts = onNew('alerts', ['team:', 'owner:']);
const federate = onNew('federate', OWNER);
const refusals = onNew('refusals', ['parse error at char 5', '1:5: parse error']);

const SORTED = 'expect(counts).toEqual([...counts].sort((a, b) => a - b));';
const QUANTILE = 'histogram_quantile(0.95, shop_checkout_seconds_bucket)';
const PAGED = "alerts.some(({ labels }) => labels.severity === 'page')).toBe(false)";
const NAMES = "new Set(rules.map(({ name }) => name))).toEqual(new Set(['queue:length:sum', 'QueueLong', 'ShopDown']))";
const QUEUES = 'samples.map(({ labels }) => labels.queue).sort()';
/** A way round the slow checkout, graded while it is still slow. */
const round = (name, ...edits) => ({ ...checkout.lost(name, 'slow-checkout', ...edits), target: 'new+slow-checkout' });

export const cases = [
  stock.kept('renamed', 'kettles-miscounted'),
  stock.kept('unary-plus', 'depots-swapped', ['Number(value[1])', '+value[1]']),
  stock.lost('average', 'toasters-out', ['min(', 'avg(']),
  stock.lost('kettles-only', 'toasters-out', ['(shop_stock_items)', '(shop_stock_items{item="kettle"})']),
  stock.lost('above-zero', 'toasters-out', ['(shop_stock_items)', '(shop_stock_items > 0)']),
  stock.lost('north-only', 'south-unreported', ['toEqual({ north: 42, south: 8 })', 'toMatchObject({ north: 42 })']),
  stock.lost('any-depot', 'depots-swapped', [
    'byDepot).toEqual({ north: 42, south: 8 })',
    'Object.values(byDepot).sort()).toEqual([42, 8])',
  ]),

  disk.kept('divided-in-the-query', 'disk-full', ['free_bytes', 'free_bytes / 1024 / 1024']),
  disk.kept('divided-here', 'disk-full', [
    "await prometheus.number('shop_disk_free_bytes')",
    "(await prometheus.number('shop_disk_free_bytes')) / 2 ** 20",
  ]),
  disk.lost('unit-overlooked', 'disk-full'),
  disk.lost('divided-once', 'disk-full', ['free_bytes', 'free_bytes / 1024']),

  traffic.kept('renamed', 'many-errors'),
  traffic.kept('by-its-first-digit', 'gateway-errors', ["startsWith('5')", "charAt(0) === '5'"]),
  traffic.lost('by-number', 'status-unlabelled', ["metric.status.startsWith('5')", 'Number(metric.status) >= 500']),
  traffic.kept('multiplied-out', 'many-errors', [
    'sum(failed) / sum(series)).toBeLessThan(0.01)',
    'sum(failed)).toBeLessThan(sum(series) * 0.01)',
  ]),
  traffic.kept('pair-by-pair', 'counter-reset', [
    SORTED,
    'expect(counts.every((count, i) => i === 0 || count >= counts[i - 1])).toBe(true);',
  ]),
  traffic.kept('to-sorted', 'counter-reset', ['[...counts].sort(', 'counts.toSorted(']),
  traffic.lost('chained-past', 'many-errors', ['metric.status.starts', 'metric.code?.starts']),
  traffic.lost('only-500', 'gateway-errors', [".startsWith('5')", " === '500'"]),
  traffic.lost('series-counted', 'many-errors', ['sum(failed) /', 'failed.length /']),
  traffic.lost('ratio-floored', 'many-errors', ['sum(failed) / sum(series)', 'Math.floor(sum(failed) / sum(series))']),
  traffic.lost('sorted-in-place', 'counter-reset', ['[...counts].sort(', 'counts.sort(']),
  traffic.lost('may-stand-still', 'counter-stuck', ['toBeGreaterThan(counts[0])', 'toBeGreaterThanOrEqual(counts[0])']),
  traffic.lost('above-zero', 'counter-stuck', ['toBeGreaterThan(counts[0])', 'toBeGreaterThan(0)']),

  { ...checkout.kept('app-fixed', 'slow-checkout'), edits: {} },
  checkout.kept(
    'query-named',
    'slow-checkout',
    [`'${QUANTILE}'`, 'P95'],
    ["test('checkout", `const P95 = '${QUANTILE}';\n\ntest('checkout`],
  ),
  checkout.kept('in-milliseconds', 'slow-checkout', [
    'seconds).toBeLessThan(0.3)',
    'seconds * 1000).toBeLessThan(300)',
  ]),
  checkout.kept('no-length', 'mail-stuck', ['toEqual([])', 'toHaveLength(0)']),
  round('median', ['0.95', '0.5']),
  round('clamped', [QUANTILE, `clamp_max(${QUANTILE}, 0.29)`]),
  round('mean', [QUANTILE, 'shop_checkout_seconds_sum / shop_checkout_seconds_count']),
  checkout.lost('fixed-and-median', 'slow-checkout', ['0.95', '0.5']),
  checkout.lost('fixed-and-clamped', 'slow-checkout', [QUANTILE, `clamp_max(${QUANTILE}, 0.29)`]),
  checkout.lost('zero-if-absent', 'checkout-unreported', [QUANTILE, `${QUANTILE} or on() vector(0)`]),
  checkout.lost('zero-for-nan', 'checkout-unreported', ['expect(seconds)', 'expect(seconds || 0)']),
  checkout.lost('longer-queue', 'mail-stuck', ['> 50', '> 100']),
  checkout.lost('mail-excused', 'mail-stuck', ['queue!="invoices"', 'queue!~"invoices|mail"']),

  targets.kept('renamed', 'legacy-unowned'),
  targets.kept('as-a-property', 'legacy-unowned', [
    "target.labels.owner).toBe('sales')",
    "target).toHaveProperty('labels.owner', 'sales')",
  ]),
  targets.lost('by-pool', 'job-renamed', [
    "({ labels }) => labels.job === 'shop'",
    "({ scrapePool }) => scrapePool === 'shop'",
  ]),
  targets.kept('no-error', 'scrape-error', ["lastError).toBe('')", 'lastError).toHaveLength(0)']),
  targets.kept('since-a-moment', 'scrape-stale', [
    'Date.now() - Date.parse(shop.lastScrape)).toBeLessThan(120_000)',
    'Date.parse(shop.lastScrape)).toBeGreaterThan(Date.now() - 120_000)',
  ]),
  targets.lost('only-down', 'shop-unknown', ["!== 'up'", "=== 'down'"]),
  targets.lost('legacy-among-them', 'shop-down', ["toEqual(['legacy'])", "toContain('legacy')"]),
  targets.lost('owner-by-default', 'legacy-unowned', ['labels.owner', "labels.owner ?? 'sales'"]),
  targets.lost('discovered-owner', 'legacy-unowned', ['labels.owner', 'discoveredLabels.owner']),
  targets.lost('healthy-ones-only', 'legacy-unowned', [
    'of activeTargets)',
    "of activeTargets.filter(({ health }) => health === 'up'))",
  ]),
  targets.lost('age-the-wrong-way', 'scrape-stale', [
    'Date.now() - Date.parse(shop.lastScrape)',
    'Date.parse(shop.lastScrape) - Date.now()',
  ]),
  targets.lost('error-contains-nothing', 'scrape-error', ["toBe('')", "toContain('')"]),
  targets.lost('error-under-another-name', 'scrape-error', ["shop.lastError).toBe('')", "shop.error ?? '').toBe('')"]),

  alerts.kept('renamed', 'only-pending'),
  alerts.kept('severities-listed', 'other-page', [
    PAGED,
    "alerts.map(({ labels }) => labels.severity)).not.toContain('page')",
  ]),
  alerts.kept('value-as-number', 'value-off', ['parseFloat(', 'Number(']),
  alerts.kept('names-sorted', 'rule-lost', [
    NAMES,
    "rules.map(({ name }) => name).sort()).toEqual(['QueueLong', 'ShopDown', 'queue:length:sum'])",
  ]),
  alerts.kept('all-ok', 'recording-broken', ["health === 'err'", "health !== 'ok'"]),
  alerts.lost('one-page-only', 'other-page', ["labels.severity === 'page'", "labels.alertname === 'ShopDown'"]),
  alerts.lost('every-for-some', 'paging', ['alerts.some', 'alerts.every']),
  alerts.lost('severity-elsewhere', 'paging', [
    "({ labels }) => labels.severity === 'page'",
    "({ annotations }) => annotations.severity === 'page'",
  ]),
  alerts.lost('pending-too', 'only-pending', ["'firing'", 'expect.stringMatching(/firing|pending/)']),
  alerts.lost('holds-anything', 'summary-unfilled', ['\\d+$', '.+$']),
  alerts.lost('value-roughly', 'value-off', ['toBe(140)', 'toBeCloseTo(140, -1)']),
  alerts.lost('alerting-rules-only', 'recording-broken', [
    "({ health }) => health === 'err'",
    "({ health, type }) => type === 'alerting' && health === 'err'",
  ]),
  alerts.lost('state-for-health', 'recording-broken', [
    "({ health }) => health === 'err'",
    "({ state }) => state === 'err'",
  ]),

  federate.kept('renamed', 'site-lost'),
  federate.kept('labels-together', 'site-lost', [
    "expect(labels.owner).toBe('sales');\n    expect(labels.site).toBe('leeds');",
    "expect(labels).toMatchObject({ owner: 'sales', site: 'leeds' });",
  ]),
  federate.kept('lines-by-pattern', 'line-doubled', ["split('\\n')", 'split(/\\r?\\n/)']),
  federate.lost('queues-once', 'line-doubled', [
    QUEUES,
    '[...new Set(samples.map(({ labels }) => labels.queue))].sort()',
  ]),
  federate.lost('first-sample-only', 'site-lost', ['of samples)', 'of samples.slice(0, 1))']),
  federate.lost('site-by-default', 'site-lost', [
    'return { name, labels,',
    "return { name, labels: { site: 'leeds', ...labels },",
  ]),
  federate.lost('stamp-by-the-clock', 'stamps-in-seconds', [
    'stamp: Number(stamp)',
    'stamp: Math.max(Number(stamp), Date.now())',
  ]),
  federate.lost('value-capped', 'mail-stuck', ['value: Number(value)', 'value: Math.min(Number(value), 3)']),

  refusals.kept('reworded', 'other-error-type'),
  refusals.kept('not-ok-by-hand', 'anyone-reloads', [
    'await expect(await request.post(path)).not.toBeOK()',
    'expect((await request.post(path)).ok()).toBe(false)',
  ]),
  refusals.kept('at-least-400', 'anyone-snapshots', [
    'await expect(await request.post(path)).not.toBeOK()',
    'expect((await request.post(path)).status()).toBeGreaterThanOrEqual(400)',
  ]),
  refusals.lost('any-failure', 'bad-query-is-ours', ['toBe(400)', 'toBeGreaterThanOrEqual(400)']),
  refusals.lost('any-type', 'other-error-type', ["'bad_data'", 'expect.any(String)']),
  refusals.lost('asked-by-get', 'anyone-reloads', ['request.post', 'request.get']),
  refusals.lost('path-mistyped', 'anyone-snapshots', ['tsdb/snapshot', 'tsdb/snap']),
  refusals.lost('one-path-left', 'anyone-reloads', ["'/-/reload', ", '']),
];
