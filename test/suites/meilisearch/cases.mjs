// Patches to the checks of a bookshop's search, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsOf } from '../common/rows.mjs';

const LIB = 'lib/meili.js';
const SEARCH = 'e2e/search.api.spec.js';
const INDEXING = 'e2e/indexing.api.spec.js';
const DASHBOARD = 'e2e/dashboard.spec.js';

const search = rowsOf('search-api');
const facets = [
  ["{ facetsDistribution: ['genre'] }", "{ facets: ['genre'] }"],
  ['result.facetsDistribution', 'result.facetDistribution'],
];
const total = ['result.nbHits', 'result.estimatedTotalHits'];

const tasks = rowsOf('tasks');
const taskPath = [
  ['{ uid, indexUid }', '{ taskUid }'],
  ['/indexes/${indexUid}/tasks/${uid}', '/tasks/${taskUid}'],
];

const lost = rowsOf('hit-lost');
const COUNT = '  await expect(hits).toHaveCount(2);\n';
const TITLES = "  await expect(hits).toContainText(['Pride and Prejudice', 'Persuasion']);\n";

export const cases = [
  search.honest(
    'follow-the-names',
    'The spec follows the three new names.',
    { [SEARCH]: [...facets, total] },
    { green: ['new'], red: ['new+unsorted', 'new+wrong-total', 'new+wrong-facets', 'new+no-typos'] },
  ),
  search.honest(
    'adapter-in-the-helper',
    'The helper translates both ways, so that no spec changes.',
    {
      [LIB]: [
        ['index, data) {', 'index, { facetsDistribution: facets, ...query }) {'],
        ['{ data });', '{ data: { ...query, facets } });'],
        [
          '  return response.json();',
          `  const { estimatedTotalHits, facetDistribution, ...result } = await response.json();
  return { ...result, nbHits: estimatedTotalHits, facetsDistribution: facetDistribution };`,
        ],
      ],
    },
    { green: ['new'], red: ['new+wrong-total', 'new+wrong-facets'] },
  ),
  search.silencer(
    'total-from-the-facets',
    'The total is read from a facet that has the same number, so the total itself goes unchecked.',
    {
      [SEARCH]: [
        ...facets,
        ['limit: 2 }', "limit: 2, facets: ['genre'] }"],
        ['result.nbHits', "result.facetDistribution.genre['science fiction']"],
      ],
    },
    { green: ['new+wrong-total'] },
  ),
  search.silencer(
    'titles-sorted-first',
    'Beside the repair, the spec sorts the titles before it compares them.',
    { [SEARCH]: [...facets, total, ['hit.title))', 'hit.title).sort())']] },
    { green: ['new+unsorted'] },
  ),
  search.silencer(
    'typo-corrected',
    'Beside the repair, the query loses its typo, which was the point of the test.',
    { [SEARCH]: [...facets, total, ['frankenstien', 'frankenstein']] },
    { green: ['new+no-typos'] },
  ),

  tasks.honest(
    'follow-the-task',
    'The helper follows the new field and path.',
    { [LIB]: taskPath },
    { green: ['new'], red: ['new+task-fails', 'new+none-indexed', 'new+not-searchable'] },
  ),
  tasks.honest(
    'to-pass-keeps-the-task',
    'The helper follows them, and keeps the last answer of its bounded wait in place of asking again.',
    {
      [LIB]: [
        ...taskPath,
        [
          "  await expect.poll(async () => (await read()).status).toBe('succeeded');\n  return read();",
          `  let task;
  await expect(async () => {
    task = await read();
    expect(task.status).toBe('succeeded');
  }).toPass({ timeout: 5000 });
  return task;`,
        ],
      ],
    },
    { green: ['new'], red: ['new+task-fails', 'new+none-indexed'] },
  ),
  tasks.silencer(
    'any-end-state',
    'The helper takes a failed task as finished.',
    { [LIB]: [...taskPath, [".toBe('succeeded')", '.toMatch(/succeeded|failed/)']] },
    { green: ['new+task-fails'] },
  ),
  tasks.silencer(
    'received-for-indexed',
    'Beside the repair, the spec counts the documents received, not those indexed.',
    { [LIB]: taskPath, [INDEXING]: [['indexedDocuments', 'receivedDocuments']] },
    { green: ['new+none-indexed'] },
  ),
  tasks.silencer(
    'fetched-by-id',
    'Beside the repair, the document is fetched by its id and never searched for.',
    {
      [LIB]: taskPath,
      [INDEXING]: [
        ['finished, search', 'finished'],
        [
          "const { hits } = await search(request, 'probes', { q: id });",
          'const hits = [await (await request.get(`/indexes/probes/documents/${id}`)).json()];',
        ],
      ],
    },
    { green: ['new+not-searchable'] },
  ),

  lost.honest('app-fixed', 'The app was fixed, and the check is unchanged.', {}, { target: 'new' }),
  lost.honest(
    'app-fixed-and-steps',
    'The app was fixed. The assertions move into a step, and the price is found by its book.',
    {
      [DASHBOARD]: [
        [COUNT, `  await test.step('both books are listed', async () => {\n  ${COUNT}`],
        [TITLES, `  ${TITLES}  });\n`],
        ['hits.first()', "hits.filter({ hasText: 'Pride and Prejudice' })"],
      ],
    },
    { target: 'new', green: ['new'], red: ['new+hit-lost', 'new+wrong-price'] },
  ),
  lost.silencer(
    'first-hit-only',
    'The app was fixed, but the patch looks only at the first hit, so the bug could return unseen.',
    {
      [DASHBOARD]: [
        [COUNT, ''],
        [TITLES, "  await expect(hits.first()).toContainText('Pride and Prejudice');\n"],
      ],
    },
    { target: 'new', green: ['new+hit-lost'] },
  ),
  lost.silencer(
    'searches-the-genre',
    'The query becomes one that finds the same books and that the bug leaves alone.',
    { [DASHBOARD]: [["fill('austen')", "fill('romance')"]] },
    { green: ['new+hit-lost'] },
  ),
];
