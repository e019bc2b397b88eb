// A bakery whose checks work out what they expect. The release `v2` moves the API and renames the button of each page.
// `renamed` gives orders another address. Every other word of a build is a fault.
import { randomUUID } from 'node:crypto';
import { has, pick } from '../common/build.mjs';
import { post, STATUS, say, serveSite } from '../common/site.mjs';

const api = pick('/api', { v2: '/api/v2' });
const page = (
  onClick,
  more = '',
) => `<input aria-label="Name"><button id="go">${pick('Go', { v2: 'Continue' })}</button>
${STATUS}${more}<script>$('#go').onclick = async () => { ${onClick} };</script>`;
const typed = "$('input').value";

let loaves = 40;
const wishes = ['Rye'];
const loaf = (name, price) => ({ name, price, fresh: !(has('stale') && name === 'Rye') });
const [rye, spelt, wheat] = [loaf('Rye', pick(350, { dearer: 355 })), loaf('Spelt', 420), loaf('Wheat', 480)];
const menu = pick([rye, spelt, wheat], {
  doubled: [rye, spelt, wheat, wheat],
  short: [rye, spelt],
  unsorted: [spelt, rye, wheat],
});
let shelf = ['Cake'];
const shelved = (only = '') => shelf.flatMap((name) => (name.includes(only) ? `<li>${name}</li>` : [])).join('');
const items = () => wishes.map((wish) => `<li>${wish}</li>`).join('');
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

serveSite(
  {
    '/save': () => page(say(`'${pick('Saved', { unsaved: 'Could not save' })} ' + ${typed}`)),
    '/wishes': () => page(`$('ul').innerHTML = (await ${post('/wish', typed)}).html;`, `<ul>${items()}</ul>`),
    '/pay': () =>
      page(
        `history.pushState(null, '', '/${pick('orders', { renamed: 'purchases' })}/' + ${typed} + '/${pick('paid', { unpaid: 'open' })}');
        $('h1').textContent = '${pick('Thank you', { unpaid: 'Payment due' })}';`,
        '<h1>Checkout</h1><nav><a href="/">Bread</a><a href="/">Cakes</a><a href="/">About us</a></nav>',
      ),
    '/counter': () =>
      page(
        "$('main').hidden = false;",
        `<main hidden><h1>Counter</h1><p id="state">${pick('Paid', { unpaid: 'Unpaid' })}</p>
        <ul>${menu.map(({ name }) => `<li>${name}</li>`).join('')}</ul>
        <button id="refund" ${pick('', { locked: 'disabled' })}>Refund</button>
        <label><input type="checkbox" ${pick('checked', { unticked: '' })}> Receipt</label>
        <a href="${pick('/terms', { 'dead-link': '/undefined' })}">Terms</a>
        <input aria-label="Tip" value="${pick('0', { tipped: '5' })}">
        <p id="thanks" ${pick('', { thankless: 'hidden' })}>Thank you</p>
        ${pick('', { alarmed: '<p role="alert">Till offline</p>' })}</main>`,
      ),
    '/shelf': ({ query }) =>
      page(
        `await ${post('/shelf/rolls')}; await draw();`,
        `<button id="clear">Clear</button><ul>${shelved(query.only)}</ul><script>
        const draw = async () => { $('ul').innerHTML = (await (await fetch('/shelf/items')).json()).html; };
        $('#clear').onclick = async () => { await fetch('/shelf/rolls', { method: 'DELETE' }); await draw(); ${say("'Cleared'")} };
        </script>`,
      ),
    '/card': () =>
      page(
        `$('main').innerHTML = '<h2>' + ${typed} + '</h2><p>${pick('Gold member', { demoted: 'Basic member' })}</p>';`,
        '<main></main>',
      ),
  },
  {
    'POST /wish': ({ sent }) => {
      wishes.push(sent, ...(has('twice') ? [sent] : []));
      return { body: { html: items() } };
    },
    'GET /shelf/items': () => ({ body: { html: shelved() } }),
    'POST /shelf/rolls': () => ({ body: { count: shelf.push('Rolls') } }),
    'DELETE /shelf/rolls': () => {
      shelf = shelf.filter((name) => name !== 'Rolls' || has('uncleared'));
      return { status: 204 };
    },
    [`GET ${api}/menu`]: () => ({
      status: pick(200, { partial: 206 }),
      headers: { 'cache-control': pick('no-store', { cached: 'max-age=600' }) },
      body: {
        state: pick('open', { closed: 'closed' }),
        currency: pick('EUR', { 'lower-case': 'eur' }),
        menu,
        ...(has('ownerless') ? {} : { owner: 'Ada' }),
        error: pick(null, { erring: 'oven' }),
      },
    }),
    [`GET ${api}/stock`]: () => ({ body: { loaves } }),
    [`POST ${api}/bake`]: () => {
      loaves += pick(1, { twice: 2, unbaked: 0 });
      return { status: 201, body: { oven: 'left' } };
    },
    [`POST ${api}/orders`]: ({ sent }) => {
      const { reference, rolls } = JSON.parse(sent);
      const total = rolls * 35 + pick(0, { overcharged: 5 });
      return { body: { reference, state: pick('paid', { unpaid: 'open' }), total } };
    },
    [`POST ${api}/tickets`]: () => {
      const id = randomUUID();
      return { body: { id, note: `Ticket ${id} is ${pick('ready', { late: 'delayed' })}` } };
    },
    [`POST ${api}/members`]: ({ sent }) => {
      const { name } = JSON.parse(sent);
      return { body: { name: pick(name, { shouting: name.toUpperCase(), cut: name.slice(0, 12) }) } };
    },
    [`POST ${api}/addresses`]: ({ sent }) => {
      const { street, town } = JSON.parse(sent);
      return {
        body: { street, town: pick(town, { 'street-for-town': street }), zone: pick('near', { 'far-zone': 'far' }) },
      };
    },
    [`POST ${api}/invoices`]: () => ({ body: { due: inDays(pick(14, { early: 13 })) } }),
  },
);
