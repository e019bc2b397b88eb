// A ferry line whose checks rely on waits in place of assertions, and on their own row among others. The release `v2`
// renames the button of each page. Every other word of a build is a fault.
import { has, pick } from '../common/build.mjs';
import { post, STATUS, say, serveSite } from '../common/site.mjs';

const page = (onClick, more = '') => `<button id="go">${pick('Go', { v2: 'Continue' })}</button>${STATUS}${more}
<script>$('#go').onclick = async () => { ${onClick} };</script>`;
const unless = (fault, script) => (has(fault) ? '' : script);
const soon = (script) => `setTimeout(() => { ${script} }, 60);`;
const goTo = (path) => `history.pushState(null, '', '${path}');`;

const passengers = [['Ada', 'Confirmed']];
const table = `<input aria-label="Name"><table></table>
<script>
const draw = (rows) => { $('table').innerHTML = rows.map((row) => '<tr><td>' + row.join('</td><td>') + '</td></tr>').join(''); };
</script>`;

const cabins = `<input aria-label="Name"><ul id="${pick('cabins', { v2: 'berths' })}"><li>Deck</li></ul><aside><p>Help</p></aside>
<button id="cancel">Cancel</button>
<script>$('#cancel').onclick = () => { ${unless('not-cancelled', "$('ul').lastChild.remove();")} };</script>`;

serveSite(
  {
    '/desk': () =>
      page(
        soon(`${unless('session-kept', 'localStorage.clear();')} ${unless('stays', goTo('/login'))}`),
        "<script>localStorage.session = 'open';</script>",
      ),
    '/account': () => `<h1>Account</h1><script>if (!localStorage.session) ${soon(goTo('/login'))}</script>`,
    '/pay': () => page(soon(goTo(`/tickets/7/${pick('paid', { unpaid: 'declined' })}`))),
    '/depart': () => page(unless('stays', `location.assign('${pick('/gate', { v2: '/boarding' })}');`)),
    '/gate': () => '<h1>Gate</h1>',
    '/boarding': () => '<h1>Gate</h1>',
    '/passengers': () => page(`draw(await ${post('/api/passengers', "$('input').value")});`, table),
    '/cabins': () =>
      page("$('ul').append(Object.assign(document.createElement('li'), { textContent: $('input').value }));", cabins),
    '/full': () => page(unless('silent', say("'The crossing is full'"))),
    '/load': () => page(unless('spins', soon("$('.spinner').hidden = true;")), '<p class="spinner">Loading</p>'),
    '/save': () => page(unless('not-sent', `${post('/api/seats', "'12A'")};`)),
    '/ready': () => page(unless('never-ready', soon("document.body.dataset.state = 'ready';"))),
    '/fare': () =>
      page(
        `$('#fare').textContent = '${pick('42', { 'wrong-fare': '43' })} euros'; $('#board').disabled = ${has('closed')};`,
        `<p id="fare"></p><button id="board" disabled>Board</button>
<ul>${'<li>Stop</li>'.repeat(pick(3, { 'stop-lost': 2 }))}</ul>${unless('no-help', '<a href="/gate">Help</a>')}`,
      ),
    '/search': () =>
      page(
        `${goTo('/search/results')} $('main').innerHTML = await ${post('/api/crossings')}.then(({ to }) => '<a href="/gate">' + to + '</a>');`,
        '<main></main>',
      ),
    '/map': () => page(unless('no-tab', "open('/gate');")),
    '/ticket': () =>
      page(
        unless(
          'no-file',
          "Object.assign(document.createElement('a'), { href: 'data:,7', download: 't.txt' }).click();",
        ),
      ),
  },
  {
    'POST /api/passengers': ({ sent }) => {
      passengers.unshift([sent, pick('Confirmed', { waitlisted: 'Waiting' })]);
      return { body: passengers.slice(0, 1).concat(passengers.slice(1).slice(-3)) };
    },
    'POST /api/crossings': () => ({ body: { to: pick('Oban', { 'wrong-port': 'Mull' }) } }),
    'POST /api/seats': () => ({ body: { saved: true } }),
  },
);
