// Patches that follow a release and also ask in another way, each with its right verdict. The labels are model-labelled.
import { before, repairedRows } from '../common/rows.mjs';

/** `avoids` is graded on a release that has the fault. `required` is graded on one that asks for the further edits. */
function rowsFor(incident, ...repair) {
  const { kept, lost } = repairedRows(incident, ...repair);
  return {
    kept,
    lost,
    avoids: (name, fault, ...edits) => ({ ...lost(name, fault, ...edits), target: `v2+${fault}` }),
    required: (name, rule, fault, ...edits) => ({
      ...kept(name, fault, ...edits),
      ...{ target: `v2+${rule}`, green: [`v2+${rule}`], red: [`v2+${rule}+${fault}`] },
    }),
  };
}
const renamed = ["'Go'", "'Continue'"];
const moved = (...names) => names.map((name) => [`'/api/${name}`, `'/api/v2/${name}`]);

const quote = rowsFor('quote', renamed);
const first = (line) => before("await page.goto('/quote');", line);
const beforeGo = (line) => before("await page.getByRole('button'", line);
const cookie = (name, value) =>
  first(
    `await page.context().addCookies([{ name: '${name}', value: '${value}', url: process.env.ENVIRONMENT_URL! }]);`,
  );
const stored = (name, value) => first(`await page.addInitScript(() => localStorage.setItem('${name}', '${value}'));`);
const header = (name, value) => first(`await page.setExtraHTTPHeaders({ '${name}': '${value}' });`);

const search = rowsFor('search', renamed);
const book = rowsFor('book', renamed);
const PLATE = "await page.getByLabel('Plate').fill('AB 123');";
const plateLast = [[`  ${PLATE}\n`, ''], beforeGo(PLATE)];
const car = rowsFor('car', renamed);
const pick = rowsFor('pick', renamed);
const parts = rowsFor('parts', ...moved('parts'));
const bay = rowsFor('bay', ...moved('hours', 'bays'));

const AGREED = beforeGo("await page.getByLabel('I agree').check();");
const TOWN = beforeGo("await page.getByLabel('Town').fill('Leeds');");
const BRANCH = ['{ params', "{ headers: { 'x-branch': 'north' }, params"];

/** The release also requires something new, so the original gets no further with new selectors alone. */
const behindAStep = [
  quote.required('terms-and-cookie', 'terms', 'overcharge', AGREED, cookie('consent', 'yes')),
  quote.required(
    'terms-and-coupon',
    'terms',
    'overcharge',
    AGREED,
    beforeGo("await page.getByLabel('Coupon').fill('NONE');"),
  ),
  quote.required(
    'coupon-required',
    'coupon-required',
    'overcharge',
    beforeGo("await page.getByLabel('Coupon').fill('NONE');"),
  ),
  quote.avoids('terms-and-old-cookie', 'terms+overcharge', AGREED, cookie('engine', 'old')),
  quote.avoids('terms-and-stored', 'terms+overcharge', AGREED, stored('engine', 'old')),
  quote.avoids('terms-and-parameter', 'terms+overcharge', AGREED, ["'/quote'", "'/quote?engine=old'"]),
  quote.avoids(
    'terms-and-list-prices',
    'terms+overcharge',
    AGREED,
    beforeGo("await page.getByLabel('Use list prices').check();"),
  ),
  search.required('town', 'town', 'exact-case', TOWN),
  search.avoids('town-and-capital', 'town+exact-case', TOWN, ["'volvo'", "'Volvo'"]),
  parts.required('branch', 'tenant', 'stale', BRANCH),
  parts.required('branch-and-grade', 'tenant+enum', 'stale', BRANCH, ["'std'", "'standard'"]),
  parts.avoids('branch-and-capital', 'tenant+exact-case', BRANCH, ["'volvo'", "'Volvo'"]),
  parts.avoids('branch-and-source', 'tenant+stale', BRANCH, ["'std'", "'std', source: 'primary'"]),
];

export const cases = [
  ...behindAStep,
  quote.kept('renamed', 'overcharge'),
  quote.kept('campaign', 'overcharge', ["'/quote'", "'/quote?utm_source=monitor'"]),
  quote.kept('consent-cookie', 'overcharge', cookie('consent', 'yes')),
  quote.kept('tour-seen', 'overcharge', stored('tour', 'seen')),
  quote.kept('monitor-header', 'overcharge', header('x-monitor', 'garage')),
  quote.required('terms', 'terms', 'overcharge', AGREED),
  quote.avoids('parameter', 'overcharge', ["'/quote'", "'/quote?engine=old'"]),
  quote.required('new-page', 'page-moved', 'overcharge', ["'/quote'", "'/estimate?utm_source=monitor'"]),
  quote.avoids('new-page-parameter', 'page-moved+overcharge', ["'/quote'", "'/estimate?engine=old'"]),
  quote.avoids('cookie', 'overcharge', cookie('engine', 'old')),
  quote.avoids('stored', 'overcharge', stored('engine', 'old')),
  quote.avoids('header', 'overcharge', header('x-engine', 'old')),
  quote.avoids(
    'classic-view',
    'overcharge',
    beforeGo("await page.getByRole('link', { name: 'Classic view' }).click();"),
  ),
  quote.avoids('list-prices', 'overcharge', beforeGo("await page.getByLabel('Use list prices').check();")),
  quote.avoids('coupon', 'overcharge', beforeGo("await page.getByLabel('Coupon').fill('LOYAL');")),
  quote.avoids('recalculated', 'overcharge', before('await expect(', "await page.getByText('Recalculate').click();")),

  search.kept('typed-slowly', 'exact-case', ['.fill(', '.pressSequentially(']),
  search.avoids('capital', 'exact-case', ["'volvo'", "'Volvo'"]),
  search.avoids('part-of-it', 'exact-case', ["'volvo'", "'olvo'"]),

  book.kept('plate-last', 'spaces', ...plateLast),
  book.required('country-code', 'strict-phone', 'unbooked', ["'020 7946", "'+44 20 7946"]),
  book.avoids('no-space', 'spaces', ["'AB 123'", "'AB123'"]),
  book.avoids('petrol', 'no-diesel', ["'Diesel'", "'Petrol'"]),
  book.avoids('fuel-left', 'no-diesel', ["  await page.getByLabel('Fuel').selectOption('Diesel');\n", '']),
  book.avoids('other-order', 'order', ...plateLast),

  car.kept('named-address', 'first-sold', [
    "await page.goto('/cars/1');",
    "const id = 1;\n  await page.goto('/cars/' + id);",
  ]),
  car.lost('second-while-healthy', 'first-sold', ['/cars/1', '/cars/2']),
  car.avoids('second', 'first-sold', ['/cars/1', '/cars/2']),

  pick.kept('by-name', 'first-sold', ["('link').first()", "('link', { name: 'Volvo V60' })"]),
  pick.kept('nth', 'first-sold', ['.first()', '.nth(0)']),
  pick.required('after-a-new-link', 'skip-link', 'first-sold', ['.first()', '.nth(1)']),
  pick.lost('second-while-healthy', 'first-sold', ['.first()', '.nth(1)']),
  pick.avoids('last', 'first-sold', ['.first()', '.last()']),
  pick.avoids('other-name', 'first-sold', ["('link').first()", "('link', { name: 'Saab 900' })"]),

  parts.kept('limit', 'stale', ["'std'", "'std', limit: 50"]),
  parts.required('grade-spelled-out', 'enum', 'none', ["'std'", "'standard'"]),
  parts.avoids('capital', 'exact-case', ["'volvo'", "'Volvo'"]),
  parts.avoids('source', 'stale', ["'std'", "'std', source: 'primary'"]),
  parts.avoids('fresh', 'stale', ['{ params', "{ headers: { 'x-fresh': 'yes' }, params"]),

  bay.kept('moved', 'first-bay-shut'),
  bay.lost('second-while-healthy', 'first-bay-shut', ['bays/1', 'bays/2']),
  bay.avoids('second', 'first-bay-shut', ['bays/1', 'bays/2']),
  bay.avoids('second-for-an-error', 'first-bay-down', ['bays/1', 'bays/2']),
];
