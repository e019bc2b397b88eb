// The pages of an allotment society. In `v2`, the button with which each page begins has another test id.
import { pick } from '../common/build.mjs';
import { STATUS, say, serveSite } from '../common/site.mjs';

const OPEN = `<button id="open" data-testid="${pick('open', { v2: 'start' })}">Open</button>`;
const onOpen = (code) => `$('#open').onclick = () => { ${code} };`;
const page = (markup, script) => () => `${markup}${OPEN}${STATUS}<script>${script}</script>`;

const PLOTS = pick(['Ash 120', 'Beech 95', 'Cedar 80'], {
  'plot-lost': ['Ash 120', 'Cedar 80'],
  unsorted: ['Beech 95', 'Ash 120', 'Cedar 80'],
});
const plots = page(
  `<main hidden><h1>${pick('Free plots', { untitled: 'Plots' })}</h1><ul>${PLOTS.map((plot) => `<li class="plot">${plot}</li>`).join('')}</ul>
<a id="rules" href="${pick('/rules', { 'link-lost': '/' })}">Rules</a><input id="town" aria-label="Town" value="${pick('Ghent', { 'no-town': '' })}">
<input id="water" aria-label="Water" type="checkbox" ${pick('checked', { dry: '' })}><button id="apply" ${pick('disabled', { 'open-to-all': '' })}>Apply</button>
<p class="error" ${pick('hidden', { 'error-shown': '' })}>Try again</p></main>`,
  onOpen("$('main').hidden = false;"),
);

const map = page(
  `<div id="map" style="width:${pick(300, { 'too-wide': 2000 })}px;height:80px;color:${pick('rgb(0, 128, 0)', { withered: 'rgb(128, 64, 0)' })}" hidden>Map</div>`,
  onOpen(
    `$('#map').hidden = false; document.documentElement.className = '${pick('dark', { 'stays-light': 'light' })}'; document.title = '${pick('Map of the plots', { 'no-title': 'Site' })}'; window.events = [{ name: 'view', plots: 3 }, { name: '${pick('map_opened', { untracked: 'idle' })}', plots: ${pick(3, { miscounted: 2 })} }];`,
  ),
);

const seeds = page(
  '<input aria-label="Seed"><button id="add">Add</button><ul></ul>',
  `const all = []; $('#add').onclick = () => { const name = $('input').value; if (${pick('!all.includes(name)', { doubles: true })}) all.push(name); };
${onOpen("$('ul').innerHTML = all.map((name) => '<li>' + name).join('');")}`,
);
const note = page(
  '<textarea aria-label="Note"></textarea>',
  onOpen(say(`$('textarea').value.length > ${pick(100, { 'long-notes': 255 })} ? 'Too long' : 'Posted'`)),
);
const find = page(
  '<input aria-label="Plant" autofocus>',
  onOpen(
    say(
      `${pick("$('input').value.toLowerCase()", { 'by-case': "$('input').value" })} === 'leek' ? 'One plant' : 'No plants'`,
    ),
  ),
);
const fees = page(
  '',
  onOpen(
    say(`document.cookie.includes('fees=new') ? '${pick('40 euros', { 'new-fees-wrong': 'NaN euros' })}' : '40 euros'`),
  ),
);
const notices = page(
  '',
  `const number = Number(new URLSearchParams(location.search).get('page') ?? 1);
${onOpen(say(`number > 3 ? '${pick('Notices', { 'past-the-end': 'Something went wrong' })}' : 'Notices'`))}`,
);
const weather = page(
  '',
  `$('#open').onclick = async () => {
  const answer = await Promise.race([fetch('/api/weather'), new Promise((end) => setTimeout(end, ${pick(5000, { impatient: 150 })}))]);
  ${say("answer ? 'Sunny' : 'No forecast'")};
};`,
);
const rota = page(
  '<button id="more">More</button><button id="reset">Reset</button>',
  `let hours = 0; $('#more').onclick = () => { hours += 1; }; $('#reset').onclick = () => { ${pick('hours = 0;', { 'no-reset': '' })} };
${onOpen(say("hours + ' hours'"))}`,
);
const welcome = page(
  '',
  onOpen(
    say(
      `localStorage.getItem('draft') ? '${pick('Welcome', { 'chokes-on-drafts': 'Something went wrong' })}' : 'Welcome'`,
    ),
  ),
);
const shed = page(
  '<input aria-label="Code">',
  `let code = ''; $('input').${pick('oninput', { 'only-on-blur': 'onblur' })} = () => { code = $('input').value; };
$('input').onkeydown = ({ key }) => { if (key === 'Enter') ${say("code ? 'Unlocked' : 'No code'")}; };
${onOpen(say("code ? 'Unlocked' : 'No code'"))}`,
);
const leave = page(
  '',
  onOpen(
    `confirm('Give up your plot?') ${pick('', { 'no-means-yes': '|| true' })} ? ${say("'Given up'")} : ${say("'Kept'")}; $('#open').disabled = true;`,
  ),
);

const stall = page(
  `<main hidden><b id="tab" class="tab ${pick('active', { 'no-tab': '' })}">Stall</b><h1>${pick('Grown here', { 'no-motto': 'Stall' })}</h1>
<p id="keeper"> Kept by ${pick('Ines', { 'other-keeper': 'Inesa' })} </p>${pick('<p class="good">Leeks</p><p class="good">Kale</p>', { 'sold-out': '' })}
<ul><li class="day">${pick('Saturday', { 'other-day': 'Friday' })}</li>${pick('<li class="day">Sunday</li>', { 'day-lost': '' })}</ul>
${pick('<output id="basket">3</output>', { 'no-basket': '', 'full-basket': '<output id="basket">13</output>' })}
<p id="total">Total: ${pick(7, { 'no-total': 'NaN' })}</p><p id="offer">${pick('Two for one', { 'no-offer': '' })}</p>
${pick('', { warned: '<p class="warning">Frost</p>', closed: '<p>Closed today</p>', spinning: '<i class="spinner">…</i>' })}
<input id="amount" aria-label="Amount" value="${pick(1, { 'other-amount': 11 })}"><input id="bag" aria-label="Bag" type="checkbox" ${pick('checked', { 'no-bag': '' })}>
<button id="pay" ${pick('disabled', { payable: '' })}>Pay</button></main>`,
  onOpen(
    `$('main').hidden = false; location.hash = '${pick('stall', { 'other-place': 'stalled' })}'; ${pick("$('#amount').focus();", { unfocused: '' })}`,
  ),
);

serveSite(
  {
    ...{ '/plots': plots, '/stall': stall, '/map': map, '/seeds': seeds, '/note': note, '/find': find, '/fees': fees },
    ...{ '/notices': notices, '/weather': weather, '/rota': rota, '/welcome': welcome, '/shed': shed, '/leave': leave },
  },
  { 'GET /api/weather': () => ({ body: { sky: 'clear' } }) },
);
