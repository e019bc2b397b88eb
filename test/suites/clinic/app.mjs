// A clinic's patient portal. `node app.mjs BUILD` serves one build: v1, plus drifts and bugs joined by `+`.
import http from 'node:http';

const words = new Set((process.argv[2] ?? 'v1').split('+'));
const has = (word) => words.has(word);
const esc = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const today = () => (has('later') ? new Date().toISOString().slice(0, 10) : '2025-03-03');
const CLINICIANS = { osei: 'Dr. Amara Osei', varga: 'Dr. Lena Varga', ito: 'Dr. Ken Ito' };
const RESULTS = [
  ['Hemoglobin', '13.9 g/dL', '12 to 16 g/dL'],
  ['Glucose', '92 mg/dL', '70 to 99 mg/dL'],
  ['Sodium', '140 mmol/L', '135 to 145 mmol/L'],
  ['Potassium', '4.1 mmol/L', '3.5 to 5.1 mmol/L'],
  ['Vitamin D', '31 ng/mL', '30 to 100 ng/mL'],
  ['Ferritin', '64 ng/mL', '15 to 150 ng/mL'],
].map(([name, value, range], index) => ({ id: 701 + index, name, value, range }));
const posted = [];

const ICON =
  '<svg class="h-4 w-4 shrink-0" width="16" height="16" aria-hidden="true"><path d="M2 8h12M8 2v12" stroke="#345"/></svg>';
const BUTTON = 'class="Button_root__k2x9a inline-flex items-center rounded-md px-3"';
const wrap = (html) => `<div class="css-1dbjc4n"><div class="flex flex-col gap-2">${html}</div></div>`;
const card = (title, html) =>
  `<section class="Card_root__x81Lq rounded-xl border"><div class="Card_head__p0s2d flex">${ICON}<h2>${title}</h2></div>${wrap(html)}</section>`;
const tile = (label, value) =>
  `<div class="Tile_root__9fk2a p-3"><div class="flex">${ICON}<span class="Tile_label__c77qe text-xs">${label}</span></div><div class="Tile_value__m3n1z font-semibold">${value}</div></div>`;
const facts = (pairs) =>
  `<dl class="grid">${pairs.map(([label, value]) => `<div class="py-2"><dt class="text-xs">${label}</dt><dd class="font-medium">${esc(value)}</dd></div>`).join('')}</dl>`;
const field = (id, label, control) =>
  wrap(`<label class="Field_label__a91bb" id="${id}-label" for="${id}">${label}</label>${control}`);
const input = (id, label, type = 'text') =>
  field(id, label, `<input class="Input_root__z0c4e" id="${id}" name="${id}" type="${type}">`);
const hidden = (name, value) => `<input type="hidden" name="${name}" value="${esc(value)}">`;

function layout({ title, body, script = '', aside = '' }, consented) {
  const nav = Object.entries({
    '/record': 'Health record',
    '/appointments/new': 'Appointments',
    '/results': 'Results',
    '/medications': 'Medications',
    '/messages': 'Messages',
    '/billing': 'Billing',
  }).map(([href, label]) => `<li><a class="Nav_link__u7d1f flex" href="${href}">${ICON}<span>${label}</span></a></li>`);
  const consent =
    has('consent') && !consented
      ? `<div class="Scrim_root__q1w8e" id="consent"><div class="Sheet_root__h5t0p" role="dialog" aria-label="Privacy choices"><p>We use cookies to run the portal.</p>${['Accept all', 'Essential only'].map((label) => `<button ${BUTTON} onclick="document.cookie='consent=1;path=/';document.getElementById('consent').remove()">${label}</button>`).join('')}</div></div>`
      : '';
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title} | Alder Clinic</title><link rel="icon" href="data:,">
<style>body{font:14px sans-serif;margin:0}.flex{display:flex}.flex-col{flex-direction:column}.gap-2{gap:8px}.relative{position:relative}.inset-0{position:absolute;inset:0}main{flex:1;padding:12px}aside{width:230px}.Scrim_root__q1w8e{position:fixed;inset:0;background:#0006}.Sheet_root__h5t0p{background:#fff;margin:90px auto;padding:16px;width:420px}.Live_root__e4r7t{min-height:8px}</style></head>
<body><div id="__app"><div class="Shell_root__b3j6k min-h-screen"><header class="flex border-b">${ICON}<span>Alder Clinic</span>${wrap('<span class="Avatar_name__t6y2u">Maya Lindqvist</span>')}</header>
<div class="flex"><aside class="Sidebar_root__n8m4v">${wrap(`<nav aria-label="Portal"><ul>${nav.join('')}</ul></nav>`)}${wrap(tile('Primary doctor', CLINICIANS.osei))}${aside}</aside>
<main class="Page_root__f2g5h">${wrap(`<h1 class="text-2xl">${title}</h1>${body}`)}</main></div>
<footer class="border-t text-xs">${wrap('<span>Alder Clinic</span><span>In an emergency, call 911.</span>')}</footer></div></div>${consent}
<script>const $ = (selector) => document.querySelector(selector);${script}</script></body></html>`;
}

function record() {
  const pairs = [
    ['Patient', 'Maya Lindqvist'],
    ['Blood type', 'O positive'],
    ['Primary doctor', has('wrong-doctor') ? CLINICIANS.ito : CLINICIANS.osei],
  ];
  const summary = card(
    'Summary',
    has('tiles') ? `<div class="flex gap-2">${pairs.map((pair) => tile(...pair)).join('')}</div>` : facts(pairs),
  );
  const allergies = card(
    'Allergies',
    `<ul aria-label="Allergies" ${has('allergies-hidden') ? 'style="display:none"' : ''}>${['Penicillin', 'Latex'].map((name) => `<li class="Chip_root__r5e3w">${ICON}<span>${name}</span></li>`).join('')}</ul>`,
  );
  if (!has('tabs')) return { title: 'Health record', body: summary + allergies };
  return {
    title: 'Health record',
    body: `<div role="tablist" class="flex"><button role="tab" aria-selected="true" ${BUTTON}>Summary</button><button role="tab" aria-selected="false" ${BUTTON}>Allergies</button></div><div role="tabpanel">${summary}</div><div role="tabpanel" hidden>${allergies}</div>`,
    script: `const tabs = [...document.querySelectorAll('[role=tab]')];
for (const tab of tabs) tab.onclick = () => document.querySelectorAll('[role=tabpanel]').forEach((panel, i) => { panel.hidden = tabs[i] !== tab; tabs[i].setAttribute('aria-selected', tabs[i] === tab); });`,
  };
}

function bookingForm(query, error = '') {
  const chosen = Object.hasOwn(CLINICIANS, query.get('clinician')) ? query.get('clinician') : 'osei';
  const disabled = has('picker-disabled') ? 'disabled' : '';
  const options = (render) => Object.entries(CLINICIANS).map(render).join('');
  const picker = has('combobox')
    ? `${hidden('clinician', chosen)}<button type="button" id="clinician" role="combobox" aria-labelledby="clinician-label" aria-expanded="false" ${BUTTON} ${disabled}>${CLINICIANS[chosen]}</button><div role="listbox" hidden>${options(([id, name]) => `<div role="option" class="Select_item__w2q7c" data-value="${id}">${name}</div>`)}</div>`
    : `<select id="clinician" name="clinician" ${disabled}>${options(([id, name]) => `<option value="${id}" ${id === chosen ? 'selected' : ''}>${name}</option>`)}</select>`;
  const first = field('clinician', 'Clinician', picker) + input('date', 'Date', 'date');
  const form = has('wizard')
    ? `<form method="post" action="/appointments/details"><p>Step 1 of 2</p>${first}<button ${BUTTON}>Continue</button></form>`
    : `<form method="post" action="/appointments">${first}${input('reason', 'Reason for visit')}<button ${BUTTON}>Book appointment</button></form>`;
  return {
    title: 'New appointment',
    body: (error && `<div role="alert" class="alert-error">${error}</div>`) + card('Visit', form),
    script: has('combobox')
      ? `const open = (state) => { $('[role=listbox]').hidden = !state; $('#clinician').setAttribute('aria-expanded', state); };
$('#clinician').onclick = () => open(true);
$('[role=listbox]').onclick = ({ target }) => { $('[name=clinician]').value = target.dataset.value; $('#clinician').textContent = target.textContent; open(false); };`
      : '',
  };
}

function bookingDetails(form) {
  const summary = facts([
    ['Clinician', CLINICIANS[form.get('clinician')]],
    ['Date', form.get('date')],
  ]);
  const carried = ['clinician', 'date'].map((name) => hidden(name, form.get(name))).join('');
  return {
    title: 'New appointment',
    body: card(
      'Visit',
      `<p>Step 2 of 2</p>${summary}<form method="post" action="/appointments">${carried}${input('reason', 'Reason for visit')}<button ${BUTTON}>Book appointment</button></form>`,
    ),
  };
}

function booked(form) {
  const otherDay = (day) => String(day === '01' ? 2 : day - 1).padStart(2, '0');
  const pairs = [
    ['Clinician', CLINICIANS[has('wrong-clinician') ? 'osei' : form.get('clinician')]],
    ['Date', has('day-off') ? form.get('date').replace(/\d\d$/, otherDay) : form.get('date')],
    ['Reason', form.get('reason')],
  ];
  return { title: 'Appointment booked', body: card('Your visit', facts(pairs)) };
}

function billing() {
  const columns = has('columns')
    ? { service: 'Service', date: 'Date', status: 'Status', billed: 'Billed', owed: 'You owe' }
    : { date: 'Date', service: 'Service', owed: 'You owe', status: 'Status' };
  const table = `<table class="Table_root__d4s8a"><thead><tr>${Object.values(columns)
    .map((label) => `<th scope="col">${label}</th>`)
    .join('')}</tr></thead><tbody></tbody></table>`;
  return {
    title: 'Billing',
    body:
      card(
        'Account',
        `<span class="text-xs">Balance</span><span class="Amount_root__g6h1j" data-testid="balance"></span>`,
      ) +
      card(
        'Statement',
        `${table}<div class="flex gap-2"><span>Balance</span><span class="Amount_root__g6h1j" id="total"></span></div>`,
      ),
    script: `const money = (cents) => '$' + (cents / 100).toFixed(2);
fetch('/api/billing').then((r) => r.json()).then(({ balance, statement }) => {
  $('[data-testid=balance]').textContent = money(balance);
  $('#total').textContent = money(statement.total);
  $('tbody').innerHTML = statement.charges.map((charge) => '<tr class="border-b">' + ${JSON.stringify(Object.keys(columns))}.map((key) => '<td class="px-3"><div class="truncate">' + (typeof charge[key] === 'number' ? money(charge[key]) : charge[key]) + '</div></td>').join('') + '</tr>').join('');
});`,
  };
}

function billingData() {
  const charges = [
    { date: 'Jan 14', service: 'Office visit', billed: 18000, owed: 5750, status: 'Due' },
    { date: 'Feb 2', service: 'Travel vaccine', billed: 8500, owed: has('wrong-owed') ? 9500 : 8500, status: 'Due' },
    { date: 'Feb 9', service: 'Blood panel', billed: 6400, owed: 0, status: 'Paid' },
  ].map(({ billed, ...rest }) => (has('columns') ? { billed, ...rest } : rest));
  return { balance: has('wrong-balance') ? 20650 : 14250, statement: { total: 14250, charges } };
}

function resultOf(id) {
  const result = RESULTS.find((each) => each.id === Number(id));
  return result && { ...result, value: has('wrong-detail') ? result.value.replace(/^\d+/, '13') : result.value };
}

function results() {
  const report = facts([
    ['Value', '{value}'],
    ['Reference range', '{range}'],
  ]);
  const show = has('iframe')
    ? `$('#detail').innerHTML = '<div class="Scrim_root__q1w8e"><div class="Sheet_root__h5t0p" role="dialog" aria-label="Result details"><iframe title="Lab report" src="/reports/' + id + '"></iframe></div></div>';`
    : `const result = await (await fetch('/api/results/' + id)).json();
  $('#detail').innerHTML = '<section aria-label="Result details">' + ${JSON.stringify(report)}.replace(/{(\\w+)}/g, (_, key) => result[key]) + '</section>';`;
  return {
    title: 'Results',
    body: `${card('Lab results', `<span class="text-xs" id="count"></span><ul aria-label="Lab results" id="list"></ul><button id="more" hidden>Load more</button>`)}<div id="detail"></div>`,
    script: `async function show(id) { ${show} }
async function load(url) {
  const { items, total, next } = await (await fetch(url)).json();
  $('#count').textContent = total + ' results';
  $('#list').insertAdjacentHTML('beforeend', items.map((item) => '<li class="Row_root__v9b2n"><div class="flex gap-2">${ICON}<span>' + item.name + '</span><span class="Row_value__l0k3j">' + item.value + '</span><button ${BUTTON} onclick="show(' + item.id + ')">View</button></div></li>').join(''));
  $('#more').hidden = !next;
  $('#more').onclick = () => load(next);
}
load('/api/results');`,
  };
}

function resultsData(query) {
  const all = RESULTS.filter(({ name }) => !(has('row-dropped') && name === 'Ferritin')).map(
    ({ range, ...rest }) => rest,
  );
  const total = RESULTS.length;
  if (!has('load-more')) return { total, items: all };
  return query.has('page')
    ? { total, items: all.slice(4), next: null }
    : { total, items: all.slice(0, 4), next: '/api/results?page=2' };
}

function medications() {
  const item = (name) => {
    const button = has('icon-button')
      ? `<button class="IconButton_root__y4u8i" data-action="refill" aria-label="Refill ${name}">${ICON}</button><button class="IconButton_root__y4u8i" aria-label="About ${name}">${ICON}</button>`
      : `<button ${BUTTON} data-action="refill">${ICON}Request refill</button>`;
    return `<article class="Card_root__x81Lq" data-name="${name}">${wrap(`<h2>${name}</h2><span class="Badge_root__o2p6a">Not requested</span><div class="flex">${button}</div>`)}</article>`;
  };
  const showError = has('live-region')
    ? `$('[role=alert]').innerHTML = '<div class="Notice_danger__s7d3f">${ICON}<span>' + error + '</span></div>';`
    : `$('#notices').innerHTML = '<div role="alert" class="alert-error">' + error + '</div>';`;
  return {
    title: 'Medications',
    body: `<div id="notices">${has('live-region') ? '<div role="alert" class="Live_root__e4r7t"></div>' : ''}</div>${['Metformin 500 mg', 'Lisinopril 10 mg'].map(item).join('')}<div role="status" class="Toast_root__i1o5p"></div>`,
    script: `for (const item of document.querySelectorAll('article')) item.querySelector('[data-action=refill]').onclick = async () => {
  const response = await fetch('/api/refills', { method: 'POST', body: new URLSearchParams({ medication: item.dataset.name }) });
  const { medication, state, error } = await response.json();
  if (error) ${showError}
  item.querySelector('.Badge_root__o2p6a').textContent = state;
  $('[role=status]').textContent = 'We sent ' + medication + ' to your pharmacy';
};`,
  };
}

function messages(sent) {
  const subject = sent && esc(sent.get('subject'));
  const rows = [...(sent && !has('not-listed') ? [subject] : []), 'Parking at the clinic'];
  const form = `<form method="post" action="/messages">${input('subject', 'Subject')}${field('text', 'Your message', '<textarea id="text" name="text"></textarea>')}<div class="relative"><button ${BUTTON}>${ICON}Send</button>${has('send-covered') ? '<div class="Spinner_veil__j8k2l inset-0"></div>' : ''}</div></form>`;
  return {
    title: 'Messages',
    aside: sent && has('activity') ? card('Recent activity', `<span class="truncate">${subject}</span>`) : '',
    body:
      (sent ? '<div role="status" class="Toast_root__i1o5p">Message sent</div>' : '') +
      card('Write to your care team', form) +
      card(
        'Sent',
        `<ul aria-label="Sent">${rows.map((row) => `<li class="Row_root__v9b2n">${wrap(`<span class="truncate">${row}</span><span class="text-xs">To ${CLINICIANS.osei}</span>`)}</li>`).join('')}</ul>`,
      ),
  };
}

const server = http.createServer(async (request, response) => {
  const { pathname, searchParams: query } = new URL(request.url, 'http://portal');
  let raw = '';
  for await (const chunk of request) raw += chunk;
  const form = new URLSearchParams(raw);
  const send = (status, type, body) =>
    response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
  const json = (value) => send(200, 'application/json', JSON.stringify(value));
  const page = (view, status = 200) =>
    send(status, 'text/html', layout(view, request.headers.cookie?.includes('consent=1')));
  const store = (to) => response.writeHead(303, { location: `${to}?ref=${posted.push(form) + 4000}` }).end();
  const stored = posted[query.get('ref') - 4001];
  const route = `${request.method} ${pathname}`;
  const result = resultOf(pathname.split('/').pop());

  if (route === 'GET /' || route === 'GET /record') return page(record());
  if (route === 'GET /appointments/new') return page(bookingForm(query));
  if (route === 'POST /appointments/details') return page(bookingDetails(form));
  if (route === 'POST /appointments') {
    return form.get('date') > today()
      ? store('/appointments/booked')
      : page(bookingForm(form, 'Choose a date in the future.'), 422);
  }
  if (route === 'GET /appointments/booked' && stored) return page(booked(stored));
  if (route === 'GET /billing') return page(billing());
  if (route === 'GET /api/billing') return json(billingData());
  if (route === 'GET /results') return page(results());
  if (route === 'GET /api/results') return json(resultsData(query));
  if (route.startsWith('GET /api/results/') && result) return json(result);
  if (route.startsWith('GET /reports/') && result) {
    const report = facts([
      ['Value', result.value],
      ['Reference range', result.range],
    ]);
    return send(200, 'text/html', `<!doctype html><title>Lab report</title>${wrap(report)}`);
  }
  if (route === 'GET /medications') return page(medications());
  if (route === 'POST /api/refills') {
    return json({
      medication: form.get('medication'),
      state: has('badge-stuck') ? 'Not requested' : 'Requested',
      error: has('pharmacy-error') ? 'The pharmacy did not confirm the order.' : null,
    });
  }
  if (route === 'GET /messages') return page(messages(stored));
  if (route === 'POST /messages') return store('/messages');
  return page({ title: 'Page not found', body: '' }, 404);
});
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
