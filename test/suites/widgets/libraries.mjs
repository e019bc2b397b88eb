// The two sets of libraries, and the files of each that a page loads.
import fs from 'node:fs';
import path from 'node:path';
import { pick } from '../common/build.mjs';
import { fromNpm } from '../common/install.mjs';

const OLD = {
  'jquery@1.12.4': 'dist/jquery.min.js',
  'ag-grid-community@23.2.1': 'dist/ag-grid-community.min.js',
  'datatables.net@1.13.11': 'js/jquery.dataTables.min.js',
  'moment@2.30.1': 'min/moment.min.js',
  'fullcalendar@3.10.5': 'dist/fullcalendar.min.js dist/fullcalendar.min.css',
  'quill@1.3.7': 'dist/quill.min.js dist/quill.snow.css',
  'sweetalert2@6.11.5': 'dist/sweetalert2.min.js dist/sweetalert2.min.css',
  'bootstrap@3.4.1': 'dist/js/bootstrap.min.js dist/css/bootstrap.min.css',
  'select2@3.5.1': 'select2.js select2.css',
  'intl-tel-input@14.1.0': 'build/js/intlTelInput.min.js build/js/utils.js build/css/intlTelInput.min.css',
  'vanilla-cookieconsent@2.9.2': 'dist/cookieconsent.js dist/cookieconsent.css',
  'leaflet@0.7.7': 'dist/leaflet.js dist/leaflet.css',
  'chart.js@2.9.4': 'dist/Chart.min.js',
  'react@16.14.0': 'umd/react.production.min.js',
  'react-dom@16.14.0': 'umd/react-dom.production.min.js',
  'antd@3.26.20': 'dist/antd.min.js dist/antd.min.css',
  'swiper@4.5.1': 'dist/js/swiper.min.js dist/css/swiper.min.css',
  'choices.js@3.0.4': 'assets/scripts/dist/choices.min.js assets/styles/css/choices.min.css',
  'vue@2.7.16': 'dist/vue.min.js',
  'element-ui@2.15.14': 'lib/index.js lib/umd/locale/en.js lib/theme-chalk/index.css',
  'tabulator-tables@4.9.3': 'dist/js/tabulator.min.js dist/css/tabulator.min.css',
  'tinymce@4.9.11': 'tinymce.min.js',
  'govuk-frontend@2.13.0': 'all.js',
  'sortablejs@1.15.7': 'Sortable.min.js',
};
const NEW = {
  'jquery@3.7.1': 'dist/jquery.min.js',
  'ag-grid-community@34.3.1': 'dist/ag-grid-community.min.js',
  'datatables.net@2.3.8': 'js/dataTables.min.js',
  'dayjs@1.11.23': 'dayjs.min.js',
  'fullcalendar@6.1.22': 'index.global.min.js',
  'quill@2.0.3': 'dist/quill.js dist/quill.snow.css',
  'sweetalert2@11.26.26': 'dist/sweetalert2.all.min.js',
  'bootstrap@5.3.9': 'dist/js/bootstrap.bundle.min.js dist/css/bootstrap.min.css',
  'select2@4.1.0': 'dist/js/select2.min.js dist/css/select2.min.css',
  'intl-tel-input@25.15.1': 'build/js/intlTelInputWithUtils.min.js build/css/intlTelInput.min.css',
  'vanilla-cookieconsent@3.1.0': 'dist/cookieconsent.umd.js dist/cookieconsent.css',
  'leaflet@1.9.4': 'dist/leaflet.js dist/leaflet.css',
  'chart.js@4.6.5': 'dist/chart.umd.min.js',
  'react@18.3.1': 'umd/react.production.min.js',
  'react-dom@18.3.1': 'umd/react-dom.production.min.js',
  'antd@5.29.3': 'dist/antd.min.js',
  'swiper@11.2.10': 'swiper-bundle.min.js swiper-bundle.min.css',
  'choices.js@11.2.4': 'public/assets/scripts/choices.min.js public/assets/styles/choices.min.css',
  'vue@3.5.13': 'dist/vue.global.prod.js',
  'element-plus@2.14.9': 'dist/index.full.min.js dist/index.css',
  'tabulator-tables@6.7.1': 'dist/js/tabulator.min.js dist/css/tabulator.min.css',
  'tinymce@6.8.6': 'tinymce.min.js',
  'govuk-frontend@4.10.1': 'govuk/all.js',
  'sortablejs@1.15.7': 'Sortable.min.js',
};
const chosen = pick(OLD, { new: NEW });
const [first, ...others] = Object.keys(chosen);
const modules = path.join(fromNpm(...first.split('@'), ['--legacy-peer-deps', ...others]), '../..');

const files = Object.entries(chosen).flatMap(([release, names]) => {
  const [library] = release.split('@');
  return names
    .split(' ')
    .map((name) => ({ library, url: `/lib/${path.basename(name)}`, file: path.join(modules, library, name) }));
});

/** The tags that load these libraries, as far as this build has them. */
export const load = (libraries) =>
  files
    .filter(({ library }) => libraries.split(' ').includes(library))
    .map(({ url }) =>
      url.endsWith('.css') ? `<link rel="stylesheet" href="${url}">` : `<script src="${url}"></script>`,
    )
    .join('');

/** TinyMCE asks for its themes and skins by itself. */
const editorParts = fs
  .readdirSync(path.join(modules, 'tinymce'), { recursive: true })
  .filter((name) => /\.min\.(js|css)$/.test(name))
  .map((name) => ({ url: `/lib/${name}`, file: path.join(modules, 'tinymce', name) }));

export const LIBRARY_ROUTES = Object.fromEntries(
  [...files, ...editorParts].map(({ url, file }) => [
    `GET ${url}`,
    () => ({
      type: `text/${url.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`,
      body: fs.readFileSync(file, 'utf8'),
    }),
  ]),
);
