// The broken builds. Each changes the provider's settings, one of its models, or some of its answers.
const settings = (change) => ({ settings: change });
const replaced = (model, method, make) => ({
  provider: (provider) => {
    const { prototype } = provider[model];
    prototype[method] = make(prototype[method]);
  },
});
const idle = (model, method) => replaced(model, method, () => async () => {});
const claimed = (change) =>
  replaced(
    'IdToken',
    'payload',
    (payload) =>
      async function () {
        return change(await payload.call(this));
      },
  );
const answered = (on, change) => ({ on, answer: ({ status, body }) => status === 200 && body && change(body) });
const allowed = (test) =>
  replaced(
    'Client',
    'redirectUriAllowed',
    () =>
      function (uri) {
        return test(uri, this.redirectUris[0]);
      },
  );

/** Whatever a model has found once, it finds for ever. */
function cache(model) {
  const { find } = model;
  const seen = new Map();
  model.find = async (value, ...rest) => {
    if (!seen.has(value)) seen.set(value, await find.call(model, value, ...rest));
    return seen.get(value);
  };
}

export const FAULTS = {
  'state-lost': {
    on: /^\/auth/,
    answer: (context) => {
      const { location } = context.response.headers;
      if (location?.includes('state=')) context.set('location', location.replace(/state=[^&]*/, 'state='));
    },
  },
  'nonce-stuck': claimed((claims) => ({ ...claims, nonce: '00000000-0000-4000-8000-000000000000' })),
  'badly-signed': answered(/^\/token$/, (body) => {
    body.id_token &&= body.id_token.replace(/\.([^.]{8})([^.]+)$/, '.$2$1');
  }),
  'phone-leaked': settings(({ claims }) => claims.email.push('phone_number')),
  'code-reusable': idle('AuthorizationCode', 'consume'),
  'token-outlives': { provider: ({ AccessToken, Grant }) => [AccessToken, Grant].filter(Boolean).forEach(cache) },
  'refresh-reusable': idle('RefreshToken', 'consume'),
  'not-rotated': settings((all) => Object.assign(all, { rotateRefreshToken: false })),
  'long-lived': settings(({ ttl }) => Object.assign(ttl, { AccessToken: 86400, ClientCredentials: 86400 })),
  'prefix-allowed': allowed((uri, registered) => uri.startsWith(registered)),
  'host-prefix-allowed': allowed(
    (uri, registered) => uri.startsWith(new URL(registered).origin) && !uri.includes('..'),
  ),
  'any-scope': settings(({ clients }) => delete clients[1].scope),
  'never-revoked': idle('ClientCredentials', 'destroy'),
  'secret-prefix': replaced(
    'Client',
    'compareClientSecret',
    () =>
      function (secret) {
        return secret.startsWith(this.clientSecret);
      },
  ),
  'key-leaked': answered(/^\/jwks$/, (body) => Object.assign(body.keys[0], { p: 'c2VjcmV0' })),
  'short-key': answered(/^\/jwks$/, (body) => Object.assign(body.keys[0], { n: body.keys[0].n.slice(0, 171) })),
  'plain-allowed': answered(/openid-configuration/, (body) => {
    body.code_challenge_methods_supported = ['S256', 'plain'];
  }),
  'other-endpoint': answered(/openid-configuration/, (body) => {
    body.revocation_endpoint = body.revocation_endpoint.replace('//', '//old.');
  }),
};
