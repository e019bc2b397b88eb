import { createHash } from 'node:crypto';
import { expect, test } from '../support/bot';
import { unique } from '../support/forge';

const RELEASES = '/repos/rita/sandbox/releases';
const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');

test('a release is published, and its file comes back whole', async ({ bot, request }) => {
  const tag = unique('nightly');
  const created = await bot.call('POST', RELEASES, { data: { tag_name: tag, name: 'Nightly' } });
  expect(created.status()).toBe(201);
  const release = await created.json();
  expect(release.draft).toBe(false);

  const buffer = Buffer.from('build 4711\ncommit abcdef\n');
  const attachment = { name: 'build.txt', mimeType: 'text/plain', buffer };
  const asset = await (await bot.call('POST', `${RELEASES}/${release.id}/assets`, { multipart: { attachment } })).json();
  expect(asset.size).toBe(buffer.length);

  const download = await request.get(`/rita/sandbox/releases/download/${tag}/build.txt`);
  expect(sha256(await download.body())).toBe(sha256(buffer));
  await bot.call('DELETE', `${RELEASES}/${release.id}`);
});
