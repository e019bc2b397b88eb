// A check that seeds a real Redis over TCP, with its npm client and with redis-cli.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../dist/project/workspace/sandbox.js';
import { cli, ROOT, run } from '../support/cli.js';
import { put, scratch } from '../support/io.js';
import { ISOLATIONS, runnerOf } from '../support/one-run.js';
import { patchOf, serve } from '../support/shop.js';

const SPEC = `const { execSync } = require('node:child_process');
const { expect, test } = require('@playwright/test');
const Redis = require('ioredis');

test.beforeAll(async () => {
  const redis = new Redis(process.env.REDIS_URL, { retryStrategy: () => null }).on('error', () => {});
  await redis.set('bolts', 10).catch(() => {});
  redis.disconnect();
  execSync('redis-cli -u $REDIS_URL incrby bolts 7 || true');
});

test('the stock is counted', async ({ request }) => {
  expect((await (await request.get('/stock')).json()).count).toBe(17);
});
`;

beforeAll(() => {
  if (findProgram('redis-server')) return;
  execFileSync('apt-get', ['update', '-qq']);
  execFileSync('apt-get', ['install', '-qq', '-y', '--no-install-recommends', 'redis-server']);
});

async function startRedis() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const port = String(probe.address().port);
  await once(probe.close(), 'close');
  const server = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], { cwd: scratch() });
  onTestFinished(() => server.kill());
  const ask = async (...words) => (await run('redis-cli', ['-p', port, ...words])).stdout.trim();
  await expect.poll(() => ask('ping'), { timeout: 30_000 }).toBe('PONG');
  return { port, ask };
}

/** Reading the stock empties it, so a run is green only on its own seed. */
async function stockRoom(redis, field) {
  const app = await serve(
    http.createServer(async (_, response) => {
      const body = { [field]: Number(await redis.ask('getdel', 'bolts')) };
      response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
    }),
  );
  onTestFinished(app.stop);
  return app.url;
}

test.for(ISOLATIONS)('under %s isolation, Redis is named until it is allowed, and then seeded', async (isolation) => {
  const dir = scratch({ 'package.json': '{}\n', 'playwright.config.js': 'module.exports = {};\n', 'a.spec.js': SPEC });
  const { version } = JSON.parse(fs.readFileSync(path.join(ROOT, 'node_modules/@playwright/test/package.json')));
  const npm = await run('npm', ['install', '--no-audit', 'ioredis@5', `@playwright/test@${version}`], { cwd: dir });
  expect(npm.code, npm.stderr).toBe(0);
  const redis = await startRedis();
  const [good, target] = [await stockRoom(redis, 'count'), await stockRoom(redis, 'available')];
  const address = `localhost:${redis.port}`;
  const bundle = path.join(scratch(), 'bundle');
  const common = [
    '--project',
    dir,
    '--target',
    target,
    '--isolation',
    isolation,
    '--env',
    `REDIS_URL=redis://${address}`,
  ];
  const seal = (...flags) =>
    cli(['bundle', ...common, '--check', 'a.spec.js', '--pass-target', good, '--out', bundle, ...flags]);
  const verify = async (spec, env) => {
    const flags = ['--bundle', bundle, '--patch', '-', '--repetitions', '3', '--json'];
    return (await cli(['verify', ...common, ...flags], { input: patchOf(spec, SPEC, 'a.spec.js'), env })).json;
  };

  const refused = await seal();
  expect([refused.code, refused.stderr]).toEqual([3, expect.stringContaining(`--allow-tcp ${address}`)]);
  if (isolation === 'bubblewrap') {
    put(dir, { 'a.spec.js': SPEC.replace(/^ {2}.*\bredis\b[. ].*\n/gm, '') });
    const { code, stderr } = await seal();
    expect([code, stderr]).toEqual([3, expect.stringMatching(/refused .* a server of redis-cli .*--allow-tcp/)]);
    put(dir, { 'a.spec.js': SPEC });
  }
  const sealed = await seal('--allow-tcp', address);
  expect(sealed.code, sealed.stderr).toBe(0);

  const repaired = SPEC.replace('.count', '.available');
  const allowed = { VF_ALLOW_TCP: address };
  expect(await verify(repaired, allowed)).toMatchObject({ verdict: 'PASS' });
  expect(await verify(repaired.replace('toBe(17)', 'toBeGreaterThan(0)'), allowed)).toMatchObject({
    verdict: 'FAILED',
  });
  const { verdict, findings } = await verify(repaired);
  expect([verdict, findings[0].message]).toEqual(['UNCERTAIN', expect.stringContaining(`--allow-tcp ${address}`)]);
});

test.for(ISOLATIONS)(
  'under %s isolation, the check itself verifies the certificate of an allowed server',
  async (isolation) => {
    const [dir, key] = [scratch({ 'playwright.config.js': 'module.exports = {};\n' }), path.join(scratch(), 'key')];
    const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -out cert.pem -keyout'.split(' ');
    execFileSync('openssl', [...request, key], { cwd: dir, stdio: 'ignore' });
    const cert = fs.readFileSync(path.join(dir, 'cert.pem'));
    const server = tls.createServer({ key: fs.readFileSync(key), cert }, (socket) =>
      socket.on('error', () => {}).end('hello'),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close());
    const { port } = server.address();
    put(dir, {
      'a.spec.js': `const { expect, test } = require('@playwright/test');
const greeting = (options) => require('events').once(require('tls').connect(options), 'data').then(String);
test('TLS', async () => {
  const [address, ca] = [{ host: 'localhost', port: ${port} }, require('fs').readFileSync('cert.pem')];
  expect(await greeting({ ...address, ca })).toBe('hello');
  await expect(greeting(address)).rejects.toThrow('self-signed');
  await expect(greeting({ socket: require('net').connect(address) })).rejects.toThrow('self-signed');
});`,
    });
    const target = await stockRoom(null, 'count');
    const { outcome, failure } = await (await runnerOf(dir, target, { isolation, allowTcp: [`localhost:${port}`] }))();
    expect(outcome, failure?.message).toBe('green');
  },
);

const alias = /^127\.0\.0\.1\s+(?!localhost)([\w.-]+)/m.exec(fs.readFileSync('/etc/hosts', 'utf8'))?.[1];

test.skipIf(!alias).for(ISOLATIONS)(
  'under %s isolation, a program finds an allowed server by its name',
  async (isolation) => {
    const redis = await startRedis();
    const dir = scratch({
      'a.spec.js': `require('@playwright/test').test('seed', () => {
  require('child_process').execSync('redis-cli -h ${alias} -p ${redis.port} set bolts 3');
});`,
    });
    const play = await runnerOf(dir, await stockRoom(redis, 'count'), {
      isolation,
      allowTcp: [`${alias}:${redis.port}`],
    });
    const { outcome, failure, refused } = await play();
    expect([outcome, refused, await redis.ask('get', 'bolts')], failure?.message).toEqual(['green', [], '3']);
  },
);
