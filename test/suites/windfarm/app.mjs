// The pages of a wind farm. The release `v2` renames one test id. Every other word is a fault, most at Mill Lane.
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const NAMES = ['Abbey Road', 'Brook End', 'Castle Hill', 'Mill Lane', 'Oak Farm', 'Quarry Top', 'Weir Side'];
const GUIDES = ['safety', 'access', 'permits', 'noise', 'contact'];
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>';
const top = `<h1 data-testid="${pick('farm', { v2: 'site-name' })}">High Moor</h1>`;

function row(name, i) {
  const own = (healthy, others) => (name === 'Mill Lane' ? pick(healthy, others) : healthy);
  return `<tr data-kind="${name === 'Mill Lane' ? 'trial' : 'fleet'}">
<td class="name">${own(name, { 'name-twice': 'Castle Hill', misplaced: 'Zion Hill' })}</td>
<td class="state">${own('Running', { stopped: 'Stopped', faulty: 'Faulty' })}</td>
<td class="lag">${own(4 + i, { lagging: 420 })} s</td>
<td class="output">${own(120 + i * 10, { 'output-off': 153 })} kW</td>
<td class="note">${own('All quiet', { icing: 'Ice on the blades', 'note-lost': 'undefined' })}</td></tr>`;
}

const found = ['Castle Hill', 'Hill Top', pick('Hillside', { stray: 'Mill Lane' }), 'Rose Hill', 'Windy Hill'];

serveSite(
  {
    '/': () => `${top}<table><tbody>${NAMES.map(row).join('')}</tbody></table><p id="total">1050 kW</p>`,
    '/search': () => `${top}<ul id="found">${found.map((name) => `<li>${name}</li>`).join('')}</ul>`,
    '/about': () => `${top}<nav>${GUIDES.map((guide) => `<a href="/guides/${guide}">${guide}</a>`).join(' ')}</nav>
<main>${['mast', 'map', 'crew'].map((name) => `<img src="/pictures/${name}.svg" alt="${name === 'map' && has('no-alt') ? '' : `The ${name}`}">`).join('')}</main>`,
    '/live': () => `${top}<p role="status"></p><script>
Promise.all(['wind', 'weather', 'prices'].map((name) => fetch('/api/' + name))).then(() => { $('[role=status]').textContent = 'Ready'; });
</script>`,
  },
  {
    'GET /guides/*': ({ last }) => ({
      status: last === 'permits' ? pick(200, { 'guide-lost': 404 }) : 200,
      type: 'text/html',
      body: `<h1>${last}</h1>`,
    }),
    'GET /pictures/*': ({ last }) =>
      last === 'map.svg' && has('picture-lost') ? { status: 404 } : { type: 'image/svg+xml', body: PICTURE },
    'GET /api/*': ({ last }) => ({
      status: last === 'weather' ? pick(200, { 'weather-lost': 404, 'weather-down': 500 }) : 200,
      body: { name: last },
    }),
  },
);
