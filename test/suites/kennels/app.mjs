// The back office of boarding kennels, on Angular and its Material components. The builds differ only in their release.
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { pick } from '../common/build.mjs';
import { fromNpm } from '../common/install.mjs';
import { serveSite } from '../common/site.mjs';
import { API } from './api.mjs';

const RELEASE = pick(
  { core: '14.3.0', material: '14.2.7', zone: '0.11.8' },
  { new: { core: '19.2.14', material: '19.2.19', zone: '0.15.1' } },
);
const PARTS = 'animations common compiler core forms platform-browser platform-browser-dynamic router'.split(' ');
const beside = [
  ...PARTS.map((part) => `@angular/${part}@${RELEASE.core}`),
  ...[`@angular/material@${RELEASE.material}`, `@angular/cdk@${RELEASE.material}`, 'rxjs@7.8.2', 'esbuild@0.28.2'],
];
const modules = path.join(fromNpm('zone.js', RELEASE.zone, beside), '../..');

const [script, styles] = createRequire(`${modules}/`)('esbuild').buildSync({
  entryPoints: [fileURLToPath(new URL('site/main.js', import.meta.url))],
  alias: { theme: path.join(modules, '@angular/material/prebuilt-themes/indigo-pink.css') },
  define: { WORDS: JSON.stringify(process.argv[2].split('+')) },
  ...{ nodePaths: [modules], target: 'es2020', bundle: true, minify: true, write: false, outdir: 'assets' },
}).outputFiles;

const PAGE = `<base href="/"><link rel="stylesheet" href="/assets/app.css"><body class="mat-typography"><app-root></app-root>
<script>document.cookie ||= 'visitor=' + crypto.randomUUID() + '; path=/'</script><script src="/assets/app.js"></script>`;

serveSite(
  { '/*': () => PAGE, '/guests/*': () => PAGE },
  {
    ...API,
    'GET /assets/app.js': () => ({ type: 'text/javascript; charset=utf-8', body: script.text }),
    'GET /assets/app.css': () => ({ type: 'text/css', body: styles.text }),
  },
);
