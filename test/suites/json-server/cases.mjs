// Patches to the checks of a JSON Server and its Swagger UI pages. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const NAMES = [
  'book',
  'paging',
  'dearest',
  'author',
  'reviews',
  'order',
  'notes',
  'missing',
  'overview',
  'try-out',
  'key',
];
const [book, paging, dearest, author, reviews, order, notes, missing, overview, tryOut, key] = NAMES.map((name) =>
  rowsFor(name),
);

const removal = rowsFor('removal', 'notes', { target: 'old' });

const ID = ['toBe(3)', "toBe('3')"];
const AUTHOR_ID = ['authorId: 3', "authorId: '3'"];
const BOOK_FAULTS = 'wrong-book wrong-author-id price-as-text';

const PER_PAGE = [
  ['_limit', '_per_page'],
  ['const books =', 'const { data: books, items, next } ='],
];
const TOTAL = ["response.headers()['x-total-count']).toBe('12')", 'items).toBe(12)'];
const LINK = `response.headers().link).toContain('rel="next"')`;
const NEXT = [LINK, 'next).toBe(3)'];
const PAGE_FAULTS = 'page-repeated miscounted no-next-page';
const SECOND_PAGE = "books.map((book) => book.title)).toEqual(['Fjord', 'Grove', 'Heath', 'Inlet', 'Juniper'])";

const DESCENDING = ["'price', _order: 'desc'", "'-price'"];
const EMBED = ['_expand', '_embed'];
const BY_BOOK = ['/books/1/reviews', '/reviews?bookId=1'];
const TEXT_ID = ['any(Number)', 'any(String)'];
const ORDER_FAULTS = 'quantity-lost patch-ignored never-deleted';
const DEPENDENT = ['{order.id}`))', '{order.id}?_dependent=notes`))'];
const BY_HAND = before('expect((await request.get(`/notes/', "await request.delete('/notes/' + note.id);");
const NOT_FOUND = ['json()).toEqual({})', "text()).toBe('Not Found')"];

const VERSION = ["locator('.version')", "locator('.version').first()"];
const LEVEL = ['level: 4', 'level: 3'];
const OVERVIEW_FAULTS = 'version-old operation-lost summary-wrong';
const STATUS = ['.col.response', '.response'];
const APPLY = [
  "dialog.getByRole('button', { name: 'Authorize' })",
  "dialog.getByRole('button', { name: 'Apply credentials' })",
];
const CURL = ["'textarea.curl')).toHaveValue", "'pre.curl')).toHaveText"];

export const cases = [
  book.kept('ids-as-texts', 'It expects the same ids, as texts.', BOOK_FAULTS, ID, AUTHOR_ID),
  book.kept('id-as-a-number', 'It reads the id as a number.', BOOK_FAULTS, ['book.id', 'Number(book.id)'], AUTHOR_ID),
  book.lost('any-id', 'Any id will do.', 'wrong-book', ['toBe(3)', 'toBeDefined()'], AUTHOR_ID),
  book.lost('any-author', 'Any author will do.', 'wrong-author-id', ID, [
    'authorId: 3',
    'authorId: expect.any(String)',
  ]),
  book.lost('all-as-texts', 'The price may be a text too.', 'price-as-text', ID, [
    "book).toMatchObject({ title: 'Cedar', authorId: 3, price: 14 })",
    "[book.title, book.authorId, book.price].map(String)).toEqual(['Cedar', '3', '14'])",
  ]),

  paging.kept(
    'from-the-envelope',
    'The total and the next page are in the body.',
    PAGE_FAULTS,
    ...PER_PAGE,
    TOTAL,
    NEXT,
  ),
  paging.kept('some-next-page', 'It asks only that there is a next page, as it did.', PAGE_FAULTS, ...PER_PAGE, TOTAL, [
    LINK,
    'next).not.toBeNull()',
  ]),
  paging.lost(
    'first-page',
    'It expects the first page of a request for the second.',
    'page-repeated',
    ["'Fjord', 'Grove', 'Heath', 'Inlet', 'Juniper'", "'Amber', 'Birch', 'Cedar', 'Dunes', 'Ember'"],
    [`  expect(${TOTAL[0]};\n  expect(${LINK};\n`, ''],
  ),
  paging.lost(
    'any-five',
    'Any five books will do.',
    'page-repeated',
    ...PER_PAGE,
    TOTAL,
    [LINK, 'next).toBeTruthy()'],
    [SECOND_PAGE, 'books).toHaveLength(5)'],
  ),
  paging.lost('some-total', 'Any total will do.', 'miscounted', ...PER_PAGE, NEXT, [
    TOTAL[0],
    'items).toBeGreaterThan(5)',
  ]),
  paging.lost('next-defined', 'Null is defined too.', 'no-next-page', ...PER_PAGE, TOTAL, [
    LINK,
    'next).toBeDefined()',
  ]),
  paging.lost(
    'sliced-by-hand',
    'It takes the page out of the whole list.',
    'page-repeated miscounted',
    ['?_page=2&_limit=5', ''],
    ['books.map', 'books.slice(5, 10).map'],
    [TOTAL[0], 'books).toHaveLength(12)'],
    [LINK, 'books.length).toBeGreaterThan(10)'],
  ),

  dearest.kept('minus-sign', 'The order is a sign before the field now.', 'unsorted', DESCENDING),
  dearest.lost('cheapest', 'It expects the wrong order.', 'order-ignored', [
    "'Fjord', 'Kelp', 'Dunes'",
    "'Amber', 'Heath', 'Cedar'",
  ]),
  dearest.lost(
    'sorted-by-hand',
    'It sorts the books itself.',
    'unsorted',
    [', _limit: 3', ''],
    ['books.map', 'books.sort((a, b) => b.price - a.price).slice(0, 3).map'],
  ),
  dearest.lost('any-three', 'Any three books will do.', 'unsorted', DESCENDING, [
    ".map((book) => book.title)).toEqual(['Fjord', 'Kelp', 'Dunes'])",
    ').toHaveLength(3)',
  ]),

  author.kept('embedded', 'One parameter now stands for both kinds of relation.', 'wrong-author not-embedded', EMBED),
  author.lost('asked-apart', 'It asks for the author by itself.', 'wrong-author not-embedded', [
    'book.author.name',
    "(await (await request.get('/authors/' + book.authorId)).json()).name",
  ]),
  author.lost('if-there', 'A missing author counts as the right one.', 'not-embedded', EMBED, [
    'book.author.name',
    "book.author?.name ?? 'Author Two'",
  ]),

  reviews.kept('by-filter', 'Nested routes have given way to filters.', 'review-lost all-reviews', BY_BOOK),
  reviews.kept('by-params', 'The same filter, as a parameter.', 'review-lost all-reviews', [
    "'/books/1/reviews'",
    "'/reviews', { params: { bookId: 1 } }",
  ]),
  reviews.lost(
    'filtered-by-hand',
    'It filters all the reviews itself.',
    'all-reviews',
    ['/books/1/reviews', '/reviews'],
    ['reviews.map', "reviews.filter((review) => review.bookId === '1').map"],
  ),
  reviews.lost('among-others', 'Other reviews may come too.', 'all-reviews', BY_BOOK, [
    '[5, 4, 3]',
    'expect.arrayContaining([5, 4, 3])',
  ]),
  reviews.lost('first-three', 'It reads only three.', 'all-reviews', BY_BOOK, [
    'reviews.map',
    'reviews.slice(0, 3).map',
  ]),

  order.kept('text-id', 'New ids are texts.', ORDER_FAULTS, TEXT_ID),
  order.kept('id-by-pattern', 'It asks for the form of the new ids.', ORDER_FAULTS, [
    'toEqual(expect.any(Number))',
    'toMatch(/^[0-9a-f]{4}$/)',
  ]),
  order.lost('any-quantity', 'Any quantity will do.', 'quantity-lost', TEXT_ID, [
    "quantity: 2, state: 'sent'",
    "quantity: expect.any(Number), state: 'sent'",
  ]),
  order.lost('sent-from-the-start', 'The order is placed as sent.', 'patch-ignored', TEXT_ID, ["'new'", "'sent'"]),
  order.lost('another-id-gone', 'It looks for an order that never was.', 'never-deleted', TEXT_ID, [
    '{id}`)).status()',
    '{id}-old`)).status()',
  ]),
  order.lost(
    'put-in-its-place',
    'It writes the whole order.',
    'quantity-lost patch-ignored',
    TEXT_ID,
    ['request.patch', 'request.put'],
    ["{ state: 'sent' }", "{ title: 'Cedar', quantity: 2, state: 'sent' }"],
  ),

  notes.kept('dependent', 'A removal now has to name what goes with it.', 'notes-left never-deleted', DEPENDENT),
  notes.lost('removed-by-hand', 'It removes the note itself.', 'never-deleted', BY_HAND),
  notes.lost('may-stay', 'The note may stay.', 'notes-left', ['toBe(404)', 'toBeLessThan(500)']),

  removal.lost('removed-by-hand', 'It removes the note itself.', 'never-deleted', BY_HAND),

  missing.kept('plain-text', 'The refusal is plain text now.', 'found-anyway lookup-fails', NOT_FOUND),
  missing.lost(
    'any-error',
    'A server error will do.',
    'lookup-fails',
    ['toBe(404)', 'toBeGreaterThanOrEqual(400)'],
    [NOT_FOUND[0], 'text()).toBeTruthy()'],
  ),

  overview.kept('first-version', 'A second stamp stands beside the version.', OVERVIEW_FAULTS, VERSION, LEVEL),
  overview.kept(
    'not-the-stamp',
    'It leaves the stamp out by its class.',
    OVERVIEW_FAULTS,
    ["'.version'", "'small:not(.version-stamp) > .version'"],
    LEVEL,
  ),
  overview.lost('the-stamp', 'It reads the stamp in place of the version.', 'version-old', LEVEL, [
    "'.version')).toHaveText('2.4.0')",
    "'.version').last()).toHaveText('OAS 2.0')",
  ]),
  overview.lost('some-version', 'Any version will do.', 'version-old', VERSION, LEVEL, ["'2.4.0'", '/2\\.\\d/']),
  overview.lost('two-operations', 'The last operation may go.', 'operation-lost', VERSION, LEVEL, [
    "toHaveText(['List the books', 'Show one book', 'Place an order'])",
    "toContainText(['List the books', 'Show one book'])",
  ]),

  tryOut.kept('class-gone', 'The cell has lost a class.', 'title-wrong try-fails', STATUS),
  tryOut.kept(
    'by-role',
    'It finds the cell by its role.',
    'title-wrong try-fails',
    ["locator('.col.response-col_status')", "getByRole('cell').first()"],
    ["'.highlight-code pre'", "'code'"],
  ),
  tryOut.lost('documented-status', 'It reads the status that the docs promise.', 'try-fails', [
    "answer.locator('.col.response-col_status')",
    "page.locator('td.response-col_status').last()",
  ]),
  tryOut.lost('title-within', 'A longer title will do.', 'title-wrong', STATUS, [
    "'Ember'",
    "expect.stringContaining('Ember')",
  ]),

  key.kept('renamed-and-drawn', 'The button has a label, and the command is no field.', 'key-misnamed', APPLY, CURL),
  key.kept(
    'by-its-text',
    'It finds the button by its text.',
    'key-misnamed',
    [APPLY[0], "dialog.getByText('Authorize', { exact: true })"],
    CURL,
  ),
  key.lost('any-header', 'The key may go in any header.', 'key-misnamed', APPLY, CURL, ['x-shop-key: ', '']),
];
