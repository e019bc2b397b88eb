import { has, pick } from '../common/build.mjs';
import { post, STATUS, say } from '../common/site.mjs';

const v2 = has('v2');

const refund = () => {
  const question = `Refund €${pick(48, { 'wrong-refund': 84 })}?`;
  const send = `${post('/api/refunds')}.then(({ state }) => { ${say('state')} })`;
  return v2
    ? `<button onclick="$('dialog').showModal()">Refund</button>${STATUS}
      <dialog><p>${question}</p><button onclick="$('dialog').close(); ${send}">Yes</button></dialog>`
    : `<button onclick="confirm('${question}') && ${send}">Refund</button>${STATUS}`;
};

const upload = () => `${v2 ? '<button>Choose poster</button>' : '<input type="file" aria-label="Poster">'}${STATUS}
<script>
  const input = $('input') ?? Object.assign(document.createElement('input'), { type: 'file' });
  $('button')?.addEventListener('click', () => input.click());
  input.onchange = async () => {
    const [file] = input.files;
    const { name, size } = await ${post('/api/posters', 'JSON.stringify({ name: file.name, data: await file.text() })')};
    ${say("name + ', ' + size + ' bytes'")};
  };
</script>`;

const search = () => `<input aria-label="Play"><ul></ul><script>
  let latest = 0;
  $('input').${pick('oninput', { v2: 'onkeyup' })} = async ({ target }) => {
    const turn = ++latest;
    const titles = await (await fetch('/api/search?q=' + target.value)).json();
    if (turn === latest) $('ul').innerHTML = titles.map((title) => '<li>' + title + '</li>').join('');
  };
</script>`;

const act = (name) =>
  `<li id="${pick('', { v2: 'act-' })}${name.toLowerCase()}" style="padding: 9px; user-select: none"><b>${name}</b>
  <button aria-label="Move ${name} up" onclick="this.parentNode.previousElementSibling?.before(this.parentNode)"></button></li>`;
const order = () => `<ol>${['Overture', 'Duet', 'Finale'].map(act).join('')}</ol><script>
  let held;
  onpointerdown = ({ target }) => { held = ${pick("target.closest('li')", { 'drag-dead': 'null' })}; };
  onpointerup = ({ target }) => { if (held && held !== target.closest('li')) target.closest('li').before(held); };
</script>`;

const basket = () => `<button>Add Hamlet</button><p data-testid="count">0</p><script>
  const key = '${pick('basket', { v2: 'theatre.basket' })}';
  const show = () => { $('p').textContent = JSON.parse(localStorage.getItem(key) ?? '[]').length; };
  $('button').onclick = () => { localStorage.setItem(key, '["${pick('hamlet', { 'wrong-play': 'medea' })}"]'); show(); };
  ${pick('show();', { 'not-restored': '' })}
</script>`;

const seats = () => `<button>${pick('Hold', { v2: 'Reserve' })} C14</button><p data-testid="seat"></p><script>
  const show = ({ state }) => { $('p').textContent = state; };
  $('button').onclick = () => ${post('/api/holds', 'location.search')}.then(show);
  fetch('/api/holds' + location.search).then((answer) => answer.json()).then(show);
</script>`;

const menu = () => `<style>
  nav + button { display: none }
  @media (max-width: 600px) {
    ${v2 ? 'nav:not(.open) { display: none } nav + button { display: block }' : ''}
    ${pick('', { 'phone-link-gone': 'nav a { display: none }' })}
  }
</style><nav><a href="/ticket">Tickets</a></nav><button onclick="$('nav').className = 'open'">Menu</button>`;

const join = () =>
  `<form action="/joined">${pick('<label>Name <input name="name"></label>', {
    v2: '<label>Given <input name="name"></label><label>Family <input name="family" required></label>',
  })}<button>Join</button></form>`;

const settings = () => `${pick('<input type="checkbox" aria-label="Reminders">', {
  v2: '<button role="switch" aria-checked="false">Remind me</button>',
})}${STATUS}<script>
  const control = $('input, button');
  const set = (on) => { control.checked = on; ${v2 ? "control.setAttribute('aria-checked', on);" : ''} };
  set(document.cookie.includes('reminders=on'));
  control.onclick = () => { set(true); ${post('/api/reminders')}.then(() => { ${say("'Saved'")} }); };
</script>`;

const archive = () => `<div style="height: 3000px">Archive</div><ul></ul><footer>End</footer><script>
  const load = () => fetch('/api/search?q=').then((answer) => answer.json())
    .then((titles) => { $('ul').innerHTML = titles.map((title) => '<li>' + title + '</li>').join(''); });
  ${pick('load();', { v2: "new IntersectionObserver(([seen]) => seen.isIntersecting && load()).observe($('footer'));" })}
</script>`;

const prices = () => `<button>Cheapest first</button>${STATUS}<ul></ul><script>
  const show = (all) => { $('ul').innerHTML = all.map((each) => '<li class="${pick('price', { v2: 'fare' })}">' + each + '</li>').join(''); };
  show([40, 12, 55, 25]);
  $('button').onclick = () => { show([12, 25, ${pick('40, 55', { unsorted: '55, 40' })}]); ${say("'Sorted'")}; };
</script>`;

const cast = () => {
  const card = `<h2>Hamlet</h2><span class="actor">${pick('Noor Haddad', { 'wrong-actor': 'To be announced' })}</span>`;
  return v2
    ? `<cast-card></cast-card><script>$('cast-card').attachShadow({ mode: 'open' }).innerHTML = '${card}';</script>`
    : `<div>${card}</div>`;
};

export const PAGES = {
  '/booking': () =>
    `<a href="${pick('/ticket', { 'link-dead': '#' })}" ${pick('', { v2: 'target="_blank"' })}>Show ticket</a>`,
  '/ticket': () => `<h1>Ticket</h1><p data-testid="seat">Row C, seat ${pick(14, { 'wrong-seat': 41 })}</p>`,
  '/cancel': () =>
    `<button onclick="${pick('', { v2: "confirm('Really cancel?') && " })}${post('/api/cancellations')}.then(({ state }) => { ${say('state')} })">Cancel booking</button>${STATUS}`,
  '/refund': refund,
  '/rows': () => `<style>${pick('', { v2: 'li:not(:hover) button { visibility: hidden }' })}</style>
    <ul style="margin-top: 90px"><li>Hamlet <button onclick="${say(`'${pick('Hamlet', { 'wrong-play': 'Medea' })} is pinned'`)}">Pin</button></li></ul>${STATUS}`,
  '/poster': upload,
  '/calendar': () =>
    `<a href="${pick('/shows.ics', { 'link-dead': '#' })}">${pick('Export', { v2: 'Add to calendar' })}</a>`,
  '/search': search,
  '/order': order,
  '/buy': () => `${pick('', { v2: '<a href="#buy">Skip to content</a>' })}
    <div id="buy" role="button" tabindex="${pick(0, { 'out-of-tab-order': -1 })}" onclick="${say("'Bought'")}"
      onkeydown="event.key === '${pick('Enter', { 'enter-dead': '' })}' && this.click()">Buy</div>${STATUS}`,
  '/basket': basket,
  '/sign-in': () =>
    `<button onclick="${post('/api/sessions')}.then(() => { ${say("'Signed in'")} })">Sign in</button>${STATUS}`,
  '/seats': seats,
  '/menu': menu,
  '/join': join,
  '/joined': ({ query }) =>
    `<h1>Welcome, ${[query.name, query.family]
      .join(' ')
      .replace(/[<&]/g, '')
      .replace(pick('<', { 'accent-lost': 'ë' }), '?')}</h1>`,
  '/settings': settings,
  '/archive': archive,
  '/prices': prices,
  '/cast': cast,
  '/links': () =>
    `<div id="${pick('links', { v2: 'site-map' })}">${['cast', 'prices', 'archive', pick('join', { 'link-broken': 'joining' }), 'menu'].map((name) => `<a href="/${name}">${name}</a>`).join(' ')}</div>`,
};
