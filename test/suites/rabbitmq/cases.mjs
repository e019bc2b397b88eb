// Patches to the checks of RabbitMQ's management pages and API. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';

const [peek, tags, args, redeclare, headroom, removal, backlog, filter, lifecycle, look] =
  `peek-api tags-api arguments-api
  redeclare-api headroom-api removal-api backlog-page filter-page lifecycle-page peek-page`
    .split(/\s+/)
    .map((name) => rowsFor(name));

const MODE = ['requeue: true', "ackmode: 'ack_requeue_true'"];
const PEEK_FAULTS = 'first-total second-total other-key consumed';

const UNSPLIT = [".split(',')", ''];
const TAGS = "tags).toBe('monitoring,management')";
const AS_LIST = [TAGS, "tags).toEqual(['monitoring', 'management'])"];
const TAG_FAULTS = 'more-rights fewer-rights second-admin';

const TTL = "toEqual({ 'x-message-ttl': 86_400_000 })";
const SHORTER = ['406 PRECONDITION_FAILED - ', ''];
const SOCKETS = 'expect(node.sockets_used / node.sockets_total).toBeLessThan(0.8);';

const TYPED = ['toEqual({})', "toEqual({ 'x-queue-type': 'classic' })"];
const LIST = "request.get('/api/queues')).json()";

const UNACKED = ['cell(4)', 'cell(6)'];
const CELL = "const cell = (index: number) => row.getByRole('cell').nth(index);";

const TAB = ["'Queues', exact", "'Queues and Streams', exact"];
const COLUMN = ['td:first-child', 'td:nth-child(2)'];
const FILTER_FAULTS = 'filter-ignored prefix-ignored tab-covered';

const DELETE = ["'Delete', exact: true", "'Delete Queue'"];
const GONE = "await expect(page.getByRole('link', { name })).toHaveCount(0);";

const CHOICE = "select[name=requeue]').selectOption('Yes')";
const NACK = [CHOICE, "select[name=ackmode]').selectOption('Nack message requeue true')"];

export const cases = [
  peek.kept('ackmode', 'A mode has taken the place of a flag.', PEEK_FAULTS, MODE),
  peek.kept('rejected-back', 'Another mode also puts them back.', PEEK_FAULTS, [
    MODE[0],
    "ackmode: 'reject_requeue_true'",
  ]),
  peek.kept('both-fields', 'It sends what either release wants.', PEEK_FAULTS, [MODE[0], MODE.join(', ')]),
  peek.lost('numbers-only', 'The totals no longer count.', 'second-total', MODE, [
    'JSON.parse(each.payload))).toEqual([\n    { order: 1041, total: 18.5 },\n    { order: 1042, total: 7 },\n  ])',
    'JSON.parse(each.payload).order)).toEqual([1041, 1042])',
  ]),
  peek.lost('last-total-free', 'The last total may be any.', 'second-total', MODE, [
    'total: 7',
    'total: expect.any(Number)',
  ]),
  peek.lost('one-look', 'It counts the first answer again.', 'consumed', MODE, [
    'expect(await peek())',
    'expect(messages)',
  ]),

  tags.kept('as-a-list', 'The tags are a list.', TAG_FAULTS, AS_LIST, UNSPLIT),
  tags.kept('joined', 'It joins the list again.', TAG_FAULTS, ['shipping.tags)', "shipping.tags.join(','))"], UNSPLIT),
  tags.kept(
    'either-form',
    'It takes both forms.',
    TAG_FAULTS,
    ['shipping.tags)', 'String(shipping.tags))'],
    ['tags.split', 'String(tags).split'],
  ),
  tags.lost('at-least', 'More tags may come.', 'more-rights', UNSPLIT, [
    TAGS,
    "tags).toEqual(expect.arrayContaining(['monitoring', 'management']))",
  ]),
  tags.lost('first-tag', 'Only the first tag counts.', 'fewer-rights', UNSPLIT, [TAGS, "tags[0]).toBe('monitoring')"]),
  tags.lost('first-two', 'Only two tags count.', 'more-rights', UNSPLIT, [
    'shipping.tags)',
    'shipping.tags.slice(0, 2).join())',
  ]),
  tags.lost('first-admin', 'Only the first administrator counts.', 'second-admin', AS_LIST, [
    "users.filter(({ tags }) => tags.split(',').includes('administrator'))",
    "[users.find(({ tags }) => tags.includes('administrator'))]",
  ]),

  args.kept('with-its-type', 'The broker now states the type.', 'capped short-lived', [
    '86_400_000 }',
    "86_400_000, 'x-queue-type': 'classic' }",
  ]),
  args.lost('among-others', 'Other limits may come.', 'capped', ['toEqual', 'toMatchObject']),
  args.lost('one-key', 'It reads one key.', 'capped', [
    `arguments).${TTL}`,
    "arguments['x-message-ttl']).toBe(86_400_000)",
  ]),

  redeclare.kept('shorter-reason', 'The reason has lost its code.', 'other-reason redeclared-freely', SHORTER),
  redeclare.lost('any-argument', 'Any argument may be at fault.', 'other-reason', SHORTER, [" 'durable'", '']),
  redeclare.lost('any-reason', 'Any reason will do.', 'other-reason', [
    `toContain("406 PRECONDITION_FAILED - inequivalent arg 'durable'")`,
    'toBeTruthy()',
  ]),

  headroom.lost('files-twice', 'It asks about files twice.', 'sockets-spent', [
    'node.sockets_used / node.sockets_total',
    'node.sockets_used / node.fd_total',
  ]),
  headroom.lost('sockets-dropped', 'Sockets no longer count.', 'sockets-spent', [`\n    ${SOCKETS}`, '']),

  removal.kept('names-only', 'It asks for the names alone.', 'delete-ignored', TYPED, [
    LIST,
    "request.get('/api/queues?columns=name')).json()",
  ]),
  removal.lost('first-page', 'It asks for the first two queues.', 'delete-ignored', TYPED, [
    LIST,
    "request.get('/api/queues?page=1&page_size=2')).json().then(({ items }) => items)",
  ]),

  backlog.kept('two-further', 'Two columns have come before.', 'none-ready one-taken', UNACKED, ['cell(3)', 'cell(5)']),
  backlog.kept('shifted', 'The helper adds the two columns.', 'none-ready one-taken', ['nth(index)', 'nth(index + 2)']),
  backlog.kept(
    'by-heading',
    'It looks each column up.',
    'none-ready one-taken',
    [
      CELL,
      `await row.waitFor();
  const headings = await page.locator('table.list thead tr').last().locator('th').allInnerTexts();
  const cell = (name: string) => row.getByRole('cell').nth(headings.findIndex((each) => each.includes(name)));`,
    ],
    ['cell(3)', "cell('Ready')"],
    ['cell(4)', "cell('Unacked')"],
  ),
  backlog.lost('the-total', 'It reads the total, which is 2 as well.', 'none-ready', UNACKED, ['cell(3)', 'cell(7)']),
  backlog.lost(
    'another-row',
    "It reads another queue's zero.",
    'one-taken',
    ['cell(3)', 'cell(5)'],
    ['cell(4)', "page.getByRole('row', { name: 'invoices' }).getByRole('cell').nth(6)"],
  ),

  filter.kept('second-column', 'A tab has a longer name, and the names a new column.', FILTER_FAULTS, TAB, COLUMN),
  filter.kept(
    'by-their-links',
    'It finds the tab by a part, and the names by their links.',
    FILTER_FAULTS,
    ["'Queues', exact: true", "'Queues and'"],
    ['td:first-child', 'a[href^="#/queues/"]'],
  ),
  filter.lost('whole-word', 'It types a whole name.', 'prefix-ignored', TAB, COLUMN, ["'ord'", "'orders'"]),
  filter.lost('own-filter', 'It filters the rows itself.', 'filter-ignored', TAB, COLUMN, [
    "expect(names).toHaveText(['orders',",
    "expect(names.filter({ hasText: 'ord' })).toHaveText(['orders',",
  ]),
  filter.lost('no-tab', 'It opens the list by its address.', 'tab-covered', COLUMN, [
    "'/');\n  await page.getByRole('link', { name: 'Queues', exact: true }).click();",
    "'/#/queues');",
  ]),

  lifecycle.kept('renamed', 'The button says what it deletes.', 'delete-ignored unrouted', DELETE),
  lifecycle.kept('hidden', 'It also asks that the link be hidden.', 'delete-ignored unrouted', DELETE, [
    'toHaveCount(0)',
    'toBeHidden()',
  ]),
  lifecycle.lost('any-notice', 'The message need not arrive.', 'unrouted', DELETE, [
    "'.form-popup-info')).toContainText('Message published.')",
    "'[class^=form-popup]')).toContainText('Message published')",
  ]),
  lifecycle.lost('filtered-away', 'It narrows the list before it looks.', 'delete-ignored', DELETE, [
    GONE,
    `await page.getByLabel('Filter:').fill('invoices');\n  await page.getByLabel('Filter:').press('Enter');\n  ${GONE}`,
  ]),

  look.kept('nack', 'The choice has another name and other options.', 'first-total other-key', NACK),
  look.kept('by-value', 'It chooses by value.', 'first-total other-key', [
    CHOICE,
    "select[name=ackmode]').selectOption('ack_requeue_true')",
  ]),
  look.lost('any-key', 'Any key of an order will do.', 'other-key', NACK, [
    '"Routing Key order.placed"',
    '/Routing Key order/',
  ]),
  look.lost('some-total', 'Any total will do.', 'first-total', NACK, [
    'toEqual({ order: 1041, total: 18.5 })',
    'toMatchObject({ order: 1041 })',
  ]),
];
