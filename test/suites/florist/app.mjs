// A florist's shop. In `v2`, every class has gained a prefix, and the public API a version.
import fs from 'node:fs';
import { pick } from '../common/build.mjs';
import { serveSite } from '../common/site.mjs';
import { API } from './api.mjs';

const SETTINGS = { prefix: pick('', { v2: 'ui-' }), words: process.argv[2].split('+') };
const SCRIPT = fs.readFileSync(new URL('pages.js', import.meta.url), 'utf8');
const PAGE = `<body><script>document.cookie ||= 'visitor=' + crypto.randomUUID()</script>
<script type="module" src="/assets/pages.js"></script>`;

serveSite(
  { '/*': () => PAGE },
  {
    ...API,
    'GET /assets/pages.js': () => ({
      type: 'text/javascript; charset=utf-8',
      body: `const SETTINGS = ${JSON.stringify(SETTINGS)};\n${SCRIPT}`,
    }),
  },
);
