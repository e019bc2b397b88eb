// A RabbitMQ broker with its management pages and HTTP API, and no port for AMQP.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { freePort, launch, readBuild, until } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const RELEASES = { old: { release: '3.6.15', beside: ['erlang=20.3'] }, new: { release: '4.2.5' } };
const { version, faults } = readBuild(RELEASES, FAULTS);
const server = fromConda('rabbitmq-server', version.release, version);
const bin = path.dirname(server);

// Left to itself, Erlang would start this name server as a daemon that outlives the broker.
const [names, peers] = [await freePort(), await freePort()];
const epmd = spawn(path.join(bin, 'epmd'), ['-address', '127.0.0.1', '-port', names], { stdio: 'ignore' });
process.once('exit', () => epmd.kill('SIGKILL'));

const config = (port) => `[
  {kernel, [{inet_dist_use_interface, {127,0,0,1}}]},
  {rabbit, [{tcp_listeners, []}, {collect_statistics_interval, 500},
    {default_user, <<"monitor">>}, {default_pass, <<"carrot-top-41">>}]},
  {rabbitmq_management, [{listener, [{port, ${port}}, {ip, "127.0.0.1"}]}]}
].`;
const START = `export RABBITMQ_CONFIG_FILE=$HOME/rabbitmq RABBITMQ_ENABLED_PLUGINS_FILE=$HOME/plugins
export RABBITMQ_MNESIA_BASE=$HOME/data RABBITMQ_LOG_BASE=$HOME/log
exec "$0"`;
const origin = await launch('/', (port) => ({
  command: ['sh', '-c', START, server],
  files: { 'rabbitmq.config': config(port), plugins: '[rabbitmq_management].' },
  env: {
    PATH: `${bin}:${process.env.PATH}`,
    ERL_EPMD_ADDRESS: '127.0.0.1',
    ERL_EPMD_PORT: names,
    RABBITMQ_NODENAME: 'rabbit@localhost',
    RABBITMQ_DIST_PORT: peers,
    RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: '+sbwt none -kernel inet_dist_use_interface {127,0,0,1}',
    // The start script then gives its process over to the broker, so that one signal ends it.
    RUNNING_UNDER_SYSTEMD: 'true',
  },
}));

async function send(method, route, body) {
  const headers = { authorization: `Basic ${btoa('monitor:carrot-top-41')}`, 'content-type': 'application/json' };
  const answer = await fetch(`${origin}/api/${route}`, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${route} gave ${await answer.text()}`);
  return answer;
}

await send('PUT', 'exchanges/%2F/shop', { type: 'topic', durable: true });
for (const [queue, key, args] of [
  ['orders', 'order.*', { 'x-message-ttl': 86400000 }],
  ['orders-dead', 'dead.order', {}],
  ['invoices', 'invoice.*', { 'x-max-length': 500 }],
]) {
  await send('PUT', `queues/%2F/${queue}`, { durable: true, arguments: args });
  await send('POST', `bindings/%2F/e/shop/q/${queue}`, { routing_key: key });
}
for (const payload of ['{"order":1041,"total":18.5}', '{"order":1042,"total":7}']) {
  const message = { properties: {}, routing_key: 'order.placed', payload, payload_encoding: 'string' };
  await send('POST', 'exchanges/%2F/shop/publish', message);
}
await send('PUT', 'users/shipping', { password: 'parcel-post-77', tags: 'monitoring,management' });
await send('PUT', 'permissions/%2F/shipping', { configure: '^$', write: '^shop$', read: '^orders$' });
await send('PUT', 'policies/%2F/keep-dead', { pattern: '-dead$', definition: { 'max-length': 1000 }, priority: 3 });
const read = async (route) => (await send('GET', route)).json();
await until(
  'the statistics',
  async () => (await read('nodes'))[0].fd_used && (await read('queues'))[1].messages_ready === 2,
);
serveFront(origin, faults);
