// A market whose pages never stand still: banners that come by chance, clocks, generated ids and other scripts than
// the Latin one. The release `v2` renames each page's button and the test id of its subject. Every other word of a
// build is a fault.
import { has, pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';

const ID = `data-testid="${pick('subject', { v2: 'piece' })}"`;
const page = (body, onClick) => () =>
  `<button id="go">${pick('Go', { v2: 'Continue' })}</button>${typeof body === 'string' ? body : body()}
<script>const it = $('[${ID}]'); $('#go').onclick = () => { ${onClick} };</script>`;
const fill = (words) => `it.textContent = '${words}';`;
const chance = () => Math.random().toString(36).slice(2, 8);
const some = (html) => html.repeat(Math.floor(Math.random() * 4));

const COUNT = pick(3, { short: 2 });
const STATE = pick('Order placed', { refused: 'Order refused' });
const stalls = () =>
  ['Spices', 'Lamps', 'Rugs', 'Teas']
    .sort(() => Math.random() - 0.5)
    .map((name) => `<li id="${name}"><h2>${name}</h2><span ${ID}>${name === 'Rugs' ? 'Closed' : 'Open'}</span></li>`)
    .join('');

serveSite(
  {
    '/toast': page(
      '',
      `document.body.insertAdjacentHTML('beforeend', '<div></div>'.repeat(Math.random() * 4) + '<div id="toast"><p ${ID}>${STATE}</p></div>');
setTimeout(() => $('#toast').remove(), 700);`,
    ),
    '/banner': page(() => `${some('<div>Sale</div>')}<div><p ${ID}></p></div>`, fill(STATE)),
    '/generated': page(
      () => `<div class="css-${chance()}"><p id=":r${chance()}:" class="css-${chance()}" ${ID}></p></div>`,
      fill(STATE),
    ),
    '/clock': page(
      `<section ${ID}><time></time> <b></b></section><script>setInterval(() => { $('time').textContent = new Date().toISOString(); }, 30);</script>`,
      `$('b').textContent = '${STATE}';`,
    ),
    '/tip': page(
      () =>
        `<section ${ID}><b></b> <i>${['Try the dates', 'Lamps are back', 'Haggling is welcome here'][Math.floor(Math.random() * 3)]}</i></section>`,
      `$('b').textContent = '${STATE}';`,
    ),
    '/redrawn': page(
      '<main></main>',
      `setInterval(() => { $('main').innerHTML = '<ul ${ID}>${'<li>Rug</li>'.repeat(COUNT)}</ul>'; }, 25);`,
    ),
    '/shuffled': page(() => `<ul>${stalls()}</ul>`, has('shut') ? '' : "$('#Rugs span').textContent = 'Open';"),
    '/huge': page(`<table>${'<tr><td>Rug</td><td>1</td></tr>'.repeat(1000)}</table><p ${ID}></p>`, fill(STATE)),
    '/japanese': page(`<p ${ID}></p>`, fill(pick('注文を受け付けました', { refused: '注文を受け付けませんでした' }))),
    '/price': page(`<p ${ID}></p>`, fill(`1\\u202f234,${pick('50', { short: '00' })}\\u00a0€`)),
    '/doubled': page(
      `<header hidden><span ${ID}>0</span></header><footer><span ${ID}>0</span><span data-testid="other">3</span></footer>`,
      `for (const each of document.querySelectorAll('[${ID}]')) each.textContent = ${COUNT};`,
    ),
    '/chart': page(`<svg width="200" height="50"><g><text y="20" ${ID}></text></g></svg>`, fill(`${COUNT} sales`)),
    '/chosen': page(
      `<select ${ID} aria-label="Size"><option value="s">Small<option value="m">Medium<option value="l">Large</select>`,
      `it.value = '${pick('m', { short: 's' })}';`,
    ),
    '/hash': page(
      `<p ${ID}>Stalls</p>`,
      `history.pushState(null, '', '${pick('', { refused: '/sign-in?next=' })}/hash#/stalls?open=${pick('yes', { shut: 'no' })}');`,
    ),
    '/leaves': page(`<p ${ID}></p>`, `${fill(STATE)} setTimeout(() => location.assign('/home'), 400);`),
    '/home': () => '<h1>Market</h1>',
  },
  {},
);
