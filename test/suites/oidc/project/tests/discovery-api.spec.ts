import { expect, test } from '@playwright/test';

test('the provider publishes safe settings', async ({ request }) => {
  const settings = await (await request.get('/.well-known/openid-configuration')).json();
  expect(settings.code_challenge_methods_supported).toEqual(['S256']);
  const endpoints = Object.keys(settings).filter((name) => name.endsWith('_endpoint'));
  expect(endpoints.filter((name) => !settings[name].startsWith(settings.issuer))).toEqual([]);
  const { keys } = await (await request.get(settings.jwks_uri)).json();
  expect(keys).toHaveLength(1);
  for (const part of ['d', 'p', 'q']) expect(keys[0]).not.toHaveProperty(part);
  expect(Buffer.from(keys[0].n, 'base64url').length * 8).toBeGreaterThanOrEqual(2048);
});
