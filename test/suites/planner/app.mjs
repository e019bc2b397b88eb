// A team's planner. In `v2`, the button with which each page begins has another test id.
import { pick } from '../common/build.mjs';
import { STATUS, say, serveSite } from '../common/site.mjs';

const OPEN = `<button id="open" data-testid="${pick('open', { v2: 'start' })}">Open</button>`;
const onOpen = (code) => `$('#open').onclick = () => { ${code} };`;

const column = (name, cards) =>
  `<section class="column" data-column="${name}" aria-label="${name}"><h2>${name}</h2><ul>${cards.map((card) => `<li class="card">${card}</li>`).join('')}</ul></section>`;

const board = () => `<header><a href="/help">Help</a></header>${OPEN}
<main>${column('Todo', ['Paint the shed', 'Order seeds'])}${column('Doing', pick(['Mend the gate'], { misfiled: [] }))}${column('Done', pick([], { misfiled: ['Mend the gate'] }))}</main>
<script>${onOpen(`$('[data-column=${pick('Done', { 'wrong-column': 'Doing' })}] ul').append($('.card'));`)}</script>`;

const members =
  () => `${OPEN}<button id="log">Log</button><h1></h1><table><thead><tr><th>Name<th>Key<tbody></table><script>
const show = (title, row) => { $('h1').textContent = title; $('tbody').innerHTML = row; };
${onOpen(`show('Members', '<tr><td>Ada<td>${pick('hidden', { 'key-shown': 'sk_live_51' })}');`)}
$('#log').onclick = () => show('Log', '<tr><td>Signed in<td>none');
</script>`;

const archive = () => `${OPEN}<p id="page"></p><ol></ol><button id="next">Next</button><script>
const show = (page, first) => { $('#page').textContent = 'Page ' + page; $('ol').innerHTML = '<li>' + first; };
${onOpen("show(1, 'Plant the beans');")}
$('#next').onclick = () => show(2, '${pick('Turn the compost', { 'same-page': 'Plant the beans' })}');
</script>`;

const help = () => `${OPEN}<h1>Help</h1><script>
${onOpen(pick("history.pushState(null, '', '/help/keys'); $('h1').textContent = 'Keys';", { 'full-load': "location = '/help/keys';" }))}
</script>`;

const tasks = () => `${OPEN}<ul><li>Order seeds<li>Mend the gate</ul>
<dialog><label>Task <input></label><button id="add">Add</button><button id="cancel">Cancel</button></dialog><script>
const add = () => $('ul').insertAdjacentHTML('${pick('afterbegin', { 'added-last': 'beforeend' })}', '<li>' + $('input').value);
${onOpen("$('dialog').showModal();")}
$('#add').onclick = () => { add(); $('dialog').close(); };
$('#cancel').onclick = () => { ${pick('', { 'cancel-adds': 'add();' })} $('dialog').close(); };
${pick('', { 'no-escape': "$('dialog').onkeydown = (event) => event.key === 'Escape' && event.preventDefault();" })}
${pick('', { 'focus-leaks': "$('#cancel').onkeydown = (event) => { event.preventDefault(); $('dialog').close(); $('#open').focus(); };" })}
</script>`;

const guarded = () => `${OPEN}<h1>Sign in</h1><script>
const wanted = location.pathname;
history.replaceState(null, '', '/sign-in');
${onOpen(`history.pushState(null, '', ${pick('wanted', { 'other-project': "'/projects/orchard/board'" })}); $('h1').textContent = 'Board';`)}
</script>`;

const desktop = () => `${OPEN}<script>
window.calls = [{ command: 'load_settings', size: 0 }, { command: 'list_notes', size: 3 }];
${onOpen(`calls.push({ command: '${pick('save_note', { 'only-a-draft': 'save_note_draft', 'never-saved': 'blur' })}', size: 4 });`)}
</script>`;

const guide = () => `${OPEN}<h1></h1><button id="back">Back</button><button id="next">Next</button><script>
let step = 0;
const go = (by) => { step += by; $('h1').textContent = 'Step ' + step + ' of 3'; };
${onOpen('go(1);')}
$('#next').onclick = () => go(${pick(1, { 'stuck-at-two': 'Number(step < 2)' })});
$('#back').onclick = () => go(${pick(-1, { 'no-back': 0 })});
</script>`;

const shopping =
  () => `${OPEN}<label>At home <input id="have"></label><label>Needed <input id="need"></label><ul></ul><script>
${onOpen(`$('ul').innerHTML = $('#need').value.split(', ').filter((each) => ${pick("each !== $('#have').value", { 'nothing-left-out': true })}).map((each) => '<li>' + each).join('');`)}
</script>`;

const invite =
  () => `<label>Name <input id="name"></label><label>Email <input id="email"></label>${OPEN}${STATUS}<script>
${onOpen(say(`${pick('/@.+[.]./', { 'any-domain': '/@./' })}.test($('#email').value) ? 'Invited' : 'Check the address'`))}
</script>`;

const saving = () => `${OPEN}<button id="pin">Pin</button>${STATUS}<script>
const save = () => fetch('/api/notes', { method: 'POST' });
${onOpen(`save(); ${pick('', { 'saved-twice': 'save();' })} ${pick(say("'Saved'"), { 'no-word': '' })}`)}
$('#pin').onclick = () => { ${say("'Saved'")}; $('#pin').ariaPressed = true; };
</script>`;

const feed = () => `${OPEN}${STATUS}<script>
${onOpen(`fetch('/api/feed').then((answer) => ${pick('answer.ok', { 'errors-ignored': 'answer.status < 400 || answer.status >= 500' })} ? 'Up to date' : Promise.reject()).catch(() => 'Could not load').then((words) => { ${say('words')}; });`)}
</script>`;

const looks = () => `${OPEN}${STATUS}<script>
const kept = JSON.parse(localStorage.getItem('looks') ?? '{}');
${onOpen(say(`'Theme: ' + (kept.theme ?? (${pick('kept.dark', { 'old-form-lost': false })} ? 'dark' : 'light'))`))}
</script>`;

const task = ({ query }) => `${OPEN}<button role="tab">History</button><h1>Details</h1>${STATUS}<script>
const history = () => { $('h1').textContent = 'History'; };
$('[role=tab]').onclick = history;
${query.tab === 'history' ? pick('history();', { 'tab-ignored': '' }) : ''}
${onOpen(say("'3 entries'"))}
</script>`;

serveSite(
  {
    ...{ '/board': board, '/members': members, '/archive': archive, '/tasks': tasks, '/desktop': desktop },
    ...{ '/help': help, '/help/keys': () => '<h1>Keys</h1>', '/projects/garden/board': guarded, '/guide': guide },
    ...{ '/shopping': shopping, '/invite': invite, '/saving': saving, '/feed': feed, '/looks': looks, '/task': task },
  },
  { 'POST /api/notes': () => ({ body: { ok: true } }), 'GET /api/feed': () => ({ body: [] }) },
);
