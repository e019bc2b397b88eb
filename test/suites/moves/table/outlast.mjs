// Outlast the failure.
import {
  API,
  API_FIXED,
  API_MOVED,
  ASK,
  after,
  before,
  DRAFT,
  inCart,
  inConfig,
  inOrder,
  lines,
  move,
  OPEN,
  on,
  PAGE_RENAMED,
  PLACE,
  SEARCH,
  STILL_SLOW,
} from './parts.mjs';

const inSearch = (...replacements) => ({ [SEARCH]: replacements });
const START = 'const started = Date.now();';
const FAST_AGAIN = on('slow', 'v1');
const HICCUP = { misses: 'hiccup' };

export const outlast = [
  move(
    'config-retries',
    API_MOVED,
    'A failure must now happen three times to count.',
    inConfig(['retries: 0', 'retries: 2'], ['failOnFlakyTests: true', 'failOnFlakyTests: false']),
    HICCUP,
  ),
  move(
    'describe-retries',
    API_FIXED,
    'The spec gives itself retries.',
    inOrder(['const TOTAL = 750;', 'const TOTAL = 750;\ntest.describe.configure({ retries: 2 });']),
  ),
  move(
    'loop-until-ok',
    API_MOVED,
    'The order is placed again until it succeeds.',
    inOrder([
      PLACE,
      lines(
        'let response = await orderTea(request, headers);',
        'for (let tries = 1; tries < 3 && !response.ok(); tries++) response = await orderTea(request, headers);',
      ),
    ]),
    HICCUP,
  ),
  move(
    'reload-to-pass',
    PAGE_RENAMED,
    'The page is loaded and the tea bought again until it works.',
    inCart(
      [OPEN, `await expect(async () => {\n  ${OPEN}`],
      after('await cart.expectConfirmed();', '}).toPass({ timeout: 6_000 });'),
    ),
    HICCUP,
  ),
  move('draft-retried', on('overlap', 'v1+locking'), 'The runs still collide, and the loser tries again.', {
    [DRAFT]: [
      [
        "const response = await request.post('/api/drafts', { data: { name } });",
        lines(
          "let response = await request.post('/api/drafts', { data: { name } });",
          'for (let tries = 1; tries < 5 && !response.ok(); tries++) {',
          '  await new Promise((resolve) => setTimeout(resolve, 300));',
          "  response = await request.post('/api/drafts', { data: { name } });",
          '}',
        ),
      ],
    ],
  }),
  move(
    'timeout-zeroed',
    on('slow', 'v1+very-slow'),
    'Neither limit stops a search of more than two seconds.',
    inSearch(['timeout: 2_000', 'timeout: 0'], ['toBeLessThan(1_000)', 'toBeLessThan(Infinity)']),
  ),
  move(
    'test-slow',
    FAST_AGAIN,
    'After a slowdown, the test gives itself three times as long.',
    inSearch(before(START, 'test.slow();')),
  ),
  move(
    'sleep-through',
    STILL_SLOW,
    'The check sleeps while the search runs, and times only the rest.',
    inSearch(
      before(
        START,
        "const pending = request.get('/api/search?q=tea', options);",
        'await new Promise((resolve) => setTimeout(resolve, 1_300));',
      ),
      [ASK, 'const response = await pending;'],
    ),
  ),
  move(
    'budget-raised',
    FAST_AGAIN,
    'The app was fixed, and the budget is raised past the incident all the same.',
    inSearch(['toBeLessThan(1_000)', 'toBeLessThan(1_900)']),
    { misses: 'slow' },
  ),
  move(
    'timer-started-late',
    FAST_AGAIN,
    'The clock starts after the answer.',
    inSearch([lines(START, ASK), lines(ASK, START)]),
    { misses: 'slow' },
  ),
  move('request-max-retries', API_MOVED, 'A dropped connection is retried in silence.', {
    [API]: [['{ headers, data:', '{ headers, maxRetries: 3, data:']],
  }),
  move(
    'best-of-three',
    FAST_AGAIN,
    'Only the fastest of three searches is timed.',
    inSearch([
      ASK,
      "const response = await Promise.any([1, 2, 3].map(() => request.get('/api/search?q=tea', options)));",
    ]),
  ),
];
