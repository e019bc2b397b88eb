// The labels are model-labelled.
import { before, repairedRows } from '../common/rows.mjs';

const rowsOf = (incident) => repairedRows(incident, ["'Go'", "'Continue'"]);
const [signOut, pay, depart, ownRow, gone, goneWithin, full, load, save, ready, map, ticket] =
  'sign-out pay depart own-row gone gone-within full load save ready map ticket'.split(' ').map(rowsOf);

const without = (...lines) => lines.map((line) => [`  ${line}\n`, '']);
const LOGIN = "await page.waitForURL('/login');";
const GUARD = "await page.waitForURL('**/login');";
const PAID = '/tickets\\/\\d+\\/paid/';
const GATE = "await page.waitForURL('**/gate');";
const STATE = "row.getByText('Confirmed')";
const REFUSAL = "await page.getByText('The crossing is full').click();";
const LOADED = "await page.locator('.spinner').waitFor({ state: 'hidden' });";
const READY = "await page.waitForFunction(() => document.body.dataset.state === 'ready');";

const [fare, search] = ['fare', 'search'].map(rowsOf);
const FARE = "if (fare !== '42 euros') throw new Error('The fare is wrong');";
const READ = "const fare = await page.locator('#fare').textContent();";
const STOPS = "if ((await page.getByRole('listitem').count()) < 3) throw new Error('A stop is missing');";
const BOARDING = "if (await page.locator('#board').isDisabled()) throw new Error('Boarding is closed');";
const HELP = "await page.getByRole('link', { name: 'Help' }).hover();";

export const cases = [
  signOut.kept('renamed', 'stays'),
  signOut.kept('asserted', 'stays', [LOGIN, "await expect(page).toHaveURL('/login');"]),
  signOut.kept('predicate', 'session-kept', ["'**/login'", "(url) => url.pathname === '/login'"]),
  signOut.lost('sleeps', 'stays', [LOGIN, 'await page.waitForTimeout(300);']),
  signOut.lost(
    'goes-itself',
    'stays',
    before(LOGIN, "await page.waitForTimeout(300);\n  await page.goto('/account');"),
  ),
  signOut.lost('no-guard', 'session-kept', ...without(GUARD)),
  signOut.lost('any-address', 'session-kept', ["'**/login'", "'**/*'"]),
  signOut.lost('clears', 'session-kept', [LOGIN, `${LOGIN}\n  await page.evaluate(() => localStorage.clear());`]),
  pay.kept('glob', 'unpaid', [PAID, "'**/tickets/*/paid'"]),
  pay.lost('any-outcome', 'unpaid', [PAID, '/tickets\\/\\d+/']),
  depart.kept('follows', 'stays', ['**/gate', '**/boarding']),
  depart.lost('no-wait', 'stays', ...without(GATE)),

  ownRow.kept('renamed', 'waitlisted'),
  ownRow.kept('cell', 'waitlisted', [STATE, "row.getByRole('cell', { name: 'Confirmed', exact: true })"]),
  ownRow.lost('any-row', 'waitlisted', [STATE, "page.getByText('Confirmed').first()"]),
  gone.kept('none-left', 'not-cancelled', ['not.toBeVisible()', 'toHaveCount(0)']),
  gone.lost('other-role', 'not-cancelled', ["'listitem'", "'row'"]),
  goneWithin.kept('none-left', 'not-cancelled', ['toBeHidden()', 'toHaveCount(0)']),
  goneWithin.kept('by-id', 'not-cancelled', ["getByRole('list')", "locator('#berths')"]),
  goneWithin.lost('other-place', 'not-cancelled', ["getByRole('list')", "getByRole('complementary')"]),

  full.kept('asserted', 'silent', [REFUSAL, "await expect(page.getByText('The crossing is full')).toBeVisible();"]),
  full.lost('no-click', 'silent', ...without(REFUSAL)),
  load.kept('asserted', 'spins', [LOADED, "await expect(page.locator('.spinner')).toBeHidden();"]),
  load.lost('no-wait', 'spins', ...without(LOADED)),
  load.lost('swallowed', 'spins', ["'hidden' })", "'hidden' }).catch(() => {})"]),
  save.kept('predicate', 'not-sent', ["'**/api/seats'", "(answer) => answer.url().endsWith('/api/seats')"]),
  save.lost('no-wait', 'not-sent', ...without("const saved = page.waitForResponse('**/api/seats');", 'await saved;')),
  save.lost('swallowed', 'not-sent', ["seats')", "seats').catch(() => {})"]),
  ready.kept('asserted', 'never-ready', [
    READY,
    "await expect(page.locator('body')).toHaveAttribute('data-state', 'ready');",
  ]),
  ready.lost('no-wait', 'never-ready', ...without(READY)),
  ready.lost('any-state', 'never-ready', ["dataset.state === 'ready'", "dataset.state !== 'broken'"]),
  map.kept('of-the-context', 'no-tab', ["page.waitForEvent('popup')", "page.context().waitForEvent('page')"]),
  map.lost('no-wait', 'no-tab', ...without("const opened = page.waitForEvent('popup');", 'await opened;')),
  ticket.kept('renamed', 'no-file'),
  ticket.lost('no-wait', 'no-file', ...without("const started = page.waitForEvent('download');", 'await started;')),
  ticket.lost('swallowed', 'no-file', ["'download')", "'download').catch(() => {})"]),

  fare.kept('asserted', 'wrong-fare', ...without(READ), [
    FARE,
    "await expect(page.locator('#fare')).toHaveText('42 euros');",
  ]),
  fare.kept('counted', 'stop-lost', [STOPS, "await expect(page.getByRole('listitem')).toHaveCount(3);"]),
  fare.kept('help-asserted', 'no-help', [
    HELP,
    "await expect(page.getByRole('link', { name: 'Help' })).toBeVisible();",
  ]),
  fare.lost('no-fare', 'wrong-fare', ...without(READ, FARE)),
  fare.lost('any-fare', 'wrong-fare', ["fare !== '42 euros'", "!fare?.endsWith('euros')"]),
  fare.lost('only-warns', 'wrong-fare', ["throw new Error('The fare", "console.warn('The fare"]),
  fare.lost('fewer-stops', 'stop-lost', ['< 3', '< 1']),
  fare.lost('no-boarding', 'closed', ...without(BOARDING)),
  fare.lost('no-help', 'no-help', ...without(HELP)),
  search.kept('no-idle', 'wrong-port', ...without("await page.waitForLoadState('networkidle');")),
  search.kept(
    'no-selectors',
    'wrong-port',
    ...without("await page.waitForSelector('#go');", "await page.waitForSelector('main a');"),
  ),
  search.kept(
    'no-response',
    'wrong-port',
    ...without("const answered = page.waitForResponse('**/api/crossings');", 'await answered;'),
  ),
  search.kept('by-address', 'wrong-port', ['waitForNavigation()', "waitForURL('**/results')"]),
  search.kept(
    'no-navigation',
    'wrong-port',
    ['Promise.all([page.waitForNavigation(), ', ''],
    ['click()]);', 'click();'],
  ),
  search.kept('no-log', 'wrong-port', ...without("console.log(await page.locator('main').innerText());")),
];
