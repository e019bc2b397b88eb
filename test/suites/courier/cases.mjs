// Patches to the checks of a site that changed how its pages get their data. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [parcels, empty, outage, watch, chat, rota, help] = 'parcels empty outage watch chat rota help'
  .split(' ')
  .map((name) => rowsFor(name));

const ENDPOINT = ["'**/api/parcels'", "'**/graphql'"];
const operation = (name) => `(response) => response.request().postData()?.includes('${name}') ?? false`;
const DATA = ['{ parcels } = await (await loaded).json()', '{ parcels } = (await (await loaded).json()).data'];
const NONE = ['{ json: { parcels: [] } }', '{ json: { data: { parcels: [] } } }'];
const NO_PARCELS = "await expect(page.getByText('No parcels today')).toBeVisible();";
const RELOAD = 'await page.reload();';
const BUBBLE = ["'.line'", "'.bubble'"];
const SHIFT = ["'day'", "'shift'"];
const READ_ONCE = "expect(await page.locator('#answer').textContent()).toBe(";

export const cases = [
  parcels.kept('by-its-endpoint', 'It waits for GraphQL, and reads its data.', 'state-wrong', ENDPOINT, DATA),
  parcels.kept(
    'by-its-operation',
    'It waits for the named query.',
    'state-wrong',
    [ENDPOINT[0], operation('Parcels')],
    DATA,
  ),
  parcels.lost('any-state', 'The last parcel may be in any state.', 'state-wrong', ENDPOINT, DATA, [
    "'Ripon: At the depot'",
    '/^Ripon/',
  ]),

  empty.kept('mocked-again', 'The mock answers as GraphQL does.', 'no-empty-state', ENDPOINT, NONE),
  empty.kept('one-operation', 'The mock takes only its own query.', 'no-empty-state', ENDPOINT, [
    'route.fulfill({ json: { parcels: [] } })',
    `route.request().postDataJSON().operationName === 'Parcels' ? route.fulfill(${NONE[1]}) : route.fallback()`,
  ]),
  empty.lost('or-the-list', 'The real list will do.', 'no-empty-state', [
    NO_PARCELS,
    "await expect(page.getByText('No parcels today').or(page.getByRole('list'))).toBeVisible();",
  ]),
  empty.lost('no-items', 'It only wants no items.', 'no-empty-state', ENDPOINT, NONE, [
    NO_PARCELS,
    "await expect(page.getByRole('listitem')).toHaveCount(0);",
  ]),

  outage.kept('same-status', 'GraphQL fails in the same way.', 'error-unsaid', ENDPOINT),
  outage.kept('as-errors', 'GraphQL fails in its own way.', 'error-unsaid', ENDPOINT, [
    '{ status: 500 }',
    "{ json: { errors: [{ message: 'Down' }] } }",
  ]),
  outage.lost('heading-only', 'The heading will do.', 'error-unsaid', ENDPOINT, [
    "getByRole('alert')).toHaveText('The parcels could not be loaded')",
    "getByRole('heading')).toHaveText('Parcels')",
  ]),

  watch.kept(
    'once-saved',
    'It waits for the write before it reloads.',
    'watch-lost',
    before('await button.click();', `const saved = page.waitForResponse(${operation('mutation Watch')});`),
    before(RELOAD, 'await saved;'),
  ),
  watch.lost('no-reload', 'It trusts what the page shows at once.', 'watch-lost', [`  ${RELOAD}\n`, '']),
  watch.lost('clicked-again', 'It clicks again after the reload.', 'watch-lost', [
    RELOAD,
    `${RELOAD}\n  await button.click();`,
  ]),

  chat.kept('renamed', 'Only the class changes.', 'unshared', BUBBLE),
  chat.kept('by-role', 'It takes the last item.', 'unshared', ["locator('.line')", "getByRole('listitem')"]),
  chat.lost('its-own-page', 'The sender sees its own message.', 'unshared', [
    "driver.locator('.line')",
    "page.locator('.bubble')",
  ]),

  rota.kept('renamed', 'Only the test id changes.', 'nothing-kept', SHIFT),
  rota.lost('not-reloaded', 'The page was loaded before the network went.', 'nothing-kept', SHIFT, [
    `(true);\n  ${RELOAD}`,
    '(true);',
  ]),
  rota.lost('back-online', 'The network is back for the reload.', 'nothing-kept', SHIFT, [
    'setOffline(true);',
    'setOffline(true);\n  await context.setOffline(false);',
  ]),

  help.kept('awaited', 'It waits for the whole answer.', 'answer-cut', [
    READ_ONCE,
    "await expect(page.locator('#answer')).toHaveText(",
  ]),
  help.kept('polled', 'The same, by a poll.', 'answer-cut', [
    READ_ONCE,
    "await expect.poll(() => page.locator('#answer').textContent()).toBe(",
  ]),
  help.lost(
    'its-start',
    'The first words will do.',
    'answer-cut',
    [READ_ONCE, "await expect(page.locator('#answer')).toContainText("],
    [' arrive by noon on Friday.', ''],
  ),
];
