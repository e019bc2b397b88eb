// A back office made with react-admin, over JSON Server. Between the releases, Material UI and the data layer changed.
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const RELEASES = {
  old: ['3.19.12', '17.0.2', "import { render } from 'react-dom'; render(admin, root);"],
  new: ['5.15.3', '19.3.1', "import { createRoot } from 'react-dom/client'; createRoot(root).render(admin);"],
};
const { version, faults } = readBuild(RELEASES, FAULTS);
const [release, react, mount] = version;
const beside = [`ra-data-json-server@${release}`, `react@${react}`, `react-dom@${react}`];
const modules = path.join(
  fromNpm('react-admin', release, [...beside, 'json-server@0.17.4', 'esbuild@0.28.2']),
  '../..',
);
const load = createRequire(`${modules}/`);

const [script] = load('esbuild').buildSync({
  stdin: {
    contents: `${fs.readFileSync(fileURLToPath(new URL('admin.jsx', import.meta.url)))}${mount}`,
    loader: 'jsx',
    resolveDir: modules,
  },
  define: { 'process.env.NODE_ENV': '"production"', global: 'window' },
  ...{ bundle: true, minify: true, write: false },
}).outputFiles;

const NAMES =
  `Lavender Rosemary Thyme Sage Hosta Fern Foxglove Peony Dahlia Aster Salvia Yarrow Lupin Iris Astilbe Heather
  Ivy Mint Basil Catmint Phlox Sedum Violet Primrose`.split(/\s+/);
const plants = NAMES.map((name, i) => ({
  ...{ id: i + 1, name, light: i % 8 === 4 ? 'Shade' : i % 3 === 2 ? 'Half shade' : 'Sun' },
  ...{ growerId: (i % 3) + 1, price: 4.5 + ((i * 7) % 24), stock: 10 + i * 3 },
}));
const growers = ['Hillside', 'Moor End', 'Riverbank'].map((name, i) => ({ id: i + 1, name }));

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Nursery</title>
<div id="root"></div><script src="/admin.js"></script>`;
const { create, router } = load('json-server');
const server = create()
  .get('/', (_request, response) => response.send(PAGE))
  .get('/admin.js', (_request, response) => response.type('js').send(script.text))
  .post('/session', async (request, response) => {
    const { password } = await json(request);
    response.status(password === 'potting-shed-4' ? 200 : 401).json({ id: 1, fullName: 'Head gardener' });
  })
  .use('/api', router({ plants, growers }))
  .listen(0, '127.0.0.1');
await once(server, 'listening');
serveFront(`http://127.0.0.1:${server.address().port}`, faults);
