import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';

const PRODUCTS = [
  { id: 1, name: 'Red roses', price: 24.5, stock: 8, tags: ['roses', 'gift'] },
  { id: 2, name: 'Tulip mix', price: 12, stock: 20, tags: ['spring'] },
  { id: 3, name: 'White roses', price: pick(26, { 'free-roses': 0 }), stock: 3, tags: ['roses'] },
  { id: 4, name: 'Sunflowers', price: 9.75, stock: pick(0, { oversold: 1 }), tags: ['summer'] },
];
const ORDERS = [
  { number: 'A-1001', placed: '2030-03-02', status: 'Delivered', total: 36.5, items: ['Red roses', 'Tulip mix'] },
  {
    number: 'A-1002',
    placed: '2030-04-11',
    status: pick('Shipped', { stuck: 'Pending' }),
    total: 26,
    items: ['White roses'],
  },
  { number: 'A-1003', placed: '2030-05-20', status: 'Delivered', total: 19.5, items: ['Sunflowers'] },
];
const TOKEN = 'fl0r-8c1d77e2a9b4';
const ROOT = pick('/api', { v2: '/api/v2' });
const REFUSED = { status: 401, body: { error: 'Unauthorized' } };

const carts = new Map();
const cartOf = ({ headers: { cookie } }) => carts.get(cookie) ?? carts.set(cookie, { lines: [], off: 0 }).get(cookie);
function cart(asked) {
  const { lines, off } = cartOf(asked);
  const subtotal = lines.reduce((sum, { price, quantity }) => sum + price * pick(quantity, { 'flat-total': 1 }), 0);
  return { body: { lines, subtotal, total: subtotal * (1 - off) } };
}

const cards = new Map();
const signedIn = (answer) => (asked) =>
  asked.headers.authorization === `Bearer ${TOKEN}` || has('open-door') ? answer(asked) : REFUSED;
const found = (card) => (card ? { body: card } : { status: 404, body: { error: 'Not found' } });

export const API = {
  'GET /data/products'({ query: { q = '', sort } }) {
    const items = PRODUCTS.filter(({ name }) => has('search-ignored') || name.toLowerCase().includes(q));
    return { body: sort && !has('unsorted') ? items.toSorted((a, b) => a.price - b.price) : items };
  },
  'GET /data/cart': cart,
  'POST /data/cart'(asked) {
    const { id, quantity, coupon } = JSON.parse(asked.sent);
    const own = cartOf(asked);
    if (coupon && coupon !== 'SPRING10' && !has('any-coupon'))
      return { status: 422, body: { error: 'Unknown coupon' } };
    if (coupon) own.off = pick(0.1, { 'coupon-ignored': 0, 'half-off': 0.5 });
    const line = own.lines.find((each) => each.id === id);
    if (line) line.quantity = quantity === 0 && has('line-stays') ? line.quantity : quantity;
    else if (id) own.lines.push({ ...PRODUCTS[id - 1], quantity });
    own.lines = own.lines.filter((each) => each.quantity > 0);
    return cart(asked);
  },
  'GET /data/orders': () => ({ body: ORDERS }),
  'POST /data/orders': ({ sent }) => ({
    status: 201,
    body: {
      ...JSON.parse(sent),
      number: `B-${Date.now() % 1e6}`,
      ...pick({}, { 'slow-post': { delivery: 'Standard' } }),
    },
  }),
  'POST /data/login': ({ sent }) =>
    JSON.parse(sent).password === 'peony-stem-5182' || has('any-password') ? { body: { name: 'Iris Blom' } } : REFUSED,

  [`POST ${ROOT}/tokens`]: ({ sent }) =>
    JSON.parse(sent).password === 'peony-stem-5182' ? { body: { token: TOKEN, expiresIn: 3600 } } : REFUSED,
  [`GET ${ROOT}/products`]({ query: { page = 1, limit = 10 } }) {
    const from = (pick(page, { 'same-page': 1 }) - 1) * limit;
    const meta = { page: Number(page), limit: Number(limit), total: PRODUCTS.length };
    return { body: { data: PRODUCTS.slice(from, from + Number(limit)), meta } };
  },
  [`POST ${ROOT}/cards`]: signedIn(({ sent }) => {
    const { to, message } = JSON.parse(sent);
    const errors = Object.entries({ to, message: message ?? has('blank-cards') }).filter(([, value]) => !value);
    if (errors.length > 0)
      return {
        status: 400,
        body: { errors: errors.map(([field]) => ({ field: pick(field, { 'wrong-field': 'to' }), code: 'required' })) },
      };
    const card = { id: randomUUID(), to, message, printed: has('printed'), createdAt: new Date().toISOString() };
    cards.set(card.id, card);
    return { status: 201, headers: { location: `${ROOT}/cards/${card.id}` }, body: card };
  }),
  [`GET ${ROOT}/cards/*`]: signedIn(({ last }) => found(cards.get(last))),
  [`PATCH ${ROOT}/cards/*`]: signedIn(({ last, sent }) => {
    const card = { ...cards.get(last), ...JSON.parse(sent) };
    if (!has('edit-lost')) cards.set(last, card);
    return found(card);
  }),
  [`DELETE ${ROOT}/cards/*`]: signedIn(({ last }) => {
    if (!has('card-stays')) cards.delete(last);
    return { status: 204 };
  }),
};
