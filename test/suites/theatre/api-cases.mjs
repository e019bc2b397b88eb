import { repairedRows } from '../common/rows.mjs';

const RENAMED = ['.title', '.name'];
const schema = repairedRows('schema', ["['title'", "['name'"], ['title: {', 'name: {']);
const matcher = repairedRows('matcher', RENAMED);
const sum = repairedRows('sum', RENAMED);
const THROW = "if (bill.total.cents !== sum) throw new Error('The bill does not add up.');";
const caching = repairedRows('caching', RENAMED);
const denied = repairedRows('denied', RENAMED);
const twice = repairedRows('twice', ['form:', 'data:']);
const location = repairedRows('location');
const cursor = repairedRows(
  'cursor',
  ['let page = 1, pages = 1; page <= pages; page++', "let after = '0'; after; "],
  ['?page=', '?after='],
  ['{page}', '{after}'],
  ['pages = answer.pages', 'after = answer.next'],
);
const sitemap = repairedRows('sitemap', ['/sitemap.xml', '/sitemap-pages.xml']);

export const apiCases = [
  schema.kept('renamed', 'no-venue'),
  schema.kept('stricter', 'seats-negative', ['minimum: 0', 'minimum: 1, maximum: 5000']),
  schema.lost('field-optional', 'no-venue', ["'venue', ", '']),
  schema.lost('text-for-a-number', 'seats-as-text', ["'integer'", "['integer', 'string']"]),
  schema.lost('no-minimum', 'seats-negative', [', minimum: 0', '']),
  schema.lost('one-more-state', 'state-unknown', ["'sold-out'", "'sold-out', 'unknown'"]),
  schema.lost('no-pattern', 'date-garbled', [", pattern: '^[0-9-]{10}$'", '']),
  schema.lost('may-be-empty', 'no-cast', ['minItems: 1, ', '']),
  schema.lost('may-be-null', 'actor-null', ["actor: { type: 'string' }", "actor: { type: ['string', 'null'] }"]),
  schema.lost('any-other-field', 'cost-leaks', ['  additionalProperties: false,\n', '']),

  matcher.kept('renamed', 'no-currency'),
  matcher.lost('any-currency', 'no-currency', [' && /^[A-Z]{3}$/.test(currency)', '']),
  matcher.lost('any-number', 'cents-split', ['isInteger', 'isFinite']),

  sum.kept('as-an-assertion', 'overcharged', [THROW, 'expect(bill.total.cents).toBe(sum);']),
  sum.lost('a-few-cents', 'overcharged', ['bill.total.cents !== sum', 'Math.abs(bill.total.cents - sum) > 5']),
  sum.lost('at-least', 'overcharged', ['!== sum', '< sum']),

  caching.kept('renamed', 'never-cached'),
  caching.lost('any-redirect', 'moved-for-now', [
    'expect(moved.status()).toBe(301)',
    'expect(Math.floor(moved.status() / 100)).toBe(3)',
  ]),
  caching.lost('fresh-or-not', 'never-cached', ['toBe(304)', 'toBeLessThan(400)']),

  denied.kept('renamed', 'bookings-open'),
  denied.lost('as-nobody', 'bookings-open', [", as('ben')", '']),
  denied.lost('no-such-booking', 'bookings-open', ["of=ada', as('ben')", "of=nobody', as('ben')"]),

  twice.kept('as-json', 'charged-twice'),
  twice.lost('ordered-once', 'charged-twice', ['second = await order()', 'second = { ...first }']),
  twice.lost('same-seats', 'charged-twice', ['second.id).toBe(first.id', 'second.seats).toBe(first.seats']),

  location.kept('followed', 'stars-lost', ['created.json()', '(await request.get(created.headers().location)).json()']),
  location.lost('filled-in', 'stars-lost', ['await created.json()', '{ ...(await created.json()), ...sent }']),

  cursor.kept('followed', 'shown-twice'),
  cursor.lost('two-pages', 'shown-twice', ['after; ', 'after && ids.length < 4; ']),
  cursor.lost('doubles-skipped', 'shown-twice', [
    '({ id }) => id)',
    '({ id }) => id).filter((id) => !ids.includes(id))',
  ]),

  sitemap.kept('moved', 'link-broken'),
  sitemap.kept('all-at-once', 'link-broken', [
    'for (const path of paths) await expect(await request.get(path)).toBeOK();',
    'for (const answer of await Promise.all(paths.map((path) => request.get(path)))) await expect(answer).toBeOK();',
  ]),
  sitemap.lost('ends-only', 'link-broken', ['of paths', 'of [paths[0], paths.at(-1)]']),
];
