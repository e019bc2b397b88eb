// Gitea, a forge for git repositories. One release runs in two set-ups.
import { serveFront, swap } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';
import { seed } from './seed.mjs';
import { setUpOf } from './settings.mjs';

const without = (on, from, to = '') => ({ on, url: (url) => url.replace(from, to) });
const sending = (on, from, to) => ({ on, sent: (body) => body.replace(from, to) });
const field = (name) => new RegExp(`(?<=name="${name}"\\r\\n\\r\\n)[^\\r]*`);
const TICKET = /^GET \/rita\/sandbox\/issues\/\d+/;
const LIST = /^GET \/rita\/billing\/issues[? ]/;
const ISSUES = /^GET \/api\/v1\/repos\/rita\/billing\/issues/;
const LABELS = /^GET \/api\/v1\/repos\/rita\/billing\/labels/;
const FILE = /^GET \/api\/v1\/repos\/\S+\/contents\//;
const rewritten = (change) => ({ on: FILE, json: (file) => ({ ...file, content: btoa(change(atob(file.content))) }) });

const FAULTS = {
  'label-lost': sending(/^POST \S+\/issues\/new /, field('label_ids'), ''),
  'close-ignored': sending(/^POST \S+\/comments /, field('status'), ''),
  'bold-lost': swap(TICKET, /<strong>(urgent)<\/strong>/, '$1'),
  'comment-doubled': swap(TICKET, /<p[^>]*>Fixed in the next release.<\/p>/, '$&$&'),
  'filter-ignored': without(LIST, /labels=\d+/),
  'search-ignored': without(LIST, /q=\w+/),
  'closed-miscounted': swap(LIST, /1(?=(&nbsp;|\s)+Closed)/, '11'),
  'oldest-first': without(LIST, /(\?|(?<!&.*)$)/, '?sort=oldest&'),
  'merge-ignored': { on: /^POST \S+\/pulls\/\d+\/merge /, answer: { status: 200, body: { redirect: '' } } },
  'merge-loses-file': { on: /^GET \S+\/raw\/\S*notes/, text: () => '' },
  'made-public': sending(/^POST \/repo\/create /, /&private=on/, ''),
  'description-lost': sending(/^POST \/repo\/create /, /description=[^&]*/, 'description='),
  'delete-ignored': sending(/^POST \S+\/settings .*action=delete/, /repo_name=/, 'repo_name=not-'),
  'state-ignored': without(ISSUES, /state=\w+/, 'state=all'),
  'labels-ignored': without(ISSUES, /labels=\w+/),
  'wrong-author': swap(ISSUES, /"login":"omar"/g, '"login":"rita"'),
  'anyone-writes': { on: /^POST \/api\/v1\/repos\/rita\/billing\/issues /, answer: { status: 201, body: {} } },
  'last-label-lost': { on: LABELS, json: (labels) => labels.filter(({ name }) => name !== 'security') },
  'colour-lost': { on: LABELS, json: (all) => all.map((each) => (each.id === 5 ? { ...each, color: '' } : each)) },
  'line-ends-changed': rewritten((text) => text.replaceAll('\n', '\r\n')),
  'last-line-lost': rewritten((text) => text.replace(/[^\n]*\n$/, '')),
  'limit-changed': rewritten((text) => text.replace('retries: 3', 'retries: 30')),
  'stale-write-taken': { on: /^PUT \S+\/contents\/.*"sha":"0{40}"/, answer: { status: 200, body: {} } },
  'asset-cut': { on: /^GET \S+\/releases\/download\//, text: (text) => text.slice(0, -1) },
  'asset-garbled': { on: /^GET \S+\/releases\/download\//, text: (text) => text.replace('7', '1') },
  'left-as-draft': swap(/^POST \S+\/releases[? ]/, '"draft":false', '"draft":true'),
};
const { version: setUp, faults } = readBuild({ old: 'stock', new: 'changed' }, FAULTS);

const PASSWORD = 'forging-ahead-5521';
const gitea = fromConda('gitea', '1.25.5');
const ADMIN = `admin user create --admin --username rita --email rita@example.com --password ${PASSWORD}`;
const origin = await launch('/api/healthz', (port) => {
  const { files, prepare } = setUpOf(port, setUp === 'changed');
  const script = ['export GITEA_WORK_DIR="$PWD"', prepare, '"$0" migrate', `"$0" ${ADMIN}`, 'exec "$0" web'];
  return { command: ['sh', '-ec', script.join('\n'), gitea], files };
});
await seed(origin, PASSWORD);
serveFront(origin, faults);
