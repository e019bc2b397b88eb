// The shop's pages, as the browser runs them.
const has = (word) => SETTINGS.words.includes(word);
const turned = (word, list) => (has(word) ? list.toReversed() : list);
const euros = (amount) => `€${amount.toFixed(2)}`;
const styled = (html) =>
  html.replace(/class="(.*?)"/g, (_all, names) => `class="${names.replace(/\S+/g, `${SETTINGS.prefix}$&`)}"`);
const draw = (id, html) => Object.assign(document.getElementById(id), { innerHTML: styled(html) });
const field = (name, label, type = 'text') =>
  `<div class="field"><label for="${name}">${label}</label><input class="input-${name}" id="${name}" name="${name}" type="${type}"></div>`;
const problem = (text) => `<p class="error" role="alert" ${has('error-unseen') ? 'hidden' : ''}>${text}</p>`;

async function ask(path, body) {
  const answer = await fetch(`/data/${path}`, body && { method: 'POST', body: JSON.stringify(body) });
  if (!answer.ok) throw new Error((await answer.json()).error);
  return answer.json();
}

function on(type, handle) {
  document.addEventListener(type, (event) => {
    if (type === 'submit') event.preventDefault();
    handle(event.target, type === 'submit' && Object.fromEntries(new FormData(event.target)));
  });
}

function showCount({ lines }) {
  draw('count', String(lines.length + Number(has('miscounted')) + 9 * Number(has('count-of-ten'))));
}

function shop() {
  draw(
    'main',
    `<h1 class="title">${has('no-flowers') ? 'No flowers' : 'Flowers'}</h1><form id="find" role="search"><input class="search" name="q" type="search" placeholder="Search flowers">
    <button class="search-button">Search</button><label>Sort by <select class="sort" name="sort"><option value="">Featured</option>
    <option value="price">Lowest price</option></select></label></form><div id="busy"></div><ul id="grid" class="grid" aria-label="Products"></ul><div id="toast"></div>`,
  );
  const card = ({ id, name, price, stock }) =>
    `<li class="product"><h2 class="product-name">${name}</h2> <span class="price" data-testid="price">${euros(price)}</span>
    <button class="add" data-id="${id}" ${stock ? '' : 'disabled'}>${stock ? 'Add to cart' : 'Sold out'}</button></li>`;
  async function load() {
    draw('busy', '<div class="spinner" role="progressbar" aria-label="Loading">…</div>');
    const items = await ask(`products?${new URLSearchParams(new FormData(document.forms.find))}`);
    draw('grid', items.map(card).join('') || (has('ghost-card') ? '<li class="product">…</li>' : ''));
    if (has('spins-once') && items.length === 2) return;
    if (!has('spins-on'))
      draw('busy', items.length > 0 || has('no-word') ? '' : '<p class="empty">No flowers found</p>');
  }
  on('submit', load);
  on('change', ({ name }) => name === 'sort' && load());
  on('click', async ({ dataset: { id }, parentNode }) => {
    if (!id) return;
    showCount(await ask('cart', { id: Number(id), quantity: 1 }));
    const name = has('nameless') ? 'undefined' : parentNode.firstChild.textContent;
    draw('toast', `<div class="toast" role="status">${name} added to your cart</div>`);
  });
  load();
}

async function cart() {
  const row = ({ id, name, price, quantity }) =>
    `<tr class="line"><td class="line-name">${name}</td><td><input class="quantity" type="number" aria-label="Quantity of ${name}" data-of="${id}" value="${quantity}"></td>
    <td class="line-total">${euros(has('line-price') ? price : price * quantity)}</td><td><button class="remove" data-id="${id}" aria-label="Remove ${name}">×</button></td></tr>`;
  function show(now) {
    showCount(now);
    const left = has('row-lingers') ? '<table><tr class="line"><td>…</td></tr></table>' : '';
    const warning = has('other-error') && now.total < now.subtotal ? problem('Try again') : '';
    const table = `<table><thead><tr><th>Item</th><th>Quantity</th><th>Price</th><th></th></tr></thead><tbody>${now.lines.map(row).join('')}${has('line-doubled') && now.lines[0]?.quantity === 1 ? '<tr class="line"><td>…</td></tr>' : ''}</tbody></table>
    <dl><dt>Subtotal</dt><dd class="subtotal" data-testid="subtotal">${euros(now.subtotal)}</dd><dt>Total</dt><dd class="total" data-testid="total">${euros(now.total)}</dd></dl>
    <form>${field('coupon', 'Coupon')}<button class="apply">Apply</button></form><div id="problem">${warning}</div>`;
    draw(
      'main',
      `<h1 class="title">Your cart</h1>${now.lines.length > 0 ? table : `<p class="empty">Your cart is empty</p>${left}`}`,
    );
  }
  const change = (body) => ask('cart', body).then(show, ({ message }) => draw('problem', problem(message)));
  on('change', ({ dataset, value }) => dataset.of && change({ id: Number(dataset.of), quantity: Number(value) }));
  on('click', ({ dataset }) => dataset.id && change({ id: Number(dataset.id), quantity: 0 }));
  on('submit', (_form, values) => change(values));
  show(await ask('cart'));
}

function checkout() {
  const option = (name) =>
    `<label class="option-${name.toLowerCase()}"><input type="radio" name="delivery" value="${name}" ${name === 'Standard' ? 'checked' : ''}> ${name}</label>`;
  draw(
    'main',
    `<h1 class="title">Checkout</h1><form novalidate>${field('name', 'Full name')}${field('email', 'Email')}${option('Standard')}${option('Express')}
    <label><input class="terms" type="checkbox" name="terms"> I accept the terms</label><button class="submit" disabled>Place order</button></form><div id="problem"></div>`,
  );
  on('change', ({ form }) => Object.assign(form.querySelector('button'), { disabled: !form.terms.checked }));
  if (has('terms-optional')) document.querySelector('form button').disabled = false;
  on('submit', async (_form, values) => {
    const isMail = values.email.includes('@') || has('any-mail');
    const problems = [!values.name && 'Name is required', !isMail && 'Enter a valid email'].filter(Boolean);
    if (problems.length > 0) return draw('problem', turned('errors-turned', problems).map(problem).join(''));
    const { number, name, delivery } = await ask('orders', values);
    history.pushState({}, '', `/thanks?order=${number}`);
    document.title = 'Thank you';
    draw(
      'main',
      `<h1 class="title">Thank you, ${name}</h1><p class="number">Order ${has('no-number') ? undefined : number}</p><p class="delivery">Delivery: ${delivery}</p>`,
    );
  });
}

function login() {
  const form = `<h1 class="title">Log in</h1><form>${field('email', 'Email')}${field('password', 'Password', 'password')}<button class="submit">Log in</button></form><div id="problem"></div>`;
  function show() {
    const { user } = localStorage;
    history.replaceState({}, '', user && !has('same-address') ? '/account' : '/login');
    draw(
      'main',
      user ? `<h1 class="title">Welcome back, ${user}</h1><button class="logout" id="out">Log out</button>` : form,
    );
  }
  on('submit', (_form, values) =>
    ask('login', values).then(
      // It takes long enough for a check to be waiting when the address changes.
      ({ name }) => setTimeout(() => show(localStorage.setItem('user', name)), 200),
      () => draw('problem', problem('Wrong email or password')),
    ),
  );
  on('click', ({ id }) => {
    if (id !== 'out') return;
    const { user } = localStorage;
    show(localStorage.clear());
    if (has('stays-in')) localStorage.user = user;
  });
  show();
}

async function orders() {
  const all = await ask('orders');
  const row = ({ number, placed, status, total }, index) =>
    `<tr class="order"><td class="order-number">${number}</td><td>${placed}</td><td><span class="badge badge-${status.toLowerCase()}">${status}</span></td>
    <td class="order-total">${euros(total)}</td><td><button class="details" data-index="${index}">Details</button></td></tr>`;
  const tab = (name, chosen) =>
    `<button role="tab" class="tab ${name === chosen ? 'active' : ''}" aria-selected="${name === chosen}">${name}</button>`;
  function show(chosen) {
    const rows = all.map(row).filter((each) => chosen === 'All' || has('tab-ignored') || each.includes(chosen));
    if (has('rows-turned') && chosen === 'All') rows.push(rows.shift());
    draw(
      'main',
      `<h1 class="title">Orders</h1><div role="tablist">${['All', 'Delivered'].map((name) => tab(name, chosen)).join('')}</div>
      <table class="orders"><thead><tr><th>Order</th><th>Placed</th><th>Status</th><th>Total</th><th></th></tr></thead><tbody>${rows.join('')}</tbody></table><div id="over"></div>`,
    );
  }
  function close() {
    const part = (has('only-the-button') && '#close') || (has('only-the-list') && '#over ul') || '#over div';
    if (!has('stays-open')) document.querySelector(part).remove();
  }
  on('click', ({ role, id, textContent, dataset: { index } }) => {
    if (role === 'tab') show(textContent);
    if (id === 'close') close();
    if (!index) return;
    const { number, items } = all[index];
    const list = items.slice(Number(has('item-lost'))).map((item) => `<li class="item">${item}</li>`);
    draw(
      'over',
      `<div class="modal" role="dialog" aria-labelledby="about"><h2 id="about" class="modal-title">Order ${has('wrong-title') ? 'A-1003' : number}</h2><ul>${list.join('')}</ul><button id="close" class="close">Close</button></div>`,
    );
  });
  show('All');
}

const LINKS = { Shop: 'shop', Orders: 'orders', Account: has('link-lost') ? 'shop' : 'login' };
const link = ([name, path]) => `<a class="nav-link" href="/${path}">${name}</a>`;
document.title = has('untitled') ? 'Site' : 'Petal & Stem';
document.body.innerHTML =
  styled(`<header class="header"><nav aria-label="Main">${turned('links-turned', Object.entries(LINKS)).map(link).join(' ')}</nav>
<a class="cart-link" href="/cart">Cart <span id="count" class="count" data-testid="cart-count">0</span></a></header><main id="main"></main>
<footer class="footer">© 2030 Petal & Stem. All rights reserved.</footer>`);
({ shop, cart, checkout, login, account: login, orders })[location.pathname.slice(1)]?.();
