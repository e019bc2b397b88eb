// The office's pages, one for each library.
import { has, pick } from '../common/build.mjs';
import { say } from '../common/site.mjs';
import { either, page } from './page.mjs';

const SLIDES = ['Dawn', 'Start line', 'Prize giving'].map((name) => `<div class="swiper-slide">${name}</div>`).join('');
const gallery = page(
  'Gallery',
  'swiper',
  `<div id="photos" class="${either('swiper-container', 'swiper')}" style="width: 500px; height: 200px"><div class="swiper-wrapper">${SLIDES}</div>
  <div class="swiper-pagination"></div><div class="swiper-button-prev"></div><div class="swiper-button-next"></div></div>`,
  `new Swiper('#photos', { loop: ${!has('no-loop')}, slidesPerGroup: ${pick(1, { 'slide-skipped': 2 })}, speed: 100,
    pagination: { el: '.swiper-pagination', clickable: true }, navigation: { nextEl: '.swiper-button-next', prevEl: '.swiper-button-prev' } });`,
);

const skills = page(
  'Skills',
  'choices.js',
  `<select id="skills" multiple>${['Helm', 'Radio', 'First aid', 'Engine'].map((name) => `<option value="${name}">${name}`).join('')}</select>
  <button id="keep" style="margin-top: 200px">Save</button>`,
  `const choices = new Choices('#skills', { removeItemButton: true, maxItemCount: ${pick(2, { 'no-most': -1 })}, shouldSort: false });
  ${pick('', { 'remove-dead': "for (const type of ['mousedown', 'click']) addEventListener(type, (event) => event.target.matches('[data-button]') && event.stopPropagation(), true);" })}
  $('#keep').onclick = () => call('skills', 'POST', { skills: choices.getValue(true) }).then(({ skills }) => ${say("'Kept ' + skills.join(' and ')")});`,
);

const mount = (options) =>
  either(
    `ELEMENT.locale(ELEMENT.lang.en); new Vue({ el: '#app', ...${options} });`,
    `Vue.createApp(${options}).use(ElementPlus).mount('#app');`,
  );
const VUE = 'vue element-ui element-plus';

const berths = page(
  'Berths',
  VUE,
  `<div id="app"><el-button :disabled="chosen.length === 0 && ${!has('always-enabled')}" @click="release">Release</el-button>
  <el-table :data="boats" @selection-change="chosen = $event"><el-table-column type="selection"></el-table-column>
  <el-table-column prop="name" label="Boat"></el-table-column><el-table-column prop="berth" label="Berth"></el-table-column></el-table></div>`,
  mount(`{
    data: () => ({ boats: [], chosen: [] }),
    async created() { this.boats = (await call('boats')).slice(0, 5); },
    methods: { async release() {
      await this.$confirm('Release ' + (this.chosen.length + ${pick(0, { miscounted: 10 })}) + ' berths?', 'Are you sure?');
      const { names } = await call('releases', 'POST', { names: this.chosen.map(({ name }) => name) });
      this.boats = this.boats.filter(({ name }) => !names.includes(name));
    } } }`),
);

const guest = page(
  'Sign a guest in',
  VUE,
  `<div id="app" style="width: 400px"><el-form ref="form" :model="guest" :rules="rules">
  <el-form-item label="Name" prop="name"><el-input v-model="guest.name"></el-input></el-form-item>
  <el-form-item label="Nights" prop="nights"><el-input-number v-model="guest.nights" :min="1" :max="${pick(3, { 'no-most': 30 })}"></el-input-number></el-form-item>
  <el-button :loading="isBusy" @click="send">Sign in</el-button></el-form></div>`,
  mount(`{
    data: () => ({ isBusy: false, guest: { name: '', nights: 2 }, rules: { name: { required: ${!has('name-optional')}, message: 'Who is it?' } } }),
    methods: { send() { this.$refs.form.validate(async (isValid) => {
      if (!isValid) return;
      this.isBusy = true;
      const { name, nights } = await call('guests', 'POST', this.guest);
      this.isBusy = ${has('stays-busy')};
      this.$notify({ title: 'Welcome', message: name + ' stays ' + nights + ' nights' });
    }); } } }`),
);

const accounts = page(
  'Accounts',
  'tabulator-tables',
  '<button id="export">Export</button><div id="fees"></div>',
  `const table = new Tabulator('#fees', { ajaxURL: '/api/boats', groupBy: 'kind', groupStartOpen: ${has('starts-open')}, columnCalcs: 'both',
    columns: [{ title: 'Boat', field: 'name' }, { title: 'Fee', field: 'fee', bottomCalc: '${pick('sum', { 'not-summed': 'max' })}', download: ${!has('fee-unexported')} }] });
  $('#export').onclick = () => table.download('csv', 'fees.csv');`,
);

const letter = page(
  'Letter',
  'tinymce',
  '<textarea id="letter"></textarea><button id="send">Send</button><article></article>',
  `tinymce.init({ selector: '#letter', plugins: 'link', toolbar: 'bold link', menubar: false, convert_urls: false });
  $('#send').onclick = () => call('letters', 'POST', { html: tinymce.activeEditor.getContent() }).then(({ html }) => { $('article').innerHTML = html; });`,
);

const section = (
  [title, text],
  i,
) => `<div class="govuk-accordion__section"><div class="govuk-accordion__section-header">
  <h2 class="govuk-accordion__section-heading"><span class="govuk-accordion__section-button" id="heading-${i}">${title}</span></h2></div>
  <div class="govuk-accordion__section-content">${text}</div></div>`;
const RULES = [
  ['Mooring', `Keep to ${pick(4, { 'other-speed': 14 })} knots`],
  ['Racing', 'Starboard has the right of way'],
];
const rules = page(
  'Rules',
  'govuk-frontend',
  `<style>.govuk-accordion__section:not(.govuk-accordion__section--expanded) .govuk-accordion__section-content { display: ${pick('none', { 'never-folded': 'block !important; content-visibility: visible !important' })} }</style>
  <div id="rules" class="govuk-accordion" data-module="${either('accordion', 'govuk-accordion')}">${RULES.map(section).join('')}</div>`,
  `${pick('', { forgetful: 'sessionStorage.clear();' })} document.body.className = 'js-enabled'; GOVUKFrontend.initAll();`,
);

const duty = (name) =>
  `<li>${either('', '<span class="grip" aria-label="Drag">⠿ </span>')}<b>${name}</b> <button>Up</button>`;
const duties = page(
  'Duties',
  'sortablejs',
  `<ol style="line-height: 40px">${['Bar', 'Galley', 'Safety boat'].map(duty).join('')}</ol>`,
  `const save = () => call('duties', 'PUT', { order: [...document.querySelectorAll('li b')].map((each) => each.textContent) })
    .then(({ order }) => ${say("'First is ' + order[0]")});
  new Sortable($('ol'), { ${either('', "handle: '.grip',")} disabled: ${has('drag-dead')}, onEnd: save });
  for (const item of $('ol').children) item.lastElementChild.onclick = () => { $('ol').prepend(item); save(); };`,
);

const moorings = page(
  'Moorings',
  'moment dayjs react react-dom antd',
  '<div id="root"></div>',
  `const h = React.createElement;
  const columns = [
    { title: 'Boat', dataIndex: 'name', render: (name, { berth }) => h(antd.Tooltip, { title: 'Berth ' + ${pick('berth', { 'tip-empty': 'undefined' })} }, h('span', null, name)) },
    { title: 'Kind', dataIndex: 'kind', filters: ['Dinghy', 'Yacht'].map((value) => ({ text: value, value })), onFilter: (value, { kind }) => kind === value || ${has('filter-dead')} },
    { title: 'Fee', dataIndex: 'fee', sorter: (a, b) => ${pick('a.fee - b.fee', { 'sorted-backwards': 'b.fee - a.fee' })} }];
  call('boats').then((dataSource) => {
    const table = h(antd.Table, { columns, dataSource, rowKey: 'name' });
    ${either("ReactDOM.render(table, $('#root'))", "ReactDOM.createRoot($('#root')).render(table)")};
  });`,
);

export const OFFICE = { gallery, skills, berths, guest, accounts, letter, rules, duties, moorings };
