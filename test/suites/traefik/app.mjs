// Traefik as the gateway of a small shop, with its own API on the same port.
import { once } from 'node:events';
import http from 'node:http';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const { version, faults } = readBuild({ old: '2.11.2', new: '3.7.1' }, FAULTS);

/** A server behind the gateway, which says who it is and what it was asked. */
async function backend(name) {
  const server = http.createServer(({ url, headers }, response) => {
    response.setHeader('content-type', 'application/json');
    response.setHeader('x-powered-by', 'shop');
    response.end(JSON.stringify({ name, url, user: headers['x-user'], prefix: headers['x-forwarded-prefix'] }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}` };
}

const allowList = version.startsWith('2.') ? 'ipWhiteList' : 'ipAllowList';
const under = (path, service, ...middlewares) => ({ rule: `PathPrefix(\`${path}\`)`, service, middlewares });
const gateway = {
  routers: {
    board: { rule: 'PathPrefix(`/api`)', service: 'api@internal' },
    shop: under('/shop', 'shop', 'unprefix', 'harden'),
    cart: under('/cart', 'cart'),
    office: under('/office', 'shop', 'inside', 'staff'),
    store: under('/store', 'shop', 'to-shop'),
    search: under('/search', 'shop', 'throttle'),
    upload: under('/upload', 'shop', 'small'),
  },
  middlewares: {
    unprefix: { stripPrefix: { prefixes: ['/shop'] } },
    harden: {
      headers: {
        ...{
          frameDeny: true,
          stsSeconds: 31536000,
          forceSTSHeader: true,
          customResponseHeaders: { 'X-Powered-By': '' },
        },
        ...{ accessControlAllowOriginList: ['https://app.example'], accessControlAllowMethods: ['GET', 'PUT'] },
      },
    },
    inside: { [allowList]: { sourceRange: ['127.0.0.1/32', '10.0.0.0/8'] } },
    staff: { basicAuth: { headerField: 'X-User', users: ['clerk:{SHA}XO+i4jjc3mszc3RiETIcSj6YQHs='] } },
    'to-shop': { redirectRegex: { regex: '^(.*)/store(.*)', replacement: '$1/shop$2', permanent: true } },
    throttle: { rateLimit: { average: 1, period: '1m', burst: 3, sourceCriterion: { requestHeaderName: 'X-Client' } } },
    small: { buffering: { maxRequestBodyBytes: 2000 } },
  },
  services: {
    shop: { loadBalancer: { servers: [await backend('shop-1'), await backend('shop-2')] } },
    cart: {
      loadBalancer: {
        servers: [await backend('cart-1'), await backend('cart-2')],
        sticky: { cookie: { name: 'lane' } },
      },
    },
  },
};

for (const fault of faults) fault(gateway);

const origin = await launch('/api/overview', (port) => ({
  command: [
    fromConda('traefik', version),
    ...[`--entrypoints.web.address=127.0.0.1:${port}`, '--api', '--providers.file.filename=gateway.yml'],
    ...['--global.checkNewVersion=false', '--global.sendAnonymousUsage=false'],
  ],
  files: { 'gateway.yml': JSON.stringify({ http: gateway }) },
}));
console.log(origin);
