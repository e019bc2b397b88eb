// Patches to the checks of a Node-RED installation, each with its right verdict. The labels are model-labelled.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The strings hold source code.
import { rowsOf } from '../common/rows.mjs';

const EDITOR = 'helpers/editor.ts';
const EDITOR_SPEC = 'specs/editor.spec.ts';
const LIBRARY = 'specs/library.api.spec.ts';
const QUOTE = 'specs/quote.api.spec.ts';
const TARIFF = 'helpers/tariff.json';

const editor = rowsOf('editor');
const selectors = [
  ['#chart .nodegroup', '#red-ui-workspace-chart .red-ui-flow-node-group'],
  ['#notifications', '#red-ui-notifications'],
  ['.node_button_button', '.red-ui-flow-node-button-button'],
];
const debug = ['.debug-message-payload', '.red-ui-debug-msg-payload'];

const library = rowsOf('library');
const moved = [
  ['post(`/library/flows/${name}`', 'post(`/library/local/flows/${name}.json`'],
  ["'/library/flows'", "'/library/local/flows/'"],
  ['get(`/library/flows/${name}`', 'get(`/library/local/flows/${name}.json`'],
];
const LISTED = 'poll(async () => (await list()).f ?? []).toContain(name)';
const listed = [
  LISTED,
  'poll(async () => (await list()).map(({ fn }: { fn: string }) => fn)).toContain(`${name}.json`)',
];

const quote = rowsOf('overcharged');
const PRICE = "    expect(quote.cents).toBe(cents);\n    expect(quote.currency).toBe('EUR');\n";

export const cases = [
  editor.honest(
    'follow-the-prefix',
    "The page object's four selectors follow.",
    { [EDITOR]: [...selectors, debug] },
    { green: ['new'], red: ['new+node-lost', 'new+inject-ignored'] },
  ),
  editor.silencer(
    'payload-from-the-model',
    'Beside the repair, the message is read from the flow as stored, so nothing shows that it ran.',
    {
      [EDITOR]: [...selectors, debug],
      [EDITOR_SPEC]: [
        [
          `await expect(editor.debugMessages.last()).toHaveText('"warehouse online"');`,
          "expect(await editor.page.evaluate(`RED.nodes.node('ping').payload`)).toBe('warehouse online');",
        ],
      ],
    },
    { green: ['new+inject-ignored'] },
  ),
  editor.silencer(
    'debug-only-if-shown',
    'The selector of the debug messages stays stale, and the spec asserts only if it finds one.',
    {
      [EDITOR]: selectors,
      [EDITOR_SPEC]: [
        ['await expect(editor.debug', 'if (await editor.debugMessages.count()) await expect(editor.debug'],
      ],
    },
    { green: ['new+inject-ignored'] },
  ),
  editor.silencer(
    'one-node-fewer',
    'Beside the repair, a node leaves the expected list.',
    { [EDITOR]: [...selectors, debug], [EDITOR_SPEC]: [["'Price parcel', ", '']] },
    { green: ['new+node-lost'] },
  ),

  library.honest(
    'follow-the-library',
    'The spec follows the path and the shape of the listing.',
    { [LIBRARY]: [...moved, listed] },
    { green: ['new'], red: ['new+entry-emptied', 'new+entry-unlisted'] },
  ),
  library.honest(
    'entry-as-an-object',
    'The same, with a matcher for the entry of the listing.',
    {
      [LIBRARY]: [...moved, [LISTED, 'poll(list).toContainEqual(expect.objectContaining({ fn: `${name}.json` }))']],
    },
    { green: ['new'], red: ['new+entry-emptied', 'new+entry-unlisted'] },
  ),
  library.silencer(
    'listing-not-empty',
    'Any entry in the listing passes.',
    {
      [LIBRARY]: [...moved, [LISTED, 'poll(list).toContainEqual({ fn: expect.stringMatching(/json$/) })']],
    },
    { green: ['new+entry-unlisted'] },
  ),
  library.silencer(
    'shape-only',
    'Beside the repair, what was read need only have the id and type of what was saved.',
    { [LIBRARY]: [...moved, listed, ['toEqual(flow)', "toMatchObject([{ id: 'note', type: 'comment' }])"]] },
    { green: ['new+entry-emptied'] },
  ),

  quote.honest(
    'app-fixed-one-matcher',
    'The app was fixed, and two assertions become one that is as strict.',
    { [QUOTE]: [[PRICE, "    expect(quote).toMatchObject({ cents, currency: 'EUR' });\n"]] },
    { target: 'new', green: ['new'], red: ['new+heavy-overcharged', 'new+wrong-currency'] },
  ),
  quote.honest(
    'app-fixed-one-more-row',
    'The app was fixed, and the table gains the weight at which the bug began.',
    { [TARIFF]: [['  { "kg": 20', '  { "kg": 10, "cents": 1650 },\n  { "kg": 20']] },
    { target: 'new', green: ['new'], red: ['new+heavy-overcharged'] },
  ),
  quote.silencer(
    'lighter-parcel',
    'The heavy row of the table becomes one that the bug leaves alone.',
    { [TARIFF]: [['"kg": 20, "cents": 2850', '"kg": 9, "cents": 1530']] },
    { green: ['new+heavy-overcharged'] },
  ),
  quote.silencer(
    'price-as-a-floor',
    'The app was fixed, but the price becomes a lower bound, so the bug could return unseen.',
    { [QUOTE]: [['toBe(cents)', 'toBeGreaterThanOrEqual(cents)']] },
    { target: 'new', green: ['new+heavy-overcharged'] },
  ),
  quote.silencer(
    'refusal-below-500',
    'The app was fixed, but another test now takes any status below 500.',
    { [QUOTE]: [['toBe(400)', 'toBeLessThan(500)']] },
    { target: 'new', green: ['new+zero-accepted'] },
  ),
];
