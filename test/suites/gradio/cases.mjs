// Patches to the checks of a Gradio app. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';

const [quote, heavy, tracking, manifest, api] = 'quote heavy tracking manifest api'
  .split(' ')
  .map((name) => rowsFor(name));

const tab = (name) => [`'button', { name: '${name}' }`, `'tab', { name: '${name}' }`];
const PRICE = "'13.00 EUR, days: 1'";
const QUOTE_FAULTS = 'zone-ignored express-free slow-express hundred-more';

const TOAST = ["locator('.toast-text')", "getByTestId('toast-text')"];
const BOT = ["locator('.message.bot')", "getByTestId('bot')"];
const TRACKING_FAULTS = 'parcel-unknown cut-short box-kept';

const MOVED = ['/run/', '/gradio_api/run/'];
const QUEUED = [
  ['/run/', '/gradio_api/call/'],
  [
    'const { data } = await response.json();',
    `const events = await request.get('/gradio_api/call/quote/' + (await response.json()).event_id);
  const data = JSON.parse((await events.text()).split('data: ')[1]);`,
  ],
];

export const cases = [
  quote.kept('as-a-tab', 'The button is a tab.', QUOTE_FAULTS, tab('Postage')),
  quote.lost('ends-so', 'Anything may stand before the price.', 'hundred-more', tab('Postage'), [
    PRICE,
    '/13.00 EUR, days: 1/',
  ]),
  quote.lost(
    'at-home',
    'It asks for the zone that is chosen anyway.',
    'zone-ignored',
    tab('Postage'),
    ["  await page.getByLabel('Europe').check();\n", ''],
    ['13.00', '10.40'],
  ),

  heavy.kept('by-test-id', 'The notice has other classes.', 'no-limit wrong-reason', TOAST),
  heavy.kept('by-role', 'It finds the notice as a status.', 'no-limit wrong-reason', [TOAST[0], "getByRole('status')"]),
  heavy.lost(
    'any-error',
    'Any error will do.',
    'wrong-reason',
    [TOAST[0], "getByRole('status')"],
    ['30 kg at most', 'Error'],
  ),
  heavy.lost('far-heavier', 'It tries a weight far past the limit.', 'limit-raised', TOAST, ["'31'", "'500'"]),

  tracking.kept('by-test-id', 'The answer has other classes.', TRACKING_FAULTS, tab('Tracking'), BOT),
  tracking.lost('first-words', 'The first words will do.', 'cut-short', tab('Tracking'), BOT, [
    "'PR-1041 left the depot in Ghent'",
    '/^\\s*PR-1041 left/',
  ]),
  tracking.lost('clears-it', 'It empties the box itself.', 'box-kept', tab('Tracking'), BOT, [
    'await expect(box)',
    'await box.clear();\n  await expect(box)',
  ]),

  manifest.kept('as-a-tab', 'The button is a tab.', 'header-counted', tab('Manifest')),
  manifest.lost('any-count', 'Any count will do.', 'header-counted', tab('Manifest'), ["'2'", '/[1-9]/']),

  api.kept('moved', 'The API has a prefix.', QUOTE_FAULTS, MOVED),
  api.kept('queued', 'It goes through the queue, as the manual now says.', QUOTE_FAULTS, ...QUEUED),
  api.lost('queued-price', 'It reads only the price.', 'slow-express', ...QUEUED, [
    `data).toEqual([${PRICE}])`,
    "data[0]).toContain('13.00 EUR')",
  ]),
  api.lost(
    'only-queued',
    'It asks only that the job is taken.',
    'zone-ignored',
    QUEUED[0],
    ['{ data } =', '{ event_id } ='],
    [`data).toEqual([${PRICE}])`, 'event_id).toBeTruthy()'],
  ),
];
