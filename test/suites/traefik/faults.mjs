// The broken builds. Each is a mistake in the gateway's settings.
const setting = (name, more) => (gateway) => Object.assign(Object.values(gateway.middlewares[name])[0], more);
const steps =
  (name, ...middlewares) =>
  (gateway) =>
    Object.assign(gateway.routers[name], { middlewares });
const balancer = (name, change) => (gateway) => change(gateway.services[name].loadBalancer);
/** One more router, which takes some requests past the usual one. */
const bypass =
  (rule, ...middlewares) =>
  (gateway) => {
    gateway.routers.bypass = { rule, service: 'shop', middlewares, priority: 1000 };
  };

export const FAULTS = {
  'not-sticky': balancer('cart', (cart) => Object.assign(cart, { sticky: undefined })),
  'cookie-elsewhere': balancer('cart', (cart) => Object.assign(cart.sticky.cookie, { path: '/checkout' })),
  'one-server': balancer('shop', (shop) => shop.servers.pop()),
  'no-limit': steps('search'),
  'higher-limit': setting('throttle', { burst: 5 }),
  'lower-limit': setting('throttle', { burst: 2 }),
  'limit-for-all': setting('throttle', { sourceCriterion: { requestHost: true } }),
  'no-refill': setting('throttle', { burst: 4, sourceCriterion: { requestHost: true } }),
  temporary: setting('to-shop', { permanent: false }),
  'query-lost': setting('to-shop', { regex: '^(.*)/store([^?]*).*' }),
  'no-redirect': steps('store', 'unprefix'),
  'any-origin': setting('harden', { accessControlAllowOriginList: ['*'] }),
  'origin-by-pattern': setting('harden', { accessControlAllowOriginListRegex: ['^https://app\\.example'] }),
  'no-put': setting('harden', { accessControlAllowMethods: ['GET'] }),
  'short-hsts': setting('harden', { stsSeconds: 300 }),
  'stack-shown': setting('harden', { customResponseHeaders: undefined }),
  'bare-pages': bypass('PathPrefix(`/shop/basket`)', 'unprefix'),
  'any-size': steps('upload'),
  'twice-the-size': setting('small', { maxRequestBodyBytes: 4000 }),
  'half-the-size': setting('small', { maxRequestBodyBytes: 1000 }),
  'no-password': steps('office', 'inside'),
  'reports-open': bypass('Path(`/office/reports`) && !HeaderRegexp(`Authorization`, `.`)'),
  'user-unsaid': setting('staff', { headerField: undefined }),
  'world-allowed': setting('inside', { sourceRange: ['127.0.0.1/32', '10.0.0.0/8', '0.0.0.0/0'] }),
  'wider-range': setting('inside', { sourceRange: ['127.0.0.1/32', '10.0.0.0/4'] }),
  'list-unused': steps('office', 'staff'),
  'steps-turned': steps('office', 'staff', 'inside'),
  'other-service': (gateway) => Object.assign(gateway.routers.office, { service: 'cart' }),
};
