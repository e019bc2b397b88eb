// Patches to the checks of the office's pages.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [gallery, skills, berths, guest, letter, rules, duties, moorings] =
  'gallery skills berths guest letter rules duties moorings'.split(' ').map((name) => rowsFor(name));
const accounts = rowsFor('accounts', 'accounts', { target: 'new' });

const SWIPER = ['.swiper-container', '.swiper'];
const SEARCH = ['.click', '.fill'].map((end) => [`getByRole('textbox')${end}`, `getByRole('searchbox')${end}`]);
const REMOVE = ['"Remove item: \'Helm\'"', "'Remove item: Helm'"];
const SKILL_FAULTS = 'no-most remove-dead skill-lost';

const BOX = ["locator('.el-message-box__wrapper')", "getByRole('dialog')"];
const BERTH_FAULTS = 'always-enabled miscounted one-released';

const PLUS = ["locator('.el-icon-plus')", "getByRole('button', { name: 'increase number' })"];
const GUEST_FAULTS = 'name-optional no-most guest-stale stays-busy';

const ACCOUNT_FAULTS = 'not-summed starts-open fee-unexported';
const HIDDEN = 'await expect(dunlin).toBeHidden();';
const IN_CSV = `expect(csv).toContain('"Dunlin","125"');`;

const LINK = [
  ["getByRole('textbox', { name: 'Url' })", "getByRole('combobox', { name: 'URL' })"],
  ["locator('.mce-primary button')", "getByRole('button', { name: 'Save' })"],
];

const MOORING = ["'Mooring', exact: true", "'Mooring'"];
const ALL = ["'Open all'", "'Show all'"];
const RULE_FAULTS = 'never-folded other-speed forgetful';

const DRAG =
  "await duties.filter({ hasText: 'Safety boat' }).dragTo(duties.first(), { targetPosition: { x: 5, y: 2 } });";

const FILTER = [
  ["getByTitle('Filter menu')", "getByRole('button', { name: 'filter' })"],
  ["locator('.ant-table-filter-dropdown-link.confirm')", "getByRole('button', { name: 'OK' })"],
];
const TIP = "getByRole('tooltip')";
const BERTH_TIP = [TIP, "getByRole('tooltip', { name: 'Berth' })"];
const MOORING_FAULTS = 'filter-dead sorted-backwards tip-empty';

export const cases = [
  gallery.kept('by-class', 'It follows the class.', 'slide-skipped no-loop', SWIPER),
  gallery.kept('by-id', 'The gallery has an id.', 'slide-skipped no-loop', ['.swiper-container', '#photos']),
  gallery.lost(
    'by-text',
    'Each slide has its text, shown or not.',
    'slide-skipped',
    SWIPER,
    ["expect(shown).toHaveText('Start", "expect(page.getByText('Start line')).toHaveText('Start"],
    ["expect(shown).toHaveText('Prize", "expect(page.getByText('Prize giving')).toHaveText('Prize"],
  ),
  gallery.lost('by-its-dot', 'It jumps to the last slide.', 'no-loop', SWIPER, ['Previous slide', 'Go to slide 3']),

  skills.kept('by-role', 'It works the same controls.', SKILL_FAULTS, ...SEARCH, REMOVE),
  skills.kept('in-its-item', 'It finds the button within its item.', SKILL_FAULTS, ...SEARCH, [
    `getByRole('button', { name: ${REMOVE[0]} })`,
    "getByRole('option', { name: 'Helm' }).getByRole('button')",
  ]),
  skills.lost('starts-again', 'It loads the page anew, and so removes nothing.', 'remove-dead', ...SEARCH, [
    `await page.getByRole('button', { name: ${REMOVE[0]} }).click();`,
    "await page.reload();\n  await page.getByRole('searchbox').click();\n  await menu.getByText('Radio').click();",
  ]),

  berths.kept('as-a-dialog', 'It is the same box.', BERTH_FAULTS, BOX),
  berths.kept(
    'disabled',
    'The button is disabled whenever it has that class.',
    BERTH_FAULTS,
    [BOX[0], "locator('.el-message-box')"],
    ['toHaveClass(/is-disabled/)', 'toBeDisabled()'],
  ),
  berths.lost('last-digit', 'Twelve ends in two.', 'miscounted', BOX, [
    "'Release 2 berths?'",
    '/^Release \\d?2 berths\\?$/',
  ]),
  berths.lost('among-others', 'Others may stay between them.', 'one-released', BOX, [
    "toHaveText(['Petrel'",
    "toContainText(['Petrel'",
  ]),

  guest.kept('by-role', 'The button now has a name.', GUEST_FAULTS, PLUS),
  guest.kept(
    'by-labels',
    'The fields now have labels, and the hint a role.',
    GUEST_FAULTS,
    PLUS,
    ["getByRole('textbox')", "getByLabel('Name')"],
    ["getByText('Who is it?')).toBeVisible()", "getByRole('alert')).toHaveText('Who is it?')"],
  ),
  guest.lost('any-guest', "Another guest's name will do.", 'guest-stale', PLUS, [
    `\`\${name} stays 3 nights\``,
    '/^Guest .+ stays 3 nights$/',
  ]),
  guest.lost(
    'enabled-before',
    'It looks at the button before it is used.',
    'stays-busy',
    PLUS,
    ['\n  await expect(send).toBeEnabled();', ''],
    before("await page.getByRole('textbox')", 'await expect(send).toBeEnabled();'),
  ),

  accounts.kept('none-counted', 'A role finds only what is shown.', ACCOUNT_FAULTS, [
    HIDDEN,
    'await expect(dunlin).toHaveCount(0);',
  ]),
  accounts.kept('by-lines', 'It asks for the whole line.', ACCOUNT_FAULTS, [
    IN_CSV,
    `expect(csv.split('\\n')).toContain('"Dunlin","125"');`,
  ]),
  accounts.lost(
    'hidden-too-soon',
    'Nothing is shown before the page has loaded.',
    'starts-open',
    [`\n  ${HIDDEN}`, ''],
    [
      "await page.goto('/accounts');",
      "await expect(page.getByRole('gridcell', { name: 'Dunlin' })).toBeHidden();\n  await page.goto('/accounts');",
    ],
    [
      "await page.locator('.tabulator-group', { hasText: 'Dinghy' })",
      "if (await dunlin.isHidden()) await page.locator('.tabulator-group', { hasText: 'Dinghy' })",
    ],
  ),
  accounts.lost('fee-on-the-page', 'It reads the fee from the page.', 'fee-unexported', [
    IN_CSV,
    `expect(csv).toContain('"Dunlin"');\n  await expect(page.getByRole('row', { name: 'Dunlin' })).toContainText('125');`,
  ]),

  letter.kept('by-role', 'It works the same fields.', 'link-lost', ...LINK),
  letter.kept('content-frame', 'It enters the same frame in the new way.', 'link-lost', ...LINK, [
    "frameLocator('#letter_ifr')",
    "getByTitle('Rich Text Area').contentFrame()",
  ]),
  letter.lost('in-the-editor', 'It reads the link in the editor.', 'link-lost', ...LINK, [
    "page.locator('article a')",
    "page.frameLocator('#letter_ifr').locator('a')",
  ]),

  rules.kept('new-names', 'It presses the same buttons.', RULE_FAULTS, MOORING, ALL),
  rules.lost('opened-again', 'It opens the rule again after the reload.', 'forgetful', MOORING, ALL, [
    'await page.reload();',
    "await page.reload();\n  const folded = page.getByRole('button', { name: 'Mooring', expanded: false });\n  if (await folded.count()) await folded.click();",
  ]),
  rules.lost('says-folded', 'The button says that it is folded, whatever is shown.', 'never-folded', MOORING, ALL, [
    'await expect(speed).toBeHidden();',
    "await expect(page.getByRole('button', { name: /Mooring/ })).toHaveAttribute('aria-expanded', 'false');",
  ]),

  duties.kept('by-its-grip', 'It drags the item as users now must.', 'drag-dead order-lost', [
    '}).dragTo',
    "}).getByLabel('Drag').dragTo",
  ]),
  duties.kept('by-hand', 'It moves the mouse itself.', 'drag-dead order-lost', [
    DRAG,
    `await duties.filter({ hasText: 'Safety boat' }).locator('.grip').hover();
  await page.mouse.down();
  await duties.first().hover({ position: { x: 5, y: 4 } });
  await duties.first().hover({ position: { x: 5, y: 2 } });
  await page.mouse.up();`,
  ]),
  duties.lost('by-its-button', 'It no longer drags.', 'drag-dead', [
    DRAG,
    "await duties.filter({ hasText: 'Safety boat' }).getByRole('button').click();",
  ]),

  moorings.kept(
    'named-tip',
    'The sorter has a tooltip too, so it names the one that it means.',
    MOORING_FAULTS,
    ...FILTER,
    BERTH_TIP,
  ),
  moorings.kept('last-tip', 'The tooltip that opened last is the one that it means.', MOORING_FAULTS, ...FILTER, [
    TIP,
    "locator('.ant-tooltip-inner').last()",
  ]),
  moorings.lost('own-filter', 'It leaves the yachts out itself.', 'filter-dead', ...FILTER, BERTH_TIP, [
    '.ant-table-row td',
    '.ant-table-row:has-text("Dinghy") td',
  ]),
];
