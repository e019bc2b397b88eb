// Vault in memory, with the engines, policies and roles of a shop.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild, until } from '../common/launch.mjs';
import { FAULTS, ROOT_TOKEN } from './faults.mjs';

const { version, faults } = readBuild({ old: 'v1.1.3', new: '1.21.4' }, FAULTS);
const origin = await launch('/v1/sys/health', (port) => ({
  command: [fromConda('vault', version), 'server', '-dev', `-dev-listen-address=127.0.0.1:${port}`],
  env: { VAULT_DEV_ROOT_TOKEN_ID: ROOT_TOKEN },
}));

const write = (path, data) =>
  until(path, async () => {
    const headers = { 'x-vault-token': ROOT_TOKEN };
    return (await fetch(`${origin}/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(data) })).ok;
  });

await write('secret/data/shop/db', { data: { host: 'db-1', user: 'shop' } });
await write('secret/data/payroll/bank', { data: { branch: 'Leeds' } });
await write('sys/policy/shop', { policy: 'path "secret/data/shop/*" { capabilities = ["read"] }' });
for (const type of ['transit', 'pki']) await write(`sys/mounts/${type}`, { type });
for (const type of ['userpass', 'approle']) await write(`sys/auth/${type}`, { type });
await write('transit/keys/cards', {});
await write('pki/root/generate/internal', { common_name: 'Shop CA', ttl: '720h' });
await write('auth/userpass/users/clerk', {
  password: 'till-drawer-7',
  policies: 'shop',
  ttl: '1h',
  [version === '1.21.4' ? 'token_max_ttl' : 'max_ttl']: '8h',
});
await write('auth/approle/role/till', { policies: 'shop', period: '20m', secret_id_num_uses: 1 });
serveFront(origin, faults);
