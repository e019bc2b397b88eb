// A Nomad server with no clients, so that it runs nothing. Its pages keep up to date through long polls.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { freePort, launch, readBuild, until } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const TOKEN = '2b778dd9-f5f1-4f29-b4b4-9a5fa948757a';
const { version, faults } = readBuild({ old: '1.3.14', new: '1.11.3' }, FAULTS);

const [rpc, serf] = [await freePort(), await freePort()];
const config = (http) => `
bind_addr = "127.0.0.1"
disable_update_check = true
ports { http = ${http}, rpc = ${rpc}, serf = ${serf} }
advertise { http = "127.0.0.1", rpc = "127.0.0.1", serf = "127.0.0.1" }
server { enabled = true, bootstrap_expect = 1 }
acl { enabled = true }
consul { auto_advertise = false, server_auto_join = false, client_auto_join = false }
limits { http_max_conns_per_client = 0 }
`;
const origin = await launch('/ui/', (port) => ({
  command: ['sh', '-c', 'exec "$0" agent -config nomad.hcl -data-dir "$PWD/data"', fromConda('nomad', version)],
  files: { 'nomad.hcl': config(port) },
}));

async function put(path, body) {
  const answer = await fetch(`${origin}/v1/${path}`, {
    method: 'PUT',
    headers: { 'X-Nomad-Token': TOKEN },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(`${path} gave ${await answer.text()}`);
  return true;
}

const job = (ID, Type, Priority, groups, more) => ({
  ...{ ID, Type, Priority, Datacenters: ['ghent'], ...more },
  TaskGroups: Object.entries(groups).map(([Name, Count]) => ({
    ...{ Name, Count },
    Tasks: [{ Name, Driver: 'exec', Config: { command: '/bin/true' }, Resources: { CPU: 200, MemoryMB: 128 } }],
  })),
});

await until('Nomad to lead', () => put('acl/bootstrap', { BootstrapSecret: TOKEN }));
for (const Job of [
  job('storefront', 'service', 50, { web: 2, cache: 1 }, { Meta: { owner: 'shop-team' } }),
  job('storefront', 'service', 70, { web: 3, cache: 1 }, { Meta: { owner: 'shop-team' } }),
  job('payments', 'service', 90, { gateway: 2 }),
  job('reindex', 'batch', 20, { indexer: 1 }),
  job('invoice', 'batch', 40, { render: 1 }, { ParameterizedJob: { MetaRequired: ['customer'] } }),
]) {
  await put('jobs', { Job });
}
serveFront(origin, faults);
