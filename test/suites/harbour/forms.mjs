// One answer and two pages with many facts, each of which has a fault of its own.
import { pick } from '../common/build.mjs';
import { since } from './protocols.mjs';

const or = (healthy, fault, wrong) => pick(healthy, { [fault]: wrong });

const survey = () => ({
  quays: or(['north', 'south', 'east'], 'quay-lost', ['north', 'south']),
  flags: or(['de', 'nl', 'dk'], 'flag-twice', ['de', 'nl', 'nl']),
  office: { hours: { opens: or('06:00', 'opens-late', '09:00') } },
  tugs: [{ name: 'Bison', free: or(true, 'tug-busy', false) }],
  draught: or(11.25, 'silted', 9.75),
  permit: or('P-2031', 'permit-form', 'Q-2031'),
  lit: or(true, 'dark', false),
  closure: or(null, 'closed', 'storm'),
  hazards: or(['fog'], 'wreck', ['fog', 'wreck']),
  dues: pick([30, 45, 25], { 'dues-off': [30, 45, 15], 'dues-shared-anew': [30, 40, 30] }),
  channels: or({ calling: 16, port: 12 }, 'channel-lost', { calling: 16 }),
  buoys: or(['red', 'green'], 'buoys-swapped', ['green', 'red']),
  locks: [{ state: 'open' }, { state: or('open', 'lock-shut', 'shut') }],
  pilots: or(6, 'few-pilots', 2),
  master: or('Ines Vega', 'no-master', 'Vacant'),
  cranes: or(4, 'crane-lost', 3),
  beacon: or('steady', 'beacon-out', 'out'),
});

const NOTICE = () => `<ul>${or(['Alba', 'Brisk', 'Corvo'], 'ship-lost', ['Alba', 'Brisk'])
  .map((name) => `<li>${name}`)
  .join('')}</ul>
<ol>${or(['Oil', 'Salt'], 'cargo-lost', ['Oil'])
  .map((name) => `<li>${name}`)
  .join('')}</ol>
<input id="berth" value="${or('N4', 'other-berth', 'S1')}"><input id="agent" value="${or('Vega', 'other-agent', 'Lund')}">
<input id="pilot" type="checkbox" ${or('checked', 'no-pilot', '')}><input id="tug" type="checkbox" ${or('checked', 'no-tug', '')}>
<button id="depart" ${or('', 'cannot-depart', 'disabled')}>Depart</button>
<a id="chart" href="${or('/charts/north', 'other-chart', '/charts/old')}">Chart</a>
<img id="flag" alt="${or('Dutch', 'other-flag', 'Danish')}">
<p id="state" class="${or('cleared', 'other-class', 'held')}">State</p>
<p id="signal" style="color: ${or('green', 'red-signal', 'red')}">Signal</p>
<p id="warning" ${or('hidden', 'warned', '')}>Gale</p>
<p id="fee">Fee: ${or(120, 'other-fee', 150)} EUR</p>`;

export const PAGES = {
  '/notice': () => `<label>Name <input></label><button>${since('Show', 'Open')}</button><main></main><script>
$('button').onclick = () => {
  $('main').innerHTML = ${JSON.stringify(NOTICE())} + '<h1>${or('Notice sent to', 'not-sent', 'Notice for')} ' + $('input').value + '</h1>';
  document.title = '${or('Notice', 'other-title', 'Error')}';
};</script>`,
  '/amend': () => `<input id="search" value="old"><button>${since('Edit', 'Amend')}</button>
<input id="ship"><input id="hazard" type="checkbox"><input id="remark">
<select><option>north<option>south</select><details><summary>More</summary><p id="more">Tug needed</p></details>
<style>#tip { display: none } #help:hover + #tip, #tip.shown { display: block }</style><b id="help">?</b><p id="tip">Ask the office</p><script>
$('button').onclick = () => {
  ${or("$('#ship').value = 'Alba';", 'not-filled', '')}
  ${or("$('#hazard').checked = true;", 'not-ticked', '')}
  ${or("$('select').value = 'south';", 'not-chosen', '')}
  ${or("$('#search').value = '';", 'not-cleared', '')}
  ${or("$('details').open = true;", 'not-opened', '')}
  ${or("$('#tip').className = 'shown';", 'no-tip', '')}
  ${or("$('#remark').focus();", 'not-focused', '')}
  ${or("location.hash = 'editing';", 'no-hash', '')}
};</script>`,
};

export const ROUTES = { 'GET /api/survey': () => ({ body: since(survey(), { data: survey() }) }) };
