import { expect, test } from './vault';

test('a text sealed before a rotation still opens after it', async ({ vault }) => {
  const key = `probe-${Date.now()}`;
  const created = await vault.post(`transit/keys/${key}`);
  expect(created.status()).toBe(204);

  const plaintext = Buffer.from('order 41').toString('base64');
  const { ciphertext } = (await vault.write(`transit/encrypt/${key}`, { plaintext })).data;
  expect(ciphertext).toMatch(/^vault:v1:/);

  const rotated = await vault.post(`transit/keys/${key}/rotate`);
  expect(rotated.status()).toBe(204);
  const settings = await vault.read(`transit/keys/${key}`);
  expect(settings).toMatchObject({ latest_version: 2, type: 'aes256-gcm96', exportable: false });

  const opened = await vault.write(`transit/decrypt/${key}`, { ciphertext });
  expect(Buffer.from(opened.data.plaintext, 'base64').toString()).toBe('order 41');
});
