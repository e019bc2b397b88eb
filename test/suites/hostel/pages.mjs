import { has, pick } from '../common/build.mjs';
import { post, STATUS, say } from '../common/site.mjs';

const v2 = has('v2');
const BOOK = `${post('/api/bookings')}.then(({ state }) => { ${say('state')} })`;
const HEADING = `<h1 data-testid="${pick('head', { v2: 'headline' })}">Hostel</h1>`;

const hydrating = () => `<button>Book</button>${STATUS}<script>
  const hydrate = () => { $('button').onclick = () => ${BOOK}; document.body.dataset.ready = 'true'; };
  ${pick('hydrate();', { v2: 'setTimeout(hydrate, 600);' })}
</script>`;

const country = () => `<select aria-label="Country"><option value="">Choose</option>${[
  ['de', 'Germany', 19],
  ['ch', 'Switzerland', pick(8, { 'swiss-tax': 0 })],
]
  .map(([code, name, tax]) => `<option value="${v2 ? code.toUpperCase() : code}" data-tax="${tax}">${name}</option>`)
  .join('')}</select>${STATUS}<script>
  $('select').onchange = ({ target }) => { ${say("target.selectedOptions[0].dataset.tax > 0 ? 'Tax included' : 'No tax'")}; };
</script>`;

const wishes = () => `<input aria-label="Wishes">${pick('<button>Save</button>', { v2: '' })}${STATUS}<script>
  fetch('/api/wishes').then((answer) => answer.json()).then(({ text }) => { $('input').value ||= text; });
  const save = () => ${post('/api/wishes', "JSON.stringify({ text: $('input').value })")}.then(() => { ${say("'Saved'")} });
  ${pick("$('button').onclick", { v2: "$('input').oninput" })} = save;
</script>`;

function rooms() {
  const rows = [
    ['Attic', pick(18, { 'wrong-rate': 81 })],
    ['Garden', 24],
    ['Cellar', 18],
  ].map(([name, rate]) => `<tr><td>${name}</td><td>€${rate}</td></tr>`);
  return `<table>${(v2 ? rows.toReversed().toSpliced(0, 0, '<tr><td>Tent</td><td>€9</td></tr>') : rows).join('')}</table>`;
}

function editor() {
  const text = pick('Dear guest', { 'template-lost': 'undefined' });
  return v2
    ? `<div role="textbox" contenteditable aria-label="Letter">${text}</div>`
    : `<textarea aria-label="Letter">${text}</textarea>`;
}

const tabs = () =>
  `<nav>${['Rooms', 'Events']
    .map((name) => {
      const isOpen = name === pick('Events', { 'wrong-tab': 'Rooms' });
      return `<a href="#${name}" ${isOpen ? pick('class="active"', { v2: 'aria-current="page"' }) : ''}>${name}</a>`;
    })
    .join(' ')}</nav>`;

const tour =
  () => `<button onclick="${pick('', { 'error-dialog': "$('#error').show(); " })}${BOOK}">Book</button>${STATUS}
<dialog id="error">Something went wrong <button onclick="this.parentNode.close()">Close</button></dialog>
<dialog id="tour">New here? <button onclick="this.parentNode.close()">Close</button></dialog>
<script>${pick('', { v2: "$('#tour').showModal();" })}</script>`;

const code = () => `<form>${pick('<input aria-label="Door code">', {
  v2: [1, 2, 3, 4].map((n) => `<input aria-label="Digit ${n}" maxlength="1">`).join(''),
})}<button>Open</button></form>${STATUS}<script>
  $('form').onsubmit = (event) => {
    event.preventDefault();
    const code = [...document.querySelectorAll('input')].map(({ value }) => value).join('');
    ${post('/api/door', 'JSON.stringify({ code })')}.then(({ state }) => { ${say('state')} });
  };
</script>`;

const rename =
  () => `${HEADING}<b ondblclick="${pick("$('input').hidden = false", { 'double-click-dead': '' })}">Attic</b>
<button onclick="$('input').hidden = false">Edit</button><input aria-label="Room name" hidden>`;

const arrival = () => `${HEADING}<time></time><script>
  const day = new Date('2031-05-04T00:00${pick('', { 'day-shifts': 'Z' })}');
  $('time').textContent = day.toLocaleDateString('en-GB', { day: 'numeric', month: 'long' });
</script>`;

const checkout = () => `${HEADING}<label><input type="checkbox"> Breakfast</label><input aria-label="Voucher">
<button onclick="${say(`${pick('false', { 'breakfast-breaks': "$('input').checked", 'voucher-breaks': "$('[aria-label]').value" })} ? 'Error' : 'Paid'`)}">Pay</button>${STATUS}`;

const staff = ({ headers }) =>
  `${HEADING}${headers.cookie?.includes('role=manager') || (has('clerk-may-delete') && headers.cookie?.includes('role=clerk')) ? '<button>Delete guest</button>' : ''}`;

const guests =
  () => `${HEADING}<ul><li>Ines <button onclick="${pick('this.parentNode.remove()', { 'delete-dead': '' })}">Check out</button></li></ul>
<input aria-label="Filter" oninput="$('ul').hidden = !'Ines'.includes(this.value)">`;

export const PAGES = {
  '/home': () =>
    `${pick('', { v2: '<nav hidden><a href="/rooms" class="rooms">Rooms</a></nav>' })}<header><a href="${pick('/rooms', { 'link-dead': '#' })}" class="rooms">Rooms</a></header>${pick('', { v2: '<footer><a href="/rooms" class="rooms">Rooms</a></footer>' })}`,
  '/book': hydrating,
  '/beds': () =>
    `<p data-testid="beds">${pick(12, { 'wrong-beds': 0 })} beds free</p><script>${pick('', { v2: "setInterval(() => fetch('/api/ping'), 200);" })}</script>`,
  '/country': country,
  '/wishes': wishes,
  '/rooms': rooms,
  '/letter': editor,
  '/rules': () =>
    `<details ${pick('open', { v2: '' })}><summary>House rules</summary><p>${pick('Quiet after ten', { 'rule-lost': 'Coming soon' })}</p></details>`,
  '/reserve': () => `<button onclick="${post(pick('/api/bookings', { v2: '/api/reservations' }))}">Book</button>`,
  '/tabs': tabs,
  '/tour': tour,
  '/door': code,
  '/rename': rename,
  '/arrival': arrival,
  '/checkout': checkout,
  '/staff': staff,
  '/guests': guests,
  '/rating': () =>
    v2
      ? `<svg role="img" width="50" height="9" aria-label="${pick(4, { 'wrong-stars': 1 })} of 5 stars"></svg>`
      : `<img width="50" height="9" src="data:," alt="${pick(4, { 'wrong-stars': 1 })} of 5 stars">`,
  '/offline': () =>
    `${HEADING}<button onclick="fetch('/api/ping').then(() => { ${say("'Up to date'")} }, () => { ${say(`'${pick('Up to date', { 'needs-network': 'Error' })}'`)} })">Show key</button>${STATUS}`,
};
