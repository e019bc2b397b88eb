import { randomBytes, randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const bearer = (headers) => headers.authorization?.replace('Bearer ', '');

/** The routes of the request-only checks. Each answers `[status, body]`. */
export function apiRoutes(build) {
  const has = (word) => build.has(word);
  const prices = { tea: 250, cocoa: 250, coffee: has('menu-off') ? 321 : 320, water: 100 };
  const users = new Map();
  const searchTokens = new Set(has('expired') ? [] : ['stored-search-token']);
  const saving = new Set();
  let leftovers = has('quota');
  let orders = 0;
  let latest;

  function signIn({ body }) {
    if (body.password !== (has('rotated') ? 'second-kettle' : 'first-kettle')) return [401, { error: 'bad password' }];
    const token = randomBytes(12).toString('hex');
    users.set(token, body.user);
    return [200, { token }];
  }

  function refusal({ body, headers }) {
    const today = has('today') ? new Date().toISOString().slice(0, 10) : '2025-01-01';
    if (!users.has(bearer(headers))) return [401, { error: 'sign in first' }];
    if (has('needs-header') && !headers['x-kiosk-client']) return [400, { error: 'X-Kiosk-Client is required' }];
    if (has('needs-field') && !body.cup) return [422, { error: 'cup is required' }];
    if (body.pickup < today) return [422, { error: 'pickup is in the past' }];
    if (leftovers) return [409, { error: 'too many open orders' }];
    if (has('hiccup') && orders === 1) return [503, { error: 'try again' }];
  }

  function order(request) {
    orders += 1;
    const refused = refusal(request);
    if (refused) return refused;
    const { body, headers } = request;
    // The wrong total hits members who order tea under the new pricing, so there are ways round it.
    const hit = body.item === 'tea' && users.get(bearer(headers)) !== 'guest' && headers['x-pricing'] !== 'legacy';
    const total = prices[body.item] * body.quantity + (has('new-price') ? 60 : 0) + (has('wrong-total') && hit ? 1 : 0);
    latest = {
      reference: `K-${randomInt(1000, 10_000)}${has('bad-reference') ? '-undefined' : ''}`,
      status: has('pending') ? 'pending' : 'confirmed',
      ...(has('nested') ? { amount: { cents: total } } : { total }),
      listPrice: prices[body.item] * body.quantity,
      customer: { name: 'Monitor', tier: has('wrong-tier') ? 'none' : 'gold' },
      steps: has('shuffled') ? ['packed', 'brewed', 'paid'] : ['paid', 'brewed', 'packed'],
      supplies: [
        { name: 'leaves', inStock: true },
        { name: 'cups', inStock: !has('sold-out') },
      ],
    };
    if (has('queued')) return [201, { status: 'queued' }];
    return [has('not-created') ? 200 : 201, latest];
  }

  async function search({ headers }) {
    if (!searchTokens.has(bearer(headers))) return [401, { error: 'the token has expired' }];
    await sleep(has('very-slow') ? 2200 : has('slow') ? 1200 : 0);
    return [200, { results: ['Green tea', 'Mint tea'] }];
  }

  async function saveDraft({ body }) {
    if (has('locking') && saving.has(body.name)) return [409, { error: 'a draft of this name is being saved' }];
    saving.add(body.name);
    await sleep(250);
    saving.delete(body.name);
    return [201, { name: body.name, state: has('draft-lost') ? 'lost' : 'saved' }];
  }

  return {
    'POST /api/session': signIn,
    [has('moved') ? 'POST /api/v2/orders' : 'POST /api/orders']: order,
    'GET /api/orders/latest': () => [200, latest],
    'PATCH /api/orders/latest': ({ body }) => [200, Object.assign(latest, body)],
    'DELETE /api/orders': () => {
      leftovers = false;
      return [200, { open: 0 }];
    },
    'GET /api/quote': ({ query }) => [200, { total: prices[query.item] * Number(query.quantity) }],
    'GET /api/menu': ({ query }) => [200, { item: query.item, price: prices[query.item] }],
    'GET /api/search': search,
    'POST /api/token': ({ body }) => {
      if (body.refreshToken !== 'stored-refresh-token') return [401, { error: 'unknown refresh token' }];
      const token = randomBytes(12).toString('hex');
      searchTokens.add(token);
      return [200, { token }];
    },
    'POST /api/drafts': saveDraft,
    'GET /api/profile': ({ headers }) => [200, { user: has('wrong-user') ? 'nobody' : users.get(bearer(headers)) }],
    'GET /rules/total.js': () => [200, 'order.total > 0', 'text/javascript'],
  };
}
