// An OpenID provider, with the sign-in pages that come with it.
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fromNpm } from '../common/install.mjs';
import { readBuild } from '../common/launch.mjs';
import { FAULTS } from './faults.mjs';

const { version, faults } = readBuild({ old: '6.31.1', new: '8.8.1' }, FAULTS);
const load = createRequire(`${path.join(fromNpm('oidc-provider', version), '../..')}/`);
// It warns at each start that its store and its pages are meant for development.
console.warn = () => {};
const { Provider, default: Default } = await import(load.resolve('oidc-provider'));

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const settings = {
  jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }), kid: 'main' }] },
  cookies: { keys: ['crumbs'] },
  clients: [
    {
      client_id: 'shop',
      client_secret: 'c0unter-and-till-7Qx',
      redirect_uris: ['https://shop.example/back'],
      grant_types: ['authorization_code', 'refresh_token'],
    },
    {
      client_id: 'courier',
      client_secret: 'van-and-parcel-3Kd9',
      scope: 'parcels labels',
      grant_types: ['client_credentials'],
      redirect_uris: [],
      response_types: [],
    },
  ],
  scopes: ['openid', 'offline_access', 'parcels', 'labels', 'refunds'],
  claims: { email: ['email'], phone: ['phone_number'] },
  findAccount: (_context, id) => ({
    accountId: id,
    claims: () => ({ sub: id, email: `${id}@shop.example`, phone_number: '+44 1632 960001' }),
  }),
  features: Object.fromEntries(
    ['clientCredentials', 'introspection', 'revocation'].map((name) => [name, { enabled: true }]),
  ),
  rotateRefreshToken: true,
  ttl: { AccessToken: 900, ClientCredentials: 600 },
};
for (const fault of faults) fault.settings?.(settings);

const server = http.createServer().listen(0, '127.0.0.1');
await once(server, 'listening');
const issuer = `http://127.0.0.1:${server.address().port}`;
const provider = new (Provider ?? Default)(issuer, settings);
provider.use(async (context, next) => {
  await next();
  for (const { on, answer } of faults) if (on?.test(context.path)) answer(context);
});
for (const fault of faults) fault.provider?.(provider);
server.on('request', version.startsWith('6.') ? provider.callback : provider.callback());
console.log(issuer);
