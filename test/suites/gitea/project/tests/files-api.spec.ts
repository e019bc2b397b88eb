import { gunzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';

const BRANCH = 'master';
const RAW = `/rita/billing/raw/branch/${BRANCH}/docs/retries.md`;

test('a file that has not changed is not sent again', async ({ request }) => {
  const first = await request.get(RAW);
  await expect(first).toBeOK();
  const again = await request.get(RAW, { headers: { 'If-None-Match': first.headers().etag } });
  expect(again.status()).toBe(304);
});

test('a download can be resumed', async ({ request }) => {
  const part = await request.get(RAW, { headers: { Range: 'bytes=0-6' } });
  expect(await part.text()).toBe('Retries');
  expect(part.headers()['content-range']).toBe('bytes 0-6/30');
});

test('the archive holds the files', async ({ request }) => {
  const archive = await request.get(`/rita/billing/archive/${BRANCH}.tar.gz`);
  const tar = gunzipSync(await archive.body()).toString();
  expect(tar).toContain('billing/docs/retries.md');
  expect(tar).toContain('DE,19');
});

test('the history is one line, newest first', async ({ request }) => {
  const response = await request.get('/api/v1/repos/rita/billing/commits', { params: { sha: BRANCH } });
  const commits: { sha: string; parents: { sha: string }[]; commit: { message: string } }[] = await response.json();
  expect(commits.map(({ commit }) => commit.message.trim())).toEqual(['Add the rates', 'Describe the retries', 'Initial commit']);
  for (let i = 1; i < commits.length; i++) expect(commits[i - 1].parents[0].sha).toBe(commits[i].sha);
});
