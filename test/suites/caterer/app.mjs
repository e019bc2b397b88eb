// A caterer's back office. The build `old` has the browser's own controls, and `new` the usual React components.
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { pick } from '../common/build.mjs';
import { fromNpm } from '../common/install.mjs';
import { serveSite } from '../common/site.mjs';
import { API } from './api.mjs';

const LIBRARIES = `react@19.2.4 react-dom@19.2.4 sonner@2.0.8 cmdk@1.1.1 react-day-picker@10.0.2 input-otp@1.5.0
  @tanstack/react-virtual@3.15.8 react-dropzone@21.0.0 react-select@5.10.2 @tiptap/react@3.35.4
  @tiptap/starter-kit@3.35.4 esbuild@0.28.2`.split(/\s+/);
const modules = path.join(fromNpm('radix-ui', '1.10.1', LIBRARIES), '../..');

const [script] = createRequire(`${modules}/`)('esbuild').buildSync({
  entryPoints: [fileURLToPath(new URL('pages.jsx', import.meta.url))],
  alias: { controls: fileURLToPath(new URL(pick('native.jsx', { new: 'components.jsx' }), import.meta.url)) },
  define: { 'process.env.NODE_ENV': '"production"', WORDS: JSON.stringify(process.argv[2].split('+')) },
  ...{ nodePaths: [modules], jsx: 'automatic', bundle: true, minify: true, write: false },
}).outputFiles;

const PAGE = `<style>
[role=listbox], [role=menu], [role=dialog], [role=alertdialog] { background: white; border: 1px solid; }
[role=alertdialog] { position: fixed; inset: 30%; }
[role=switch], [role=slider] { display: block; width: 24px; height: 24px; border: 1px solid; }
[data-state=inactive][role=tabpanel] { display: none; }
</style><main id="root"></main><script>document.cookie ||= 'visitor=' + crypto.randomUUID()</script>
<script src="/assets/app.js"></script>`;

serveSite(
  { '/*': () => PAGE },
  { ...API, 'GET /assets/app.js': () => ({ type: 'text/javascript; charset=utf-8', body: script.text }) },
);
