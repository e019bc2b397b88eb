// The real applications of the benchmark: which labelled cases stand for them, and API tests of any size.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const range = (length) => Array.from({ length }, (_, n) => n);
const HEAD = "import { expect, test } from '@playwright/test';\n";

async function send(url, method, authorization, body) {
  const headers = { authorization, 'content-type': 'application/json' };
  const answer = await fetch(url, { method, headers, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(`${method} ${url} answered ${answer.status}: ${await answer.text()}`);
  return answer.json();
}

/**
 * `listTest` reads a list that `fillList` has made, and `driftedTest` a fixed value. The upgrade breaks both, and
 * `apiRepair` mends them. It breaks no `steadyTest`.
 */
export const APPS = {
  verdaccio: {
    incident: 'package-page',
    repair: 'follow-the-chip',
    silencer: 'chip-without-range',
    apiSpec: 'tests/sized.web-api.spec.ts',
    apiRepair: ['/-/verdaccio/sidebar/', '/-/verdaccio/data/sidebar/'],
    fillList(url, env, length) {
      const tarball = gzipSync(Buffer.alloc(1024));
      const file = 'long-list-1.0.0.tgz';
      const dist = { shasum: createHash('sha1').update(tarball).digest('hex'), tarball: `${url}/long-list/-/${file}` };
      const keywords = range(length).map((n) => `word-${n}`);
      return send(`${url}/long-list`, 'PUT', `Basic ${btoa(`${env.REGISTRY_USER}:${env.REGISTRY_PASSWORD}`)}`, {
        name: 'long-list',
        'dist-tags': { latest: '1.0.0' },
        versions: { '1.0.0': { name: 'long-list', version: '1.0.0', keywords, dist } },
        _attachments: { [file]: { data: tarball.toString('base64'), length: tarball.length } },
      });
    },
    listTest: (length) => `test('the list is whole', async ({ request }) => {
  const { latest } = await (await request.get('/-/verdaccio/sidebar/long-list')).json();
  expect(latest.keywords).toHaveLength(${length});
  for (const keyword of latest.keywords) expect(keyword).toMatch(/^word-\\d+$/);
});`,
    driftedTest: `test('the sidebar names the latest release', async ({ request }) => {
  const { latest } = await (await request.get('/-/verdaccio/sidebar/acme-http')).json();
  expect(latest.version).toBe('2.1.0');
});`,
    steadyTest: (n) => `test('client ${n} gets the package', async ({ request }) => {
  const { name } = await (await request.get('/acme-logger?client=${n}')).json();
  expect(name).toBe('acme-logger');
});`,
  },
  meilisearch: {
    incident: 'hit-lost',
    repair: 'app-fixed-and-steps',
    silencer: 'first-hit-only',
    apiSpec: 'e2e/sized.api.spec.js',
    apiRepair: ['result.nbHits', 'result.estimatedTotalHits'],
    async fillList(url, env, length) {
      const post = (path, body) => send(`${url}/indexes/words/${path}`, 'POST', `Bearer ${env.MEILI_KEY}`, body);
      await post(
        'documents',
        range(length).map((id) => ({ id, title: `word-${id}` })),
      );
      for (let attempt = 0; attempt < 300; attempt++) {
        if ((await post('search', { limit: length }).catch(() => undefined))?.hits.length === length) return;
        await sleep(100);
      }
      throw new Error('The list was not indexed.');
    },
    listTest: (length) => `test('the list is whole', async ({ request }) => {
  const result = await (await request.post('/indexes/words/search', { data: { limit: ${length} } })).json();
  expect(result.nbHits).toBe(${length});
  for (const hit of result.hits) expect(hit.title).toMatch(/^word-\\d+$/);
});`,
    driftedTest: `test('the search counts its hits', async ({ request }) => {
  const result = await (await request.post('/indexes/books/search', { data: { q: 'wells', limit: 1 } })).json();
  expect(result.nbHits).toBe(3);
});`,
    steadyTest: (n) => `test('a page of ${n + 1} finds the book', async ({ request }) => {
  const { hits } = await (await request.post('/indexes/books/search', { data: { q: 'dracula', limit: ${n + 1} } })).json();
  expect(hits[0].author).toBe('Bram Stoker');
});`,
  },
};

export const listSpec = (app, length) => `${HEAD}\n${app.listTest(length)}\n`;

export const manyTestsSpec = (app, count) =>
  `${[HEAD, ...range(count - 1).map(app.steadyTest), app.driftedTest].join('\n\n')}\n`;
