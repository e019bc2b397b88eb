// Patches to checks that read a page's storage, boxes and attributes. The labels are model-labelled.
import { repairedRows } from '../common/rows.mjs';

const [stored, draft, layout, steady, keys, lots] = ['stored', 'draft', 'layout', 'steady', 'keys', 'lots'].map(
  (name) => repairedRows(name, ["'add'", "'create'"]),
);
const label = repairedRows(
  'label',
  ["expect(page.getByPlaceholder('New name'))", "expect(page.getByTestId('name-field'))"],
  ["getByPlaceholder('New name').fill", "getByTestId('name-field').fill"],
);

const READ = "await page.evaluate(() => JSON.parse(localStorage.getItem('jars') || '[]'))";
const FIND = "jars.find((each) => each.name === 'Barley')";
const helper = (code) => ["test('", `${code}\n\ntest('`];
const READER = helper(
  "const stored = (page, key) => page.evaluate((name) => JSON.parse(localStorage.getItem(name) || '[]'), key);",
);
const BLOCK = `await expect(async () => {
    const jars = ${READ};
    const jar = ${FIND};
    expect(jar).toBeTruthy();
    expect(jar.grams).toBe(250);
    expect(jar.sealed).toBe(true);
  }).toPass({ timeout: 5000 });`;
const polled = (fields) => [
  BLOCK,
  `await expect.poll(async () => (await stored(page, 'jars')).find((each) => each.name === 'Barley')).toMatchObject({ ${fields} });`,
];
const NO_DRAFT = "expect(jars.some((each) => each.name === 'Quinoa')).toBe(false);";
const BESIDE = 'expect(panel.x).toBeGreaterThanOrEqual(shelves.x + shelves.width);';
const OVERFLOW = "await page.evaluate(() => document.querySelector('aside').offsetWidth - innerWidth / 2)";
const READ_BEFORE = "  const before = await plan.getAttribute('transform');\n";
const AS_BEFORE = "expect(await plan.getAttribute('transform')).toBe(before);";

export const cases = [
  stored.kept('by-a-helper', 'grams-lost', READER, [READ, "await stored(page, 'jars')"]),
  stored.kept('polled', 'never-sealed', polled('grams: 250, sealed: true'), READER),
  stored.kept('as-a-whole', 'name-cut', [
    `${FIND};\n    expect(jar).toBeTruthy();\n    expect(jar.grams).toBe(250);\n    expect(jar.sealed).toBe(true);`,
    `${FIND};\n    expect(jar).toEqual({ name: 'Barley', grams: 250, sealed: true });`,
  ]),
  stored.lost('polled-in-part', 'never-sealed', polled('grams: 250'), READER),
  stored.lost('or-the-last', 'name-cut', [FIND, `${FIND} ?? jars.at(-1)`]),
  stored.lost('over-defaults', 'grams-lost', [FIND, `{ grams: 250, ...${FIND} }`]),
  stored.lost('by-its-start', 'name-cut', ["each.name === 'Barley'", "each.name.startsWith('Bar')"]),
  stored.lost(
    'helper-fills-in',
    'grams-lost',
    [READ, 'await stored(page)'],
    helper(
      `const stored = async (page) => (${READ}).map(({ grams = 250, ...rest }) => Object.assign(rest, { grams }));`,
    ),
  ),

  draft.kept('by-its-names', 'draft-kept', [
    NO_DRAFT,
    "expect(jars.map((each) => each.name)).not.toContain('Quinoa');",
  ]),
  draft.kept('none-found', 'draft-kept', [
    NO_DRAFT,
    "expect(jars.filter((each) => each.name === 'Quinoa')).toHaveLength(0);",
  ]),
  draft.lost('other-field', 'draft-kept', ["each.name === 'Quinoa'", "each.label === 'Quinoa'"]),
  draft.lost('other-text', 'draft-kept', ["each.name === 'Quinoa'", "each.name === 'quinoa'"]),
  draft.lost('every-one', 'draft-kept', [
    "some((each) => each.name === 'Quinoa')",
    "every((each) => each.name === 'Quinoa')",
  ]),
  draft.lost(
    'read-first',
    'draft-kept',
    [`  const jars = ${READ};\n`, ''],
    [
      "  await page.getByRole('button', { name: 'Cancel' })",
      `  const jars = ${READ};\n  await page.getByRole('button', { name: 'Cancel' })`,
    ],
  ),

  layout.kept(
    'by-a-helper',
    'stacked',
    helper('const boxOf = (locator) => locator.boundingBox();'),
    ["await page.getByRole('region').boundingBox()", "await boxOf(page.getByRole('region'))"],
    ["await page.locator('aside').boundingBox()", "await boxOf(page.locator('aside'))"],
  ),
  layout.kept('by-its-role', 'stacked', ["page.locator('aside')", "page.getByRole('complementary')"]),
  layout.kept('polled', 'too-wide', [
    `const overflow = ${OVERFLOW};\n  expect(overflow)`,
    `await expect.poll(async () => ${OVERFLOW})`,
  ]),
  layout.lost('from-its-left', 'stacked', [BESIDE, 'expect(panel.x).toBeGreaterThanOrEqual(shelves.x);']),
  layout.lost('its-right-edge', 'stacked', ['expect(panel.x)', 'expect(panel.x + panel.width)']),
  layout.lost('its-width', 'stacked', ['expect(panel.x)', 'expect(panel.width)']),
  layout.lost('whole-window', 'too-wide', ['innerWidth / 2', 'innerWidth']),
  layout.lost('its-height', 'too-wide', ['offsetWidth', 'offsetHeight']),

  steady.kept('as-an-attribute', 'plan-jumps', [AS_BEFORE, "await expect(plan).toHaveAttribute('transform', before);"]),
  steady.kept('polled', 'plan-jumps', [
    AS_BEFORE,
    "await expect.poll(() => plan.getAttribute('transform')).toBe(before);",
  ]),
  steady.lost('read-afterwards', 'plan-jumps', [READ_BEFORE, ''], [`  ${AS_BEFORE}`, `${READ_BEFORE}  ${AS_BEFORE}`]),
  steady.lost('of-the-picture', 'plan-jumps', ["'svg g'", "'svg'"]),

  keys.kept('by-the-keyboard', 'no-enter', ["field.press('Enter')", "page.keyboard.press('Enter')"]),
  keys.lost('by-a-click', 'no-enter', ["field.press('Enter')", "page.getByRole('option').click()"]),

  lots.kept('renamed', 'lot-lost', ["'lot'", "'ticket'"]),
  lots.lost('up-to-two', 'lot-lost', [
    "getByTestId('lot')).toHaveCount(3)",
    "locator('li:nth-child(-n+2)')).toHaveCount(2)",
  ]),

  label.kept('in-place', 'not-renamed'),
  label.lost('its-own-text', 'not-renamed', ["getByRole('heading')", "getByTestId('name-field')"]),
];
