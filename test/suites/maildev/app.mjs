// MailDev, holding a shop's mail. Between the releases its AngularJS pages became a React app, and its API moved.
import { once } from 'node:events';
import net from 'node:net';
import readline from 'node:readline';
import { serveFront } from '../common/front.mjs';
import { fromNpm } from '../common/install.mjs';
import { freePort, launch, readBuild } from '../common/launch.mjs';

const isOld = !process.argv[2]?.startsWith('new');
const replaced = (old, replacement) => ({
  on: /^GET (\/api)?\/email/,
  text: (text) => text.replaceAll(old, replacement),
});
const FAULTS = {
  'wrong-total': replaced('18.50', '12.00'),
  'item-lost': replaced('<li>Strainer 6.50</li>', ''),
  'wrong-sender': replaced('shop@teapot.test', 'root@localhost'),
  'row-lost': replaced(/\r?\nStrainer,6.50/g, ''),
  'link-without-token': replaced('/reset/7f3a', '/reset/undefined'),
  'wrong-greeting': replaced('Hello, Grace', 'Hello, Ada'),
  // The old release searches in the page, and the new one on the server.
  'search-ignored': [
    { on: /^GET \/ /, text: (text) => text.replace(/\| filter: ?search/, '') },
    { on: /^GET \S*search=/, url: (url) => url.replace(/search=[^&]*/, '') },
  ],
  'filter-ignored': { on: /^GET \S*\/email\?to/, url: (url) => url.split('?')[0] },
  'missing-is-200': {
    on: isOld ? /^GET \/email\/no-such/ : /^GET \/api\/email\/no-such/,
    answer: { status: 200, body: {} },
  },
};
const { version, faults } = readBuild({ old: '2.0.5', new: '3.0.0' }, FAULTS);

const smtp = await freePort();
const origin = await launch(isOld ? '/healthz' : '/api/healthz', (port) => ({
  command: [
    process.execPath,
    fromNpm('maildev', version),
    '--ip=127.0.0.1',
    '--web-ip=127.0.0.1',
    `--smtp=${smtp}`,
    `--web=${port}`,
  ],
}));

async function deliver(to, subject, html, attachment) {
  const parts = [`Content-Type: text/html; charset=utf-8\n\n${html}`];
  if (attachment) {
    parts.push(`Content-Type: text/csv\nContent-Disposition: attachment; filename="invoice.csv"\n\n${attachment}`);
  }
  const message = `From: Teapot Shop <shop@teapot.test>
To: ${to}
Subject: ${subject}
MIME-Version: 1.0
Content-Type: multipart/mixed; boundary=part

${parts.map((part) => `--part\n${part}\n`).join('')}--part--
.`;
  const lines = ['HELO shop', 'MAIL FROM:<shop@teapot.test>', `RCPT TO:<${to}>`, 'DATA', message, 'QUIT'];
  const socket = net.connect(smtp, '127.0.0.1');
  readline.createInterface({ input: socket }).on('line', (reply) => {
    if (/^[45]/.test(reply)) throw new Error(`MailDev refused a message: ${reply}`);
    if (lines.length > 0) socket.write(`${lines.shift()}\n`.replaceAll('\n', '\r\n'));
  });
  await once(socket, 'close');
}

await deliver('ada@example.test', 'Welcome to Teapot Shop', '<h1>Welcome, Ada</h1><p>Your code is TEA10.</p>');
await deliver(
  'ada@example.test',
  'Order 1042 confirmed',
  '<h1>Thank you, Ada</h1><ul><li>Sencha 12.00</li><li>Strainer 6.50</li></ul><p id="total">Total: 18.50 EUR</p>',
  'item,price\nSencha,12.00\nStrainer,6.50',
);
await deliver('grace@example.test', 'Reset your password', '<h1>Hello, Grace</h1><a href="/reset/7f3a">Reset</a>');
serveFront(origin, faults);
