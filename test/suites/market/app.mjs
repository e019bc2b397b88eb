// A farmers' market: server-rendered pages and a small API.
//   node app.mjs v1[+WORD...]
import { randomUUID } from 'node:crypto';
import http from 'node:http';

const WORDS = {
  renamed: 'the price has another test id',
  'honey-dear': 'honey shows a wrong price',
  'search-dead': 'the search box is disabled',
  review: 'an order is shown for checking before it is placed',
  'order-down': 'the order form answers 500, while the API still takes orders',
  'name-lost': 'an order loses its name',
  'plan-lost': 'the monitoring account has lost its plan, and new accounts have one',
  'last-price': 'the last item of the stock has a wrong price',
  'total-off': 'the total of the stock is wrong',
  graph2: 'the GraphQL field `title` is called `name`',
  'stall-closed': 'the stall is closed',
  'none-open': 'no stall is listed as open',
  paged: 'stalls come four to a page',
  'stall-lost': 'the last stall is missing',
  unpaid: 'one invoice is unpaid',
};
const words = (process.argv[2] ?? 'v1').split('+').slice(1);
if (words.some((word) => !WORDS[word])) throw new Error(`unknown build ${process.argv[2]}`);
const has = (word) => words.includes(word);

const PRICES = { tea: '£3.20', honey: has('honey-dear') ? '£6.50' : '£5.50' };
const stock = Array.from({ length: 10_000 }, (_each, i) => ({ sku: `S${i}`, price: 100 + i }));
if (has('last-price')) stock[9999].price += 1;
const stalls = ['Ash', 'Birch', 'Cedar', 'Dale', 'Elm', 'Fir']
  .slice(0, has('stall-lost') ? 5 : 6)
  .map((name) => ({ name, open: !has('none-open') }));
const orders = new Map();

const text = (value) => String(value).replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
const page = (body) =>
  `<!doctype html><html lang="en"><title>Market</title><link rel="icon" href="data:,"><main>${body}</main></html>`;
const searchBox = `<form action="/search"><input name="q" aria-label="Search"${has('search-dead') ? ' disabled' : ''}></form>`;

function place(name) {
  const id = randomUUID();
  orders.set(id, has('name-lost') ? 'Guest' : name);
  return id;
}

const server = http.createServer(async (request, response) => {
  const send = (type, body, status = 200, more = {}) =>
    response.writeHead(status, { 'content-type': type, ...more }).end(body);
  const html = (body, status) => send('text/html; charset=utf-8', page(body), status);
  const json = (body, status) => send('application/json', JSON.stringify(body), status);
  const body = Buffer.concat(await request.toArray()).toString();
  const { pathname, searchParams } = new URL(request.url, 'http://market');
  const form = new URLSearchParams(body);
  const placed = () => send('text/plain', '', 303, { location: `/orders/${place(form.get('name'))}` });
  const [, section, key] = pathname.split('/');

  if (section === 'goods' && PRICES[key])
    return html(
      `<h1>${key}</h1><p>Price <b data-testid="${has('renamed') ? 'amount' : 'price'}">${PRICES[key]}</b></p><p data-testid="stock">In stock</p>`,
    );
  if (section === 'orders' && orders.has(key))
    return html(`<h1>Thank you</h1><p>Order for <b id="buyer">${text(orders.get(key))}</b></p>`);
  switch (`${request.method} ${pathname}`) {
    case 'GET /':
      return html(`<h1>Market</h1>${searchBox}`);
    case 'GET /search':
      return html(
        `<h1>Results</h1>${searchBox}<ul>${Object.keys(PRICES)
          .filter((name) => name.includes(searchParams.get('q')))
          .map((name) => `<li>${name}</li>`)
          .join('')}</ul>`,
      );
    case 'GET /order':
      return html(
        '<h1>Your order</h1><form method="post"><label>Name <input name="name"></label><button>Place order</button></form>',
      );
    case 'POST /order':
      if (has('order-down')) return html('<h1>Something went wrong</h1>', 500);
      if (!has('review')) return placed();
      return html(
        `<h1>Check your details</h1><form method="post" action="/order/confirm"><input name="name" readonly aria-label="Ordered by" value="${text(form.get('name'))}"><button>Confirm</button></form>`,
      );
    case 'POST /order/confirm':
      return placed();
    case 'POST /api/orders':
      return json({ id: place(JSON.parse(body).name) }, 201);
    case 'GET /hours':
      return html(
        `<h1>Hours</h1><p role="status">${has('stall-closed') ? 'Closed' : 'Open'}</p><script>fetch('/api/weather').then((answer) => { if (!answer.ok) document.querySelector('p').textContent = 'Offline'; });</script>`,
      );
    case 'GET /api/weather':
      return json({ sky: 'clear' });
    case 'POST /api/enter':
      return JSON.parse(body).handle === 'stallholder' ? json({ pass: 'holder' }) : json({ error: 'unknown' }, 401);
    case 'POST /api/visitors':
      return json({ pass: 'visitor' }, 201);
    case 'GET /api/me':
      return json({ plan: has('plan-lost') && request.headers['x-pass'] === 'holder' ? 'none' : 'weekly' });
    case 'GET /api/stock':
      return json({ items: stock });
    case 'GET /api/stock/summary':
      return json({ total: has('total-off') ? 9999 : 10_000, currency: 'GBP' });
    case 'GET /api/stalls': {
      if (!has('paged')) return json({ stalls });
      const second = searchParams.get('page') === '2';
      return json({ stalls: second ? stalls.slice(4) : stalls.slice(0, 4), nextPage: second ? null : 2 });
    }
    case 'GET /api/invoices':
      return json({ invoices: [{ paid: true }, { paid: !has('unpaid') }] });
    case 'POST /graphql': {
      const field = has('graph2') ? 'name' : 'title';
      if (!JSON.parse(body).query.includes(field))
        return json({ errors: [{ message: 'Cannot query field "title" on type "Stall".' }] }, 400);
      return json({ data: { stall: { [field]: 'Ash', open: !has('stall-closed'), goods: ['tea', 'honey'] } } });
    }
    default:
      return send('text/plain', 'Not found', 404);
  }
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
