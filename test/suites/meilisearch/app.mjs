// Meilisearch, with a small catalogue of books. Between the releases most of its API was renamed.
import { serveFront } from '../common/front.mjs';
import { fromConda } from '../common/install.mjs';
import { launch, readBuild, until } from '../common/launch.mjs';

const SEARCH = /^POST \/indexes\/books\/search/;
const TASK = /^GET \S*\/tasks\//;
const FAULTS = {
  unsorted: { on: /^POST \S*\/search .*"sort"/, json: ({ hits }) => void hits.reverse() },
  'wrong-total': { on: SEARCH, text: (text) => text.replace(/"(nbHits|estimatedTotalHits)":3/, '"$1":2') },
  'wrong-facets': { on: SEARCH, text: (text) => text.replace('"horror":2', '"horror":1') },
  'no-typos': { on: /^POST \S*\/search .*frankenstien/, json: (result) => ({ ...result, hits: [] }) },
  'task-fails': { on: TASK, text: (text) => text.replace('"succeeded"', '"failed"') },
  'none-indexed': { on: TASK, text: (text) => text.replace('"indexedDocuments":1', '"indexedDocuments":0') },
  'not-searchable': { on: /^POST \/indexes\/probes\/search/, json: (result) => ({ ...result, hits: [] }) },
  'hit-lost': { on: /^POST \S*\/search .*austen/, json: ({ hits }) => void hits.pop() },
  'wrong-price': { on: SEARCH, text: (text) => text.replace(/"price":("?)650/g, (_, quote) => `"price":${quote}0`) },
};
const { version, faults } = readBuild({ old: '0.27.1', new: '1.5.1' }, FAULTS);

const KEY = 'suite-master-key-of-the-bookshop';
const BOOKS = [
  ['The Time Machine', 'H. G. Wells', 'science fiction', 899],
  ['The War of the Worlds', 'H. G. Wells', 'science fiction', 1099],
  ['The Invisible Man', 'H. G. Wells', 'science fiction', 749],
  ['Pride and Prejudice', 'Jane Austen', 'romance', 650],
  ['Persuasion', 'Jane Austen', 'romance', 700],
  ['Frankenstein', 'Mary Shelley', 'horror', 950],
  ['Dracula', 'Bram Stoker', 'horror', 1200],
].map(([title, author, genre, price], index) => ({ id: index + 1, title, author, genre, price }));

const origin = await launch('/health', (port) => ({
  command: [
    fromConda('meilisearch', version),
    '--no-analytics',
    `--http-addr=127.0.0.1:${port}`,
    `--master-key=${KEY}`,
  ],
}));
const send = (method, path, body) =>
  fetch(`${origin}/indexes/books${path}`, {
    method,
    headers: { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
const settings = { filterableAttributes: ['genre'], sortableAttributes: ['price'] };
await send(version.startsWith('0.') ? 'POST' : 'PATCH', '/settings', settings);
await send('POST', '/documents', BOOKS);
await until('the books to be indexed', async () => (await (await send('POST', '/search', {})).json()).hits.length > 0);
serveFront(origin, faults);
