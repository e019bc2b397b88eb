// Verdaccio as a company's private npm registry, with no uplink. Its web pages were redone between the releases.
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const SIDEBAR = /^GET \S*\/sidebar\//;
const LIST = /^GET \/-\/verdaccio\/(data\/)?packages/;
const FAULTS = {
  'stale-dependency': { on: SIDEBAR, text: (text) => text.replaceAll('^1.4.0', '^1.2.0') },
  'lost-version': { on: SIDEBAR, json: (sidebar) => void delete sidebar.versions['2.0.0'] },
  'wrong-readme': { on: /^GET \S*\/readme\//, text: (text) => text.replaceAll('acme-http', 'acme-logger') },
  'private-unlisted': { on: LIST, json: (list) => list.filter(({ name }) => !name.startsWith('@')) },
  'stale-list': { on: LIST, text: (text) => text.replace(/"(2\.1|3\.2)\.\d"/g, '"1.0.0"') },
  'other-user': { on: /^POST \S*\/login/, json: (session) => ({ ...session, username: 'anonymous' }) },
};
const { version, faults } = readBuild({ old: '4.4.4', new: '6.0.5' }, FAULTS);

const ACCOUNT = { name: 'monitor', password: 'amber-kettle-73' };
const digest = (data, encoding) => createHash('sha1').update(data).digest(encoding);

const CONFIG = `storage: ./storage
auth:
  htpasswd: { file: ./htpasswd, max_users: -1 }
web: { title: Acme registry, gravatar: false, rateLimit: { max: 1000000 } }
userRateLimit: { max: 1000000 }
uplinks: {}
packages:
  '@acme/*': { access: $authenticated, publish: $authenticated, unpublish: $authenticated }
  '**': { access: $all, publish: $authenticated, unpublish: $authenticated }
`;

const origin = await launch('/-/ping', (port) => ({
  command: [
    process.execPath,
    fromNpm('verdaccio', version),
    '--config',
    'config.yaml',
    '--listen',
    `127.0.0.1:${port}`,
  ],
  files: { 'config.yaml': CONFIG, htpasswd: `${ACCOUNT.name}:{SHA}${digest(ACCOUNT.password, 'base64')}\n` },
}));

async function publish(name, release, description, dependencies = {}) {
  // Two empty blocks are an empty tar archive.
  const tarball = gzipSync(Buffer.alloc(1024));
  const file = `${name}-${release}.tgz`;
  const dist = { shasum: digest(tarball, 'hex'), tarball: `${origin}/${name}/-/${file}` };
  const readme = `# ${name}\n\n${description}.\n`;
  const answer = await fetch(`${origin}/${name.replace('/', '%2f')}`, {
    method: 'PUT',
    headers: {
      authorization: `Basic ${btoa(`${ACCOUNT.name}:${ACCOUNT.password}`)}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify({
      _id: name,
      name,
      readme,
      'dist-tags': { latest: release },
      versions: { [release]: { name, version: release, description, license: 'MIT', dependencies, readme, dist } },
      _attachments: { [file]: { data: tarball.toString('base64'), length: tarball.length } },
    }),
  });
  if (!answer.ok) throw new Error(`Publishing ${file} answered ${answer.status}: ${await answer.text()}`);
}

await publish('acme-logger', '1.4.0', 'Structured logs for Acme services');
await publish('acme-http', '2.0.0', 'The HTTP client of Acme services', { 'acme-logger': '^1.2.0' });
await publish('acme-http', '2.1.0', 'The HTTP client of Acme services', { 'acme-logger': '^1.4.0' });
await publish('@acme/billing', '3.2.1', 'Invoices and credit notes', { 'acme-http': '^2.1.0' });
serveFront(origin, faults);
