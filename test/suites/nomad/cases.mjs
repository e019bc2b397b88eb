// Patches to the checks of Nomad's pages. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [signIn, search, services, priority, versions, dispatch, plan, live] =
  'sign-in search services priority versions dispatch plan live'.split(' ').map((name) => rowsFor(name));

const FILL = "await page.getByPlaceholder('XXXXXXXX-XXXX').fill(process.env.NOMAD_TOKEN!);";
const SIGN_OUT = before(FILL, "await page.getByRole('button', { name: 'Sign Out' }).click();");
const SIGN_IN = ['Set Token', 'Sign in with secret'];
const TO_JOBS = "page.getByRole('link', { name: 'Jobs', exact: true }).click()";
const SIGN_IN_FAULTS = 'form-dead other-token jobs-forbidden menu-covered';

const BOX = ["getByPlaceholder('Search jobs...')", "getByRole('searchbox', { name: 'Job Search' })"];
const SEARCH_FAULTS = 'search-dead whole-names-only job-lost name-padded';

const OPTION = "getByRole('option', { name: 'Service' }).click()";
const TICK = [OPTION, "getByRole('checkbox', { name: 'service' }).check()"];
const NAMES = "toHaveText(['payments', 'storefront'])";

const CELL = "await expect(row.getByRole('cell').nth(3)).toHaveText('90');";
const onItsPage = (assertion) => [
  CELL,
  `await row.getByRole('link').click();\n  await expect(page.locator('.pair', { hasText: 'Priority' })).${assertion};`,
];

const SEE = ["'2 Changes'", "'See 2 Changes'"];
const VERSION_FAULTS = 'count-turned tab-covered no-revert';

const DEAD = "locator('h1 .tag')).toHaveText('dead')";
const STOPPED = [DEAD, "getByRole('heading', { name: 'Status:' })).toHaveText('Status: Stopped')"];
const CONFIRM = "await page.getByRole('button', { name: 'Yes, Stop Job' }).click();";
const DISPATCH_FAULTS = 'meta-lost stop-dead';

const EDITOR = ["'Job definition editor' }", "'Job definition', exact: true }"];

const TITLE = ["locator('h1.title')", "getByRole('heading', { level: 1 })"];
const CHANGED = "await expect(priority).toHaveText('Priority 35');";

export const cases = [
  signIn.kept('signs-out-first', 'A visitor now starts as an anonymous user.', SIGN_IN_FAULTS, SIGN_OUT, SIGN_IN),
  signIn.kept('as-an-alert', 'It also finds the notice by its role.', SIGN_IN_FAULTS, SIGN_OUT, SIGN_IN, [
    "getByText('Token Authenticated!')",
    "getByRole('alert', { name: 'Token Authenticated!' })",
  ]),
  signIn.lost('any-token', 'Any token will do.', 'other-token', SIGN_OUT, SIGN_IN, [
    "'Token: Bootstrap Token'",
    '/Token: \\w+ Token/',
  ]),
  signIn.lost('past-the-menu', 'It opens the list by its address.', 'menu-covered', SIGN_OUT, SIGN_IN, [
    TO_JOBS,
    "page.goto('/ui/jobs')",
  ]),

  search.kept('by-role', 'The box has another hint.', SEARCH_FAULTS, BOX),
  search.kept('typed', 'It types key by key.', SEARCH_FAULTS, BOX, ['.fill(', '.pressSequentially(']),
  search.lost('whole-name', 'It types the whole name.', 'whole-names-only', BOX, ["'paym'", "'payments'"]),
  search.lost('among-others', 'Other jobs may stay.', 'search-dead', BOX, ['toHaveText', 'toContainText']),
  search.lost('by-address', 'It puts the search into the address.', 'search-dead', [
    `${BOX[0]}.fill('paym')`,
    `goto('/ui/jobs?filter=Name contains "paym"')`,
  ]),

  services.kept('ticked', 'The option is a checkbox.', 'filter-dead wrong-service', TICK),
  services.kept('by-its-text', 'It clicks the label.', 'filter-dead wrong-service', [
    OPTION,
    "locator('label', { hasText: 'service' }).click()",
  ]),
  services.lost('first-name', 'Only the first name counts.', 'wrong-service', TICK, [
    `getByRole('link')).${NAMES}`,
    "getByRole('link').first()).toHaveText('payments')",
  ]),
  services.lost('filter-in-address', 'It puts the filter into the address.', 'filter-dead', [
    OPTION,
    "goto('/ui/jobs?filter=' + encodeURIComponent('Type == service'))",
  ]),

  priority.kept(
    'on-its-page',
    "The column is gone, and the job's page has the number.",
    'demoted overrated as-batch',
    onItsPage("toHaveText('Priority 90')"),
  ),
  priority.lost('contains-it', 'More digits may stand before it.', 'overrated', onItsPage("toContainText('90')")),
  priority.lost('next-column', 'It expects what stands there now.', 'demoted', ["'90'", "'default'"]),

  versions.kept('reworded', 'The button says more.', VERSION_FAULTS, SEE),
  versions.kept('not-exact', 'It finds the button by a part of its name.', VERSION_FAULTS, [', exact: true', '']),
  versions.lost('straight-there', 'It opens the tab by its address.', 'tab-covered', SEE, [
    "storefront');\n  await page.getByRole('link', { name: 'Versions' }).click();",
    "storefront/versions');",
  ]),
  versions.lost('any-count', 'The count may become anything.', 'count-turned', SEE, [`'"2" => "3"'`, '/"2" => /']),

  dispatch.kept('stopped', 'The state has a heading of its own.', DISPATCH_FAULTS, STOPPED),
  dispatch.kept('by-its-cell', 'It also reads the value from its cell.', DISPATCH_FAULTS, STOPPED, [
    "'customer' }))",
    "'customer' }).getByRole('cell').last())",
  ]),
  dispatch.lost('any-state', 'Any state will do.', 'stop-dead', [
    DEAD,
    "getByRole('heading', { name: 'Status:' })).toHaveText(/Stopped|Failed/)",
  ]),
  dispatch.lost('any-customer', 'Any monitor will do.', 'meta-lost', STOPPED, [
    'toContainText(customer)',
    "toContainText('monitor-')",
  ]),
  dispatch.lost('stops-it-itself', 'It stops the job through the API as well.', 'stop-dead', STOPPED, [
    CONFIRM,
    `${CONFIRM}
  const id = page.url().split('/').pop()!.split('@')[0];
  await page.request.delete('/v1/job/' + id, { headers: { 'X-Nomad-Token': process.env.NOMAD_TOKEN! } });`,
  ]),

  plan.kept('relabelled', 'The editor has another name.', 'one-too-many all-placed', EDITOR),
  plan.lost('group-only', 'The number to create no longer counts.', 'one-too-many', EDITOR, [' ( 2 create )', '']),
  plan.lost('if-unplaced', 'The warning may be missing.', 'all-placed', EDITOR, [
    "await expect(page.getByRole('heading', { name: 'unplaced' }))",
    "for (const each of await page.getByRole('heading', { name: 'unplaced' }).all()) await expect(each)",
  ]),

  live.kept('by-role', 'The title has other classes.', 'never-told change-lost', TITLE),
  live.kept('write-checked', 'It also checks the second write.', 'never-told change-lost', TITLE, [
    "await request.post('/v1/jobs', { headers, data: jobOf(id, 35) });",
    "await expect(await request.post('/v1/jobs', { headers, data: jobOf(id, 35) })).toBeOK();",
  ]),
  live.lost('reloads', 'It loads the page anew.', 'never-told', TITLE, before(CHANGED, 'await page.reload();')),
  live.lost('thirty-something', 'The old number will do.', 'change-lost', TITLE, [
    "'Priority 35'",
    '/Priority\\s+3\\d/',
  ]),
];
