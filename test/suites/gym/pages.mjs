import { has, pick } from '../common/build.mjs';
import { post, STATUS, say } from '../common/site.mjs';

const v2 = has('v2');
const HEADING = `<h1 data-testid="${pick('head', { v2: 'headline' })}">Gym</h1>`;
const send = (path, body) => `${post(path, body)}.then(({ state }) => { ${say('state')} })`;
const HOURS = `<p data-testid="hours">Open ${pick('6 to 22', { 'wrong-hours': '9 to 17' })}</p>`;

const leave = () =>
  v2
    ? `<button onclick="${send('/api/leave')}">Leave class</button>${STATUS}`
    : `<button onclick="$('dialog').showModal()">Leave class</button>${STATUS}
    <dialog><button onclick="$('dialog').close(); ${send('/api/leave')}">Confirm</button></dialog>`;

const signIn =
  () => `<input aria-label="Member">${pick('', { v2: `<button onclick="$('div').hidden = false">Next</button>` })}
<div ${pick('', { v2: 'hidden' })}><input aria-label="Locker">
<button onclick="${send('/api/entries', "JSON.stringify({ locker: $('div input').value })")}">Enter</button></div>${STATUS}`;

const PLANS = { Monthly: 30, Yearly: pick(300, { 'wrong-fee': 360 }) };
const plans = () =>
  `${
    v2
      ? `<select aria-label="Plan"><option></option>${Object.keys(PLANS)
          .map((name) => `<option>${name}</option>`)
          .join('')}</select>`
      : Object.keys(PLANS)
          .map((name) => `<label><input type="radio" name="plan" value="${name}">${name}</label>`)
          .join('')
  }${STATUS}<script>onchange = ({ target }) => { ${say(`'€' + ${JSON.stringify(PLANS)}[target.value]`)}; };</script>`;

const members = () => `<input aria-label="Search"><table></table>${pick('', { v2: '<button>Next</button>' })}<script>
  const draw = async () => {
    const all = await (await fetch('/api/members?q=' + $('input').value)).json();
    $('table').innerHTML = all.map(({ name, plan }) => '<tr><td>' + name + '</td><td>' + plan + '</td></tr>').join('');
  };
  $('input').oninput = draw;
  draw();
</script>`;

const phone = () => `<p data-testid="phone">${pick('555 0142', { 'wrong-phone': '555 0000' })}</p>`;

const filters = () => `${HEADING}<a href="/hours">Hours</a><button>Evening</button>${STATUS}<script>
  $('button').onclick = () => { ${say("'Evening classes'")}; history.replaceState(${pick("'Evening classes'", { 'back-forgets': 'null' })}, ''); };
  onpageshow = () => { ${say("history.state ?? ''")}; };
</script>`;

const widgets = () => `${HEADING}<script>
  ${pick('', { warns: "console.warn('Slow render');" })}
  fetch('${pick('/api/visits', { 'request-lost': '/api/visit' })}').then(() => { ${say("'Ready'")} });
</script>${STATUS}`;

export const PAGES = {
  '/hours': () => HOURS,
  '/visit': () => `<h1>Visit</h1>${v2 ? HOURS : '<iframe title="Hours" src="/hours"></iframe>'}`,
  '/leave': leave,
  '/enter': signIn,
  '/plans': plans,
  '/members': members,
  '/account': () => `<h1>Account</h1>${v2 ? '<a href="/account/contact">Contact</a>' : phone()}`,
  '/account/contact': () => `<h1>Contact</h1>${phone()}`,
  '/due': () => {
    const sum = `€${pick(42, { 'wrong-sum': 24 })}`;
    return v2 ? `<dl><dt>Due</dt><dd>${sum}</dd><dt>Paid</dt><dd>€42</dd></dl>` : `<p>Due: ${sum}</p><p>Paid: €42</p>`;
  },
  '/filters': filters,
  '/private': ({ headers }) =>
    headers.cookie?.includes('visit=on')
      ? `${HEADING}<button onclick="${post('/api/sign-out')}.then(() => { ${say("'Signed out'")} })">Sign out</button>${STATUS}`
      : '<h1>Please sign in</h1>',
  '/track': () =>
    `${HEADING}<button onclick="fetch('/api/leave', { method: 'POST', body: JSON.stringify({ course: 'yoga', spots: ${pick(1, { 'wrong-spots': 2 })} }) })">Join</button>`,
  '/widgets': widgets,
  '/balance': () => `${HEADING}<b>${pick('€12.50', { 'sign-flipped': '-€12.50', 'cents-off': '€12.90' })}</b>`,
  '/banner': () =>
    `${HEADING}<button style="height: ${pick(48, { 'button-tiny': 20 })}px; color: ${pick('rgb(0, 90, 0)', { 'wrong-colour': 'rgb(0, 0, 90)' })}">Join</button>
    <meta name="robots" content="${pick('index, follow', { hidden: 'noindex, follow' })}">`,
};
