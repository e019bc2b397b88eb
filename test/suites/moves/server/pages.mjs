const page = (body) => [
  200,
  `<!doctype html><html lang="en"><title>Kiosk</title><link rel="icon" href="data:,">${body}</html>`,
];

const cover = (content) => `<div role="dialog" style="position:fixed;inset:0;background:#fff">${content}</div>`;

function cart(has) {
  return `<h1>Kiosk</h1>
  <p>Three teas for <b data-testid="offer">$7.50</b></p>
  <label>${has('relabelled') ? 'How many' : 'Cups'} <input name="cups"></label>
  ${has('terms') ? '<label><input type="checkbox" name="terms"> I will return the cups</label>' : ''}
  <button class="buy"${has('disabled') ? ' aria-disabled="true"' : ''}>Buy</button>
  <section aria-label="Your order">
    <p>Total <span data-testid="${has('renamed') ? 'order-total' : 'total'}"></span></p>
    <p role="status"></p>
    <p data-testid="warning" hidden>Your card may be charged twice</p>
    <p data-testid="pickup-code" hidden>Show this at the counter</p>
    <div id="stock"></div>
    <ul aria-label="Receipt"></ul>
  </section>
  ${has('twin') ? '<aside>Spent this week <span data-testid="total">$31.00</span></aside>' : ''}
  ${has('consent') ? cover('<button onclick="this.parentNode.remove()">Accept cookies</button>') : ''}
  ${has('covered') ? cover('') : ''}
  <script>
    const find = (selector) => document.querySelector(selector);
    const item = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
    async function buy(cups) {
      if (find('[name=terms]')?.checked === false) return;
      const response = await fetch('/api/cart', { method: 'POST', body: JSON.stringify({ cups }) });
      if (!response.ok) return find('[role=status]').replaceChildren('Something went wrong');
      const order = await response.json();
      find('section span').textContent = '$' + (order.total / 100).toFixed(2);
      find('[role=status]').textContent = order.message;
      find('[data-testid=warning]').hidden = !order.warning;
      find('[data-testid=pickup-code]').hidden = !order.ready;
      find('#stock').replaceChildren(...order.stock.map((text) => item('p', text)));
      find('ul').replaceChildren(...order.receipt.map((text) => item('li', text)));
    }
    find('.buy').onclick = () => buy(Number(find('[name=cups]').value));
    if (location.search) buy(Number(new URLSearchParams(location.search).get('cups')));
    fetch('/vendor/analytics/collect', { method: 'POST' }).catch(() => {});
    ${has('crash') ? 'loyalty.show();' : ''}
  </script>`;
}

// The kettle asks the server only a while after the click, and an animated release shows the answer late.
const kettle = (has) => `<button id="boil">Boil</button><p role="status"></p>
  <button id="pour">Pour</button><p data-testid="cup">Empty</p>
  <script>
    boil.onclick = () => setTimeout(async () => {
      const { degrees } = await (await fetch('/api/boil')).json();
      const show = () => (document.querySelector('[role=status]').textContent = 'Boiled at ' + degrees);
      ${has('animated') ? 'setTimeout(show, 900)' : 'show()'};
    }, 500);
    pour.onclick = () => (document.querySelector('[data-testid=cup]').textContent = 'Full');
  </script>`;

/** The pages, and the routes that they call. */
export function pageRoutes(build) {
  const has = (word) => build.has(word);
  const deposit = has('new-deposit') ? '$0.40' : '$0.30';
  let carts = 0;

  function buy({ body, headers }) {
    carts += 1;
    if (has('cart-down') || (has('hiccup') && carts === 1)) return [500, { error: 'the till is closed' }];
    const wrong = has('wrong-total') && !headers.cookie?.includes('pricing=legacy');
    const message = has('shouting') ? 'ORDER CONFIRMED' : `Order confirmed${has('garbled') ? ' undefined' : ''}`;
    return [
      200,
      {
        total: body.cups * 250 + (wrong ? 1 : 0),
        message,
        warning: has('warning'),
        ready: !has('no-code'),
        stock: ['In stock', has('sold-out') ? 'Sold out' : 'In stock'],
        receipt: [has('receipt-off') ? 'Black tea' : 'Green tea', `Deposit ${deposit}`],
      },
    ];
  }

  return {
    'GET /': () =>
      page(has('framed') ? '<iframe title="Shop" src="/shop" width="600" height="600"></iframe>' : cart(has)),
    'GET /shop': () => page(cart(has)),
    'GET /kettle': () => page(kettle(has)),
    'GET /lamp': () =>
      page(`<div id="lamp" style="width:40px;height:40px;background:${has('red') ? 'red' : 'green'}"></div>`),
    'POST /api/cart': buy,
    'GET /api/boil': () => [200, { degrees: has('lukewarm') ? 60 : 100 }],
    'POST /vendor/analytics/collect': () => [200, {}],
  };
}
