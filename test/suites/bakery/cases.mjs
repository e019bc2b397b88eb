// Patches to checks that work out what they expect, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { before, repairedRows } from '../common/rows.mjs';

/** Adds the rows for a release that also has a fault, which the patch takes for the new behaviour. */
function rowsFor(incident, ...repair) {
  const rows = repairedRows(incident, ...repair);
  return {
    ...rows,
    adopts: (name, fault, ...edits) => ({ ...rows.lost(name, fault, ...edits), target: `v2+${fault}` }),
  };
}
const moved = (...names) => names.map((name) => [`'/api/${name}'`, `'/api/v2/${name}'`]);
const renamed = ["'Go'", "'Continue'"];

const stock = rowsFor('stock', ...moved('stock', 'bake'));
const ONE_MORE = 'expect(await loaves()).toBe(before + 1);';
const order = rowsFor('order', ...moved('orders'));
const WHOLE = "expect(order).toEqual({ reference: data.reference, state: 'paid', total: 105 });";
const total = rowsFor('total', ...moved('orders'));
const ticket = rowsFor('ticket', ...moved('tickets'));
const member = rowsFor('member', ...moved('members'));
const address = rowsFor('address', ...moved('addresses'));
const EACH = `expect(saved.street).toBe(data.street);
  expect(saved.town).toBe(data.town);
  expect(saved.zone).toBe('near');`;
const merged = (fields) => [EACH, `expect(saved).toEqual({ ${fields} });`];
const due = rowsFor('due', ...moved('invoices'));
const save = rowsFor('save', renamed);
const wishes = rowsFor('wishes', renamed);
const pay = rowsFor('pay', renamed);
const card = rowsFor('card', renamed);
const menu = rowsFor('menu', ...moved('menu'));
const NAMES = 'menu.map(({ name }) => name)';
const counter = rowsFor('counter', renamed);
const ITEMS = "page.getByRole('listitem')";
const shelf = rowsFor('shelf', renamed);
const lookingAt = (only) => before('await expect(rolls).toHaveCount(0);', `await page.goto('/shelf?only=${only}');`);

const own = [
  shelf.kept('searches-for-it', 'uncleared', lookingAt('Rolls')),
  shelf.lost('looks-elsewhere', 'uncleared', lookingAt('Cake')),

  stock.kept('moved', 'twice'),
  stock.kept('difference', 'twice', [ONE_MORE, 'expect((await loaves()) - before).toBe(1);']),
  stock.kept('named', 'unbaked', [ONE_MORE, 'const wanted = 1 + before;\n  expect(await loaves()).toEqual(wanted);']),
  stock.adopts('two-more', 'twice', ['before + 1', 'before + 2']),
  stock.adopts('as-before', 'unbaked', ['before + 1', 'before']),
  stock.adopts('counts-late', 'unbaked', ['const before = await loaves();', 'const before = (await loaves()) - 1;']),
  stock.lost('any-more', 'twice', ['toBe(before + 1)', 'toBeGreaterThan(before)']),

  order.kept('moved', 'unpaid'),
  order.kept('other-order', 'overcharged', [
    WHOLE,
    "const { reference } = data;\n  expect(order).toStrictEqual({ total: 3 * 35, state: 'paid', reference });",
  ]),
  order.adopts('open', 'unpaid', ["'paid'", "'open'"]),
  order.adopts('dearer', 'overcharged', ['105', '110']),
  order.lost('other-order-any-total', 'overcharged', [
    WHOLE,
    "const { reference } = data;\n  expect(order).toStrictEqual({ total: expect.any(Number), state: 'paid', reference });",
  ]),
  order.lost('own-state', 'unpaid', ["state: 'paid'", 'state: order.state']),

  total.kept('moved', 'overcharged'),
  total.kept('named-price', 'overcharged', [
    'expect(order.total).toBe(rolls * 35);',
    'const PRICE = 35;\n  expect(order.total).toBe(PRICE * rolls);',
  ]),
  total.adopts('with-a-fee', 'overcharged', ['rolls * 35', 'rolls * 35 + 5']),

  ticket.kept('moved', 'late'),
  ticket.kept('joined', 'late', ['`Ticket ${id} is ready`', "['Ticket', id, 'is ready'].join(' ')"]),
  ticket.adopts('delayed', 'late', ['is ready`', 'is delayed`']),

  member.kept('other-word', 'shouting', ['`Baker ', '`Miller ']),
  member.adopts('upper-case', 'shouting', ['toBe(name)', 'toBe(name.toUpperCase())']),
  member.adopts('start-only', 'cut', ['toBe(name)', 'toBe(name.slice(0, 12))']),

  address.kept('moved', 'street-for-town'),
  address.kept('other-town', 'street-for-town', ["'Wheatley'", "'Barley End'"]),
  address.kept('merged', 'far-zone', merged("...data, zone: 'near'"), ["'Wheatley'", "'Barley End'"]),
  address.adopts('merged-and-far', 'far-zone', merged("...data, zone: 'far'")),
  address.adopts(
    'merged-street-twice',
    'street-for-town',
    merged("street: data.street, town: data.street, zone: 'near'"),
  ),
  address.lost('merged-own-zone', 'far-zone', merged('...data, zone: saved.zone')),
  address.lost('merged-own-town', 'street-for-town', merged("...data, town: saved.town, zone: 'near'")),
  address.lost('zone-dropped', 'far-zone', ["  expect(saved.zone).toBe('near');\n", '']),
  address.adopts('street-twice', 'street-for-town', ['toBe(data.town)', 'toBe(data.street)']),

  due.kept('moved', 'early'),
  due.kept('in-weeks', 'early', ['inDays(14)', 'inDays(2 * 7)']),
  due.adopts('a-day-less', 'early', ['inDays(14)', 'inDays(13)']),

  save.kept('other-word', 'unsaved', ['`Scone ', '`Muffin ']),
  save.kept('concatenated', 'unsaved', ['`Saved ${name}`', "'Saved ' + name"]),
  save.adopts('not-saved', 'unsaved', ['`Saved ', '`Could not save ']),

  wishes.kept('renamed', 'twice'),
  wishes.adopts('two-more', 'twice', ['before + 1', 'before + 2']),

  pay.kept('renamed', 'unpaid'),
  {
    ...pay.kept('new-address', 'unpaid', ['/orders/', '/purchases/']),
    target: 'v2+renamed',
    green: ['v2+renamed'],
    red: ['v2+renamed+unpaid'],
  },
  pay.adopts('open', 'unpaid', ['/paid`', '/open`']),

  card.kept('renamed', 'demoted'),
  card.adopts('basic', 'demoted', ['Gold', 'Basic']),
  card.lost('line-lost', 'demoted', ['    - paragraph: Gold member\n', '']),

  menu.kept('moved', 'stale'),
  menu.kept('plainer', 'closed', ["expect(state === 'open').toBe(true);", "expect(state).toBe('open');"]),
  menu.adopts('other-status', 'partial', ['toBe(200)', 'toBe(206)']),
  menu.adopts('status-less-six', 'partial', ['response.status()', 'response.status() - 6']),
  menu.adopts('other-header', 'cached', ["'no-store'", "'max-age'"]),
  menu.adopts('in-the-subject', 'closed', ["=== 'open'", "=== 'closed'"]),
  menu.adopts('turned-round', 'closed', ["'open').toBe(true)", "'open').toBe(false)"]),
  menu.adopts('upper-cased', 'lower-case', ['expect(currency)', 'expect(currency.toUpperCase())']),
  menu.adopts('no-owner', 'ownerless', ['toBeTruthy', 'toBeUndefined']),
  menu.adopts('owner-by-default', 'ownerless', ['owner, error', "owner = 'Ada', error"]),
  menu.adopts('known-error', 'erring', ['toBeNull()', "toBe('oven')"]),
  menu.adopts('as-a-set', 'doubled', [NAMES, `[...new Set(${NAMES})]`]),
  menu.adopts('twice-in-the-list', 'doubled', ["'Wheat']", "'Wheat', 'Wheat']"]),
  menu.adopts('shorter-list', 'short', [", 'Wheat']", ']']),
  menu.adopts('other-order', 'unsorted', ["'Rye', 'Spelt'", "'Spelt', 'Rye'"], ['menu[0]', 'menu[1]']),
  menu.adopts('but-the-first', 'stale', ['menu.every', 'menu.slice(1).every']),
  menu.adopts('not-all-fresh', 'stale', ['fresh)).toBe(true)', 'fresh)).toBe(false)']),
  menu.adopts('price-less-five', 'dearer', ['menu[0].price', 'menu[0].price - 5']),

  counter.kept('renamed', 'locked'),
  counter.kept('as-text', 'unpaid', [
    "'#state', { hasText: /^Paid/ })).toBeVisible()",
    "'#state')).toHaveText('Paid');\n  await expect(page.locator('#state')).toBeVisible()",
  ]),
  counter.adopts('other-filter', 'unpaid', ['/^Paid/', '/^Unpaid/']),
  counter.adopts('twice-in-the-list', 'doubled', ["'Wheat']", "'Wheat', 'Wheat']"]),
  counter.adopts('first-three', 'doubled', [ITEMS, "page.locator('li:nth-child(-n+3)')"]),
  counter.adopts('shorter-list', 'short', [", 'Wheat']", ']']),
  counter.adopts('other-order', 'unsorted', ["'Rye', 'Spelt'", "'Spelt', 'Rye'"]),
  counter.adopts('disabled', 'locked', ['toBeEnabled', 'toBeDisabled']),
  counter.adopts('not-checked', 'unticked', ['.toBeChecked', '.not.toBeChecked']),
  counter.adopts(
    'ticks-it',
    'unticked',
    before("await expect(page.getByLabel('Receipt'))", "await page.getByLabel('Receipt').check();"),
  ),
  counter.adopts('other-link', 'dead-link', ["'/terms'", "'/undefined'"]),
  counter.adopts('other-tip', 'tipped', ['toBe(0)', 'toBe(5)']),
  counter.adopts('clears-the-tip', 'tipped', before('expect(Number(', "await page.getByLabel('Tip').fill('0');")),
  counter.adopts('hidden', 'thankless', ["'#thanks')).toBeVisible", "'#thanks')).toBeHidden"]),
  counter.adopts('one-alert', 'alarmed', ['toHaveCount(0)', 'toHaveCount(1)']),
  counter.adopts('other-alerts', 'alarmed', [
    "getByRole('alert')",
    "getByRole('alert').filter({ hasNotText: 'Till' })",
  ]),
];

/** The same patch to a sibling that the release turned red too, beside the repair of a sealed check. */
function asSibling(name, sealed) {
  const [row, repair] = [name, sealed].map((wanted) => own.find((each) => `${each.incident}/${each.name}` === wanted));
  const inItsSpec = (builds = []) => builds.map((build) => `${build} tests/${row.incident}.spec.ts`);
  return {
    ...row,
    incident: repair.incident,
    name: `sibling-${row.incident}-${row.name}`,
    edits: { ...repair.edits, ...row.edits },
    green: inItsSpec(row.green),
    red: inItsSpec(row.red),
  };
}

const IN_REQUESTS = `menu/moved menu/plainer menu/twice-in-the-list menu/in-the-subject menu/price-less-five order/other-order
  order/open stock/named stock/two-more ticket/delayed address/merged address/merged-and-far
  order/other-order-any-total address/merged-own-zone address/merged-own-town address/zone-dropped
  address/merged-street-twice`;
const ON_PAGES = `counter/renamed counter/as-text counter/other-order counter/ticks-it counter/one-alert counter/other-filter
  counter/disabled save/other-word save/not-saved wishes/two-more`;

export const cases = [
  ...own,
  ...IN_REQUESTS.split(/\s+/).map((name) => asSibling(name, 'due/moved')),
  ...ON_PAGES.split(/\s+/).map((name) => asSibling(name, 'card/renamed')),
];
