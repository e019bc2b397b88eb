// Node-RED behind a sign-in, running a flow that quotes shipping prices.

import fs from 'node:fs';
import { createRequire } from 'node:module';
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { launch, readBuild } from '../common/launch.mjs';

const QUOTES = /^GET \/quote\?/;
const FAULTS = {
  'node-lost': { on: /^GET \/flows/, text: (text) => text.replace('"name":"Price parcel"', '"name":""') },
  'inject-ignored': { on: /^POST \/inject\//, answer: { status: 200, body: 'OK' } },
  'entry-emptied': { on: /^GET \/library\/\S*monitor-/, text: (text) => text.replace(/smoke \w+/, '') },
  'entry-unlisted': { on: /^GET \/library\/(local\/)?flows\/? /, text: (text) => text.replaceAll('monitor-', 'lost-') },
  'heavy-overcharged': { on: /^GET \/quote\?kg=\d\d/, json: (quote) => ({ ...quote, cents: quote.cents * 10 }) },
  'wrong-currency': { on: QUOTES, json: (quote) => ({ ...quote, currency: 'USD' }) },
  'zero-accepted': { on: /^GET \/quote\?kg=0 /, answer: { status: 200, body: { cents: 450 } } },
};
const { version, faults } = readBuild({ old: '0.20.8', new: '4.0.9' }, FAULTS);

const QUOTE = `const kg = Number(msg.req.query.kg);
if (kg > 0) {
  msg.payload = { kg: kg, currency: 'EUR', cents: 450 + 120 * kg, carriers: ['post', 'courier'] };
} else {
  msg.statusCode = 400;
  msg.payload = { error: 'kg must be positive' };
}
return msg;`;

const node = (z, id, type, name, [x, y], next, more) => ({
  id,
  type,
  z,
  name,
  x,
  y,
  wires: next ? [[next]] : [],
  ...more,
});
const FLOWS = [
  { id: 'shipping', type: 'tab', label: 'Shipping' },
  { id: 'heartbeat', type: 'tab', label: 'Heartbeat' },
  node('shipping', 'in', 'http in', 'Quote request', [120, 80], 'price', { url: '/quote', method: 'get' }),
  node('shipping', 'price', 'function', 'Price parcel', [300, 80], 'out', { func: QUOTE, outputs: 1 }),
  node('shipping', 'out', 'http response', 'Send quote', [480, 80]),
  node('heartbeat', 'ping', 'inject', 'Ping', [120, 80], 'log', {
    payload: 'warehouse online',
    payloadType: 'str',
    topic: '',
    repeat: '',
    crontab: '',
    once: false,
  }),
  node('heartbeat', 'log', 'debug', 'Status log', [300, 80], null, {
    active: true,
    tosidebar: true,
    complete: 'payload',
  }),
];

const script = fromNpm('node-red', version);
const password = createRequire(fs.realpathSync(script))('bcryptjs').hashSync('copper-lantern-58', 4);

const origin = await launch('/quote?kg=1', (port) => {
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile: 'flows.json',
    credentialSecret: false,
    adminAuth: { type: 'credentials', users: [{ username: 'monitor', password, permissions: '*' }] },
    // With no palette manager, the editor does not ask for the public catalogue.
    editorTheme: { tours: false, palette: { editable: false }, projects: { enabled: false } },
  };
  return {
    command: [process.execPath, script, '--userDir', '.', '--settings', './settings.js'],
    files: { 'settings.js': `module.exports = ${JSON.stringify(settings)};`, 'flows.json': JSON.stringify(FLOWS) },
  };
});
serveFront(origin, faults);
