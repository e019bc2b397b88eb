import { randomUUID } from 'node:crypto';
import { expect, test } from '@playwright/test';
import { finished, search } from '../lib/meili.js';

const id = randomUUID().replaceAll('-', '');

test.afterEach(async ({ request }) => {
  await request.delete(`/indexes/probes/documents/${id}`);
});

test('a new document becomes searchable', async ({ request }) => {
  const added = await request.post('/indexes/probes/documents', { data: [{ id, title: `Probe ${id}` }] });
  const task = await finished(request, added);
  expect(task.details.indexedDocuments).toBe(1);

  const { hits } = await search(request, 'probes', { q: id });
  expect(hits).toEqual([{ id, title: `Probe ${id}` }]);
});
