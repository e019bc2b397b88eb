// The shop that Prometheus watches. Its second release renames a metric and a label, and counts in other units.
import { once } from 'node:events';
import http from 'node:http';

const started = Date.now();

function metricsOf(isNew) {
  const code = isNew ? 'status' : 'code';
  const served = Math.floor((Date.now() - started) / 10) + 5000;
  const stock = isNew ? 'shop_stock_items' : 'shop_stock';
  const buckets = Object.entries({ 0.1: 800, 0.25: 960, 0.5: 995, '+Inf': 1000 });
  return `# HELP ${stock} Items in stock.
# TYPE ${stock} gauge
${stock}{depot="north",item="kettle"} 42
${stock}{depot="north",item="toaster"} 17
${stock}{depot="south",item="kettle"} 8
# TYPE shop_requests_total counter
shop_requests_total{${code}="200"} ${served}
shop_requests_total{${code}="500"} 12
# TYPE shop_checkout_seconds histogram
${buckets.map(([le, count]) => `shop_checkout_seconds_bucket{le="${le}"} ${count}`).join('\n')}
shop_checkout_seconds_sum 87.5
shop_checkout_seconds_count 1000
# TYPE shop_queue_length gauge
shop_queue_length{queue="mail"} 3
shop_queue_length{queue="invoices"} 140
${isNew ? 'shop_disk_free_bytes 53687091200' : 'shop_disk_free_megabytes 51200'}
`;
}

/** Serves the metrics on loopback, and returns the address. A fault may change what is `exported`. Any other path is down. */
export async function serveExporter(isNew, faults) {
  const metrics = () => faults.reduce((text, { exported }) => exported?.(text) ?? text, metricsOf(isNew));
  const server = http.createServer(({ url }, response) =>
    url === '/metrics' ? response.end(metrics()) : response.writeHead(503).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}
