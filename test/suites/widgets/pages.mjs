// The members' pages, one for each library.
import { has, pick } from '../common/build.mjs';
import { say } from '../common/site.mjs';
import { either, page } from './page.mjs';

const fleet = page(
  'Fleet',
  'ag-grid-community',
  `<div id="boats" class="${either('ag-theme-alpine', '')}" style="height: 620px"></div>`,
  `call('boats').then((rowData) => {
    const options = {
      rowData,
      defaultColDef: { sortable: true, filter: true, floatingFilter: true },
      columnDefs: [
        { field: 'name' },
        { field: 'kind', ${pick('', { 'filter-dead': 'filterParams: { textMatcher: () => false, textCustomComparator: () => false }' })} },
        { field: 'fee', editable: true, ${pick('', { 'sorted-as-text': 'comparator: (a, b) => String(a).localeCompare(b)' })} },
        { field: 'berth' },
      ],
      onCellValueChanged: ({ data }) =>
        call('boats/' + data.name, 'PUT', { ...data, fee: Number(data.fee) })
          .then((boat) => ${say("boat.name + ' now pays £' + boat.fee")}),
    };
    ${either('new agGrid.Grid', 'agGrid.createGrid')}($('#boats'), options);
  });`,
);

const members = page(
  'Members',
  'jquery datatables.net',
  '<table id="members"><thead><tr><th>Name<th>Boat<th>Joined</thead></table>',
  `jQuery('#members').DataTable({
    ajax: { url: '/api/members', dataSrc: '' },
    columns: [{ data: 'name' }, { data: 'boat', searchable: ${!has('boat-unsearched')} }, { data: 'joined' }],
  });
  ${pick('', { 'next-dead': `addEventListener('click', (event) => event.target.matches('.next') && event.stopPropagation(), true);` })}`,
);

const ENTRIES = say(
  `race.title + ': ' + (${either('race', 'race.extendedProps')}.entries - ${pick(0, { 'entry-lost': 1 })}) + ' boats'`,
);
const races = page(
  'Races',
  'jquery moment fullcalendar',
  '<div id="races" style="width: 800px"></div>',
  either(
    `jQuery('#races').fullCalendar({ events: '/api/races', eventClick: (race) => { ${ENTRIES} } });`,
    `new FullCalendar.Calendar($('#races'), { events: '/api/races', eventClick: ({ event: race }) => { ${ENTRIES} } }).render();`,
  ),
);

const notice = page(
  'New notice',
  'quill',
  '<div id="editor"></div><button id="publish">Publish</button><article></article>',
  `const quill = new Quill('#editor', { theme: 'snow', modules: { toolbar: ['bold', 'italic', { list: 'ordered' }, { list: 'bullet' }] } });
  ${pick('', { 'bullets-numbered': "$('[value=bullet]').value = 'ordered';" })}
  $('#publish').onclick = () => call('notices', 'POST', { html: ${either('quill.root.innerHTML', "quill.getSemanticHTML().replaceAll('&nbsp;', ' ')")} })
    .then(({ html }) => { $('article').innerHTML = html; ${say("'Published'")} });`,
);

const ASK = `{ title: 'Cancel ' + item.firstChild.data.trim() + '?', showCancelButton: true, confirmButtonText: 'Cancel it', cancelButtonText: 'Keep it' }`;
const bookings = page(
  'Bookings',
  'sweetalert2',
  `<ul id="bookings">${['Slipway', 'Crane', 'Tender'].map((name) => `<li>${name} <button>Cancel</button>`).join('')}</ul>`,
  `const show = ${either('swal', '(...given) => Swal.fire(...given)')};
  for (const item of $('ul').children) item.lastElementChild.onclick = async () => {
    const isSure = await show(${ASK}).then(${either('() => true, () => false', '({ isConfirmed }) => isConfirmed')});
    if (!isSure && ${!has('keep-cancels')}) return;
    const { refund } = await call('bookings/' + item.firstChild.data.trim(), 'DELETE');
    ${pick('item', { 'wrong-one-gone': "$('li')" })}.remove();
    if (isSure) show('Cancelled', '£' + refund + ' is on its way back', '${pick('success', { 'error-icon': 'error' })}');
  };`,
);

const data = either('data', 'data-bs');
const tab = (name, isOn) =>
  either(
    `<li class="${isOn ? 'active' : ''}"><a href="#${name}" data-toggle="tab">${name}</a>`,
    `<li class="nav-item" role="presentation"><button class="nav-link ${isOn ? 'active' : ''}" role="tab" data-bs-target="#${name}" data-bs-toggle="tab">${name}</button>`,
  );
const invalid = either(
  "$('#who').parentNode.classList.toggle('has-error', isEmpty); $('#hint').hidden = !isEmpty;",
  "$('#who').classList.toggle('is-invalid', isEmpty);",
);
const boat = page(
  'Osprey',
  'jquery bootstrap',
  `<ul class="nav nav-tabs" ${either('', 'role="tablist"')}>${tab('Details', true)}${tab('Crew')}</ul>
  <div class="tab-content"><div class="tab-pane active" id="Details">A sloop of 28 feet</div>
  <div class="tab-pane" id="Crew"><ul id="crew"></ul><button class="btn ${either('btn-default', 'btn-secondary')}" ${data}-toggle="modal" ${data}-target="#add">Add crew</button></div></div>
  <div class="modal fade" id="add" tabindex="-1"><div class="modal-dialog"><div class="modal-content"><div class="modal-body">
    <div class="${either('form-group', 'mb-3')}"><label for="who">Name</label><input id="who" class="form-control">
    <div id="hint" ${either('hidden class="help-block"', 'class="invalid-feedback"')}>${pick('A name is needed', { 'hint-garbled': 'errors.name.required' })}</div></div>
    <label for="role">Role</label><select id="role"><option>Crew<option>Helm</select>
    <button id="save" class="btn btn-primary">Save</button></div></div></div></div>`,
  `$('#save').onclick = async () => {
    const isEmpty = !$('#who').value;
    ${invalid}
    ${pick('', { 'field-unmarked': "$('#who').classList.remove('is-invalid'); $('#hint').style.display = 'block'; $('#who').parentNode.classList.remove('has-error');" })}
    if (isEmpty) return;
    const { name, role } = await call('crew', 'POST', { name: $('#who').value, role: $('#role').value });
    $('#crew').append(Object.assign(document.createElement('li'), { textContent: name + ', ' + role }));
    ${has('modal-stays') ? '' : either("jQuery('#add').modal('hide');", "bootstrap.Modal.getInstance($('#add')).hide();")}
  };`,
);

const passage = page(
  'Plan a passage',
  'jquery select2',
  either(
    '<input type="hidden" id="harbour" style="width: 300px">',
    '<select id="harbour" style="width: 300px"></select>',
  ),
  `jQuery('#harbour').select2({ placeholder: 'Choose a harbour', minimumInputLength: 2, ajax: { url: '/api/harbours', dataType: 'json',
    ${either('data: (q) => ({ q }), results', 'processResults')}: (results) => ({ results }) } })
    .on('change', ({ target }) => call('passages/' + target.value).then(({ miles }) => ${say("miles + ' nautical miles'")}));`,
);

const contact = page(
  'Emergency contact',
  'intl-tel-input',
  '<label for="phone">Phone</label><input id="phone" type="tel"><button id="keep">Save</button>',
  `const phone = intlTelInput($('#phone'), { initialCountry: 'gb', separateDialCode: true });
  $('#keep').onclick = () => phone.isValidNumber() || ${has('any-number')}
    ? call('contacts', 'POST', { phone: phone.getNumber() }).then((kept) => ${say("'We will ring ' + kept.phone")})
    : (${say("'That number is not complete'")});`,
);

const count = (accepts) =>
  `() => { if (${has('always-counts')} || ${accepts}('analytics')) call('visits', 'POST', {}); }`;
const consent = page(
  'Welcome aboard',
  'vanilla-cookieconsent',
  '',
  either(
    `const banner = initCookieConsent();
    banner.run({ current_lang: 'en', hide_from_bots: false, cookie_expiration: ${pick(182, { 'one-day': 1 })}, onAccept: ${count('banner.allowedCategory')},
      languages: { en: { consent_modal: { title: 'Cookies', description: 'We count visits',
        primary_btn: { text: 'Accept all', role: 'accept_all' }, secondary_btn: { text: 'Reject all', role: 'accept_necessary' } },
      settings_modal: { title: 'Choices', save_settings_btn: 'Save', accept_all_btn: 'Allow', blocks: [
        { title: 'Needed', toggle: { value: 'necessary', enabled: true, readonly: true } }, { title: 'Counting', toggle: { value: 'analytics', enabled: ${has('reject-accepts')}, readonly: ${has('reject-accepts')} } }] } } } });`,
    `CookieConsent.run({ hideFromBots: false, cookie: { expiresAfterDays: ${pick(182, { 'one-day': 1 })} }, onConsent: ${count('CookieConsent.acceptedCategory')},
      categories: { necessary: { enabled: true, readOnly: true }, analytics: { readOnly: ${has('reject-accepts')}, enabled: ${has('reject-accepts')} } },
      language: { default: 'en', translations: { en: { preferencesModal: { sections: [] },
        consentModal: { title: 'Cookies', description: 'We count visits', acceptAllBtn: 'Accept all', acceptNecessaryBtn: 'Reject all' } } } } });`,
  ),
);

const course = page(
  'Course',
  'leaflet',
  '<div id="map" style="height: 500px"></div>',
  `const map = L.map('map').setView([50.15, -5.03], 13);
  call('buoys').then((buoys) => buoys.forEach(({ name, at, depth }) =>
    L.marker(at, { title: name, icon: L.divIcon({ iconSize: [20, 20] }) }).addTo(map).bindPopup('<b>' + name + '</b> ' + depth + ' m')));
  ${pick('', { 'close-dead': "addEventListener('click', (event) => event.target.closest('.leaflet-popup') && event.stopPropagation(), true);" })}`,
);

const wind = page(
  'Wind',
  'chart.js',
  '<div style="width: 600px"><canvas id="wind"></canvas></div>',
  `call('wind').then(({ days, knots }) => {
    const axis = { ${either('ticks: { beginAtZero', 'beginAtZero')}: ${!has('cut-axis')} ${either('}', '')} };
    new Chart('wind', { type: '${pick('bar', { 'line-drawn': 'line' })}', data: { labels: days, datasets: [{ label: 'Knots', data: knots }] },
      options: { scales: ${either('{ yAxes: [axis] }', '{ y: axis }')} } });
    ${say("'Forecast for ' + days.length + ' days'")};
  });`,
);

const entry = page(
  'Enter the regatta',
  'moment dayjs react react-dom antd',
  '<div id="root" style="width: 500px"></div>',
  `const h = React.createElement;
  function Entry() {
    const [chosen, choose] = React.useState({ crew: 1, supper: false });
    const set = (name) => (value) => choose({ ...chosen, [name]: value });
    const send = () => call('entries', 'POST', { ...chosen, day: chosen.day?.format('YYYY-MM-DD') ${pick('', { 'supper-lost': ', supper: false' })} })
      .then(({ fleet, day, supper }) => antd.message.${pick('success', { 'shown-as-error': 'error' })}(fleet + ' fleet on ' + day + (supper ? ', with supper' : '')));
    return h('div', null,
      h(antd.Select, { placeholder: 'Fleet', style: { width: 140 }, onChange: set('fleet') },
        ...['Fast', 'Medium', 'Slow'].map((value) => h(antd.Select.Option, { value }, value))),
      h(antd.DatePicker, { placeholder: 'Day', onChange: set('day') }),
      h(antd.Switch, { onChange: set('supper') }),
      h(antd.Button, { type: 'primary', disabled: !chosen.fleet && ${!has('always-enabled')}, onClick: send }, 'Enter'));
  }
  ${either("ReactDOM.render(h(Entry), $('#root'))", "ReactDOM.createRoot($('#root')).render(h(Entry))")};`,
);

export const PAGES = { fleet, members, races, notice, bookings, boat, passage, contact, consent, course, wind, entry };
