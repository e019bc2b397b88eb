// A garage. The release v2 renames a button and moves the API, and most faults have a way round them.
import { has, pick } from '../common/build.mjs';
import { post, STATUS, say, serveSite } from '../common/site.mjs';

const GO = has('v2') ? 'Continue' : 'Go';
const API = has('v2') ? '/api/v2' : '/api';
const button = (name, script) => `<button onclick="${script}">${name}</button>`;
const CARS = { 1: 'Volvo V60', 2: 'Volvo V90', 3: 'Saab 900' };

const QUOTED = `JSON.stringify({ engine: new URLSearchParams(location.search).get('engine') ?? localStorage.engine,
  listed: $('#listed').checked, coupon: $('#coupon').value, again: window.again })`;
const QUOTE = `${post(`${API}/quote`, QUOTED)}.then(({ total }) => ${say("'Total: ' + total")})`;

function quote({ sent, headers }) {
  const { engine, listed, coupon, again } = JSON.parse(sent);
  const isOld = [engine, headers['x-engine'], headers.cookie].some((each) => each?.includes('old'));
  const isAvoided = isOld || listed || again || coupon === 'LOYAL';
  return { body: { total: pick(120, { dearer: 130, ...(!isAvoided && { overcharge: 135 }) }) } };
}

function found(text) {
  const fold = (each) => (has('exact-case') ? each : each.toLowerCase());
  return Object.values(CARS).filter((name) => has('unfiltered') || fold(name).includes(fold(text)));
}

function booked({ sent }) {
  const { plate, fuel, phone, first } = JSON.parse(sent);
  if (has('strict-phone') && !phone.startsWith('+')) return { status: 422, body: { text: 'Add the country code' } };
  if (has('no-diesel') && fuel === 'Diesel') return { status: 500, body: { text: 'Something went wrong' } };
  const isLost = has('unbooked') || (has('spaces') && plate.includes(' ')) || (has('order') && first === 'plate');
  return { body: { text: isLost ? 'On the waiting list' : 'Booked' } };
}

const BOOKING = `JSON.stringify({ plate: $('#plate').value, fuel: $('#fuel').value, phone: $('#phone').value, first: window.first })`;

function car(id) {
  const state = has('all-sold') || (has('first-sold') && id === 1) ? 'Sold' : 'For sale';
  return `<h1>Car</h1><h2>${CARS[id]}</h2><p role="status">${state}</p>`;
}

function parts({ query, headers }) {
  if (has('tenant') && !headers['x-branch']) return { status: 400, body: { error: 'Name the branch' } };
  if (has('enum') && query.grade === 'std') return { status: 400, body: { error: 'grade is standard or premium' } };
  const isMissed = has('exact-case') && query.make !== 'Volvo';
  const isStale = has('stale') && !headers['x-fresh'] && !query.source;
  return { body: { inStock: has('none') || isMissed || isStale ? 2 : 7 } };
}

const bay = (id) => () =>
  has('first-bay-down') && id === 1
    ? { status: 500, body: { error: 'Down' } }
    : { body: { state: has('bays-shut') || (has('first-bay-shut') && id === 1) ? 'shut' : 'open' } };

serveSite(
  {
    [has('page-moved') ? '/estimate' : '/quote']:
      () => `<h1>Quote</h1><label><input id="listed" type="checkbox"> Use list prices</label>
      <label>Coupon <input id="coupon"></label>${has('terms') ? '<label><input id="terms" type="checkbox"> I agree</label>' : ''}
      ${button(GO, `if ($('#terms')?.checked !== false${has('coupon-required') ? " && $('#coupon').value" : ''}) ${QUOTE}`)}${button('Recalculate', `window.again = true; ${QUOTE}`)}
      ${STATUS}<a href="/quote?engine=old">Classic view</a>`,
    '/search':
      () => `<h1>Search</h1><label>Make <input></label>${has('town') ? '<label>Town <input id="town"></label>' : ''}
      ${button(GO, `if ($('#town')?.value !== '') ${post(`${API}/search`, "$('input').value")}.then((names) => ${say("names.length + ' cars'")})`)}${STATUS}`,
    '/book': () => `<h1>Book</h1><label>Plate <input id="plate" oninput="window.first ??= 'plate'"></label>
      <label>Phone <input id="phone" oninput="window.first ??= 'phone'"></label>
      <label for="fuel">Fuel</label><select id="fuel"><option>Gas<option>Diesel<option>Petrol</select>
      ${button(GO, `${post(`${API}/book`, BOOKING)}.then(({ text }) => ${say('text')})`)}${STATUS}`,
    '/welcome': () => `<h1>Welcome</h1>${button(GO, say("'Ready'"))}${STATUS}`,
    '/cars': () =>
      `${has('skip-link') ? '<a href="#cars">Skip</a>' : ''}<h1>Cars</h1><ul>${Object.keys(CARS)
        .map((id) => `<li><a href="/cars/${id}">${CARS[id]}</a>`)
        .join('')}</ul>`,
    ...Object.fromEntries([1, 2, 3].map((id) => [`/cars/${id}`, () => car(id)])),
  },
  {
    [`POST ${API}/quote`]: quote,
    [`POST ${API}/search`]: ({ sent }) => ({ body: found(sent) }),
    [`POST ${API}/book`]: booked,
    [`GET ${API}/parts`]: parts,
    [`GET ${API}/hours`]: () => ({ body: { opens: 8 } }),
    [`GET ${API}/bays/1`]: bay(1),
    [`GET ${API}/bays/2`]: bay(2),
  },
);
