// JSON Server with a bookshop's records, and Swagger UI as the pages of its API.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { readBuild } from '../common/launch.mjs';
import { description, recordsWith } from './data.mjs';
import { FAULTS } from './faults.mjs';

const { version, faults } = readBuild({ old: ['0.17.4', '3.17.6'], new: ['1.0.0-beta.3', '5.17.14'] }, FAULTS);
const folderOf = (name, release) => path.join(fromNpm(name, release), '../..', name);
const [server, ui] = [folderOf('json-server', version[0]), folderOf('swagger-ui-dist', version[1])];

// Its command listens on every interface, so it is started as a library.
async function api() {
  if (version[0].startsWith('0')) {
    const { create, bodyParser, router } = createRequire(import.meta.url)(server);
    return create().use(bodyParser, router(recordsWith(Number)));
  }
  const { createApp } = await import(path.join(server, 'lib/app.js'));
  return createApp({ data: recordsWith(String), write: async () => {} }).attach;
}

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>API</title>
<link rel="stylesheet" href="swagger-ui.css"><div id="ui"></div><script src="swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ url: 'api.json', dom_id: '#ui', validatorUrl: null });</script>`;
const DOCS = {
  '/docs/': ['text/html', PAGE],
  '/docs/api.json': ['application/json', JSON.stringify(description)],
  '/docs/swagger-ui.css': ['text/css', fs.readFileSync(path.join(ui, 'swagger-ui.css'))],
  '/docs/swagger-ui-bundle.js': ['text/javascript', fs.readFileSync(path.join(ui, 'swagger-ui-bundle.js'))],
};

const answer = await api();
const app = http.createServer((request, response) => {
  const [type, body] = DOCS[request.url] ?? [];
  if (body) response.writeHead(200, { 'content-type': type }).end(body);
  else answer(request, response);
});
await once(app.listen(0, '127.0.0.1'), 'listening');
serveFront(`http://127.0.0.1:${app.address().port}`, faults);
