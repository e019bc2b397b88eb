// Pages that use the clock, the place, the clipboard, the viewport and a socket.
import { has, pick } from '../common/build.mjs';
import { STATUS, say } from '../common/site.mjs';
import { since } from './protocols.mjs';

const button = (name, work) =>
  `<button>${name}</button><script>$('button').onclick = async () => { ${work} };</script>`;
const link = (name, to) => `<a href="${to}">${name}</a>`;

export const PAGES = {
  '/gate': () =>
    STATUS +
    button(
      since('Hold', 'Reserve'),
      `${say("'Held for 10 minutes'")};
      setTimeout(() => { ${say("'Hold expired'")} }, ${pick(600, { 'short-hold': 60, 'long-hold': 3000 })} * 1000);`,
    ),
  '/radio': () => `<ul id="${since('calls', 'messages')}"></ul><script>
new WebSocket('ws://' + location.host + '/channel').onmessage = ({ data }) => {
  const { ship, says } = JSON.parse(data);
  $('ul').insertAdjacentHTML('beforeend', '<li>' + ${pick('ship', { 'no-caller': "'Someone'" })} + ': ' + says + '</li>');
};</script>`,
  '/nearest': () =>
    STATUS +
    button(
      since('Locate', 'Find me'),
      `navigator.geolocation.getCurrentPosition(async ({ coords }) => {
        const { quay, metres } = await (await fetch('/api/nearest?lat=' + coords.latitude)).json();
        ${say("quay + ', ' + metres.toLocaleString() + ' m'")};
      });`,
    ),
  '/share': () =>
    STATUS +
    button(
      since('Copy', 'Copy reference'),
      `await navigator.clipboard.writeText(${pick("'HRB-' + (await (await fetch('/api/reference')).json()).number", { 'copies-nothing': "'HRB-undefined'" })});
      ${say("'Copied'")};`,
    ),
  '/rules': () =>
    `${link(since('Fees', 'Charges'), pick('#fees', { 'dead-anchor': '#nowhere' }))}<div style="height: 3000px"></div><h2 id="fees">What you pay</h2>`,
  '/mobile': () =>
    `${since('', `<button onclick="$('nav').hidden = false">Menu</button>`)}<nav ${since('', 'hidden')}>${link('Tides', pick('/tides', { 'wrong-link': '/rules' }))}</nav>`,
  '/tides': () => `<h1>Tides</h1><p>High water at ${pick('06:40', { 'wrong-time': '16:40' })}</p>`,
  '/swap': () => `<button>${since('Add a crate', 'Load a crate')}</button><table></table><script>
$('button').onclick = async () => {
  $('table').innerHTML = await (await fetch('/parts/crates', { method: 'POST', headers: { 'hx-request': 'true' } })).text();
};</script>`,
  '/wizard': () =>
    `<label>Ship <input></label>${button('Next', `sessionStorage.ship = $('input').value; location = '/wizard/check';`)}`,
  '/wizard/check': () =>
    `<p class="${since('ship', 'vessel')}"></p>${STATUS}<script>$('p').textContent = ${pick('sessionStorage.ship', { forgotten: "'No ship'" })};</script>${button('Announce', say(pick("'Announced'", { refused: "'Not announced'" })))}`,
  '/services': () =>
    `<label>${since('Services', 'Extras')} <select multiple><option>water<option>power<option>fuel</select></label><label>Day <input type="date"></label>${STATUS}${button(
      'Order',
      `const chosen = [...$('select').selectedOptions].map(({ value }) => value)${has('one-service') ? '.slice(0, 1)' : ''};
      ${say(`chosen.join(' and ') + ' on ' + ${pick("$('input').value", { 'wrong-day': "'2031-04-03'" })}`)};`,
    )}`,
};

export const ROUTES = {
  'GET /api/nearest': ({ query }) => ({
    body: {
      quay: Number(query.lat) > 53 && !has('far-quay') ? 'North quay' : 'South quay',
      metres: pick(1250, { 'wrong-distance': 7250 }),
    },
  }),
  'GET /api/reference': () => ({ body: { number: 2041 } }),
  'POST /parts/crates': () => ({
    type: 'text/html',
    body: `<tr><td>Oranges<td>${pick(40, { 'wrong-weight': 400 })} kg<tr><th>Total<td>${pick(40, { 'no-total': 0 })} kg`,
  }),
};
