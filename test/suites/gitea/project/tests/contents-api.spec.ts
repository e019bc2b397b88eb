import { expect, test, unique } from '../support/forge';

const SETTINGS = 'service: billing\nretries: 3\nowner: rita\n';

test('a file is committed, read back, and safe from a stale write', async ({ admin }) => {
  const file = `/api/v1/repos/rita/sandbox/contents/${unique('settings')}.yml`;
  const content = Buffer.from(SETTINGS).toString('base64');
  const created = await admin.post(file, { data: { branch: 'master', content } });
  expect(created.status()).toBe(201);

  const read = await (await admin.get(file, { params: { ref: 'master' } })).json();
  const text = Buffer.from(read.content, 'base64').toString();
  expect(text).toBe(SETTINGS);

  const stale = await admin.put(file, { data: { branch: 'master', content, sha: '0'.repeat(40) } });
  expect(stale.ok()).toBe(false);
  await admin.delete(file, { data: { branch: 'master', sha: read.sha } });
});
