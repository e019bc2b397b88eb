// Serves the production build of web/ on a free loopback port, for scripts/grade-example.mjs.
// `node app.mjs v1+nested+wrong-price` turns on those switches.
import http from 'node:http';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const [, ...switches] = (process.argv[2] ?? 'v1').split('+');
Object.assign(process.env, { SLOTS_SWITCHES: switches.join(','), NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' });

const dir = fileURLToPath(new URL('web/', import.meta.url));
const next = createRequire(dir)('next');
const app = next({ dir, quiet: true });
await app.prepare();

const server = http.createServer(app.getRequestHandler());
server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
