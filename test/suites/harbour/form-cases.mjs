// Patches that follow a release's fault in each form of assertion, or that do what the page should have done.
import { before, repairedRows } from '../common/rows.mjs';

const survey = repairedRows('survey', ['const port = await', 'const { data: port } = await']);
const notice = repairedRows('notice', ["'Show'", "'Open'"]);
const amend = repairedRows('amend', ["'Edit'", "'Amend'"]);

/** A patch that is graded on the release which has this fault. */
const following = (rows, name, fault, ...edits) => ({ ...rows.lost(name, fault, ...edits), target: `v2+${fault}` });
const inAnswer = (...row) => following(survey, ...row);
const onPage = (...row) => following(notice, ...row);
const doing = (name, fault, asserted, step) =>
  amend.lost(name, fault, before(`await expect(page${asserted})`, `await page${step};`));

export const cases = [
  survey.kept('unwrapped', 'quay-lost'),
  survey.kept('by-name', 'quay-lost', ['toHaveLength(3)', "toEqual(['north', 'south', 'east'])"]),
  survey.kept('by-field', 'opens-late', [
    "port).toHaveProperty('office.hours.opens', '06:00')",
    "port.office.hours.opens).toBe('06:00')",
  ]),
  survey.kept('at-least', 'few-pilots', ['toBeGreaterThan(4)', 'toBeGreaterThanOrEqual(5)']),
  survey.kept('asserted', 'beacon-out', [
    "if (port.beacon !== 'steady') throw new Error('The beacon is out');",
    "expect(port.beacon).toBe('steady');",
  ]),
  { ...survey.kept('other-data-same-sum', 'quay-lost'), target: 'v2+dues-shared-anew', green: ['v2+dues-shared-anew'] },
  inAnswer('length', 'quay-lost', ['toHaveLength(3)', 'toHaveLength(2)']),
  inAnswer('length-and-one', 'quay-lost', ['expect(port.quays)', "expect([...port.quays, 'east'])"]),
  inAnswer('size', 'flag-twice', ['size).toBe(3)', 'size).toBe(2)']),
  inAnswer('no-set', 'flag-twice', ['new Set(port.flags).size', 'port.flags.length']),
  inAnswer('property', 'opens-late', ["'06:00'", "'09:00'"]),
  inAnswer('item', 'tug-busy', ['free: true', 'free: false']),
  inAnswer('close-to', 'silted', ['11.25', '9.75']),
  inAnswer('pattern', 'permit-form', ['/^P-', '/^Q-']),
  inAnswer('falsy', 'dark', ['toBeTruthy', 'toBeFalsy']),
  inAnswer('negated-subject', 'dark', ['expect(port.lit)', 'expect(!port.lit)']),
  inAnswer('not-null', 'closed', [').toBeNull', ').not.toBeNull']),
  inAnswer('ban-reversed', 'wreck', ['.not.toContain', '.toContain']),
  inAnswer('sum', 'dues-off', ['toBe(100)', 'toBe(90)']),
  inAnswer('sum-topped-up', 'dues-off', ['sum + due)', 'sum + due, 10)']),
  inAnswer('keys', 'channel-lost', ["['calling', 'port']", "['calling']"]),
  inAnswer('joined', 'buoys-swapped', ['red,green', 'green,red']),
  inAnswer('reversed', 'buoys-swapped', ['buoys.join', 'buoys.reverse().join']),
  inAnswer('every-false', 'lock-shut', ["'open')).toBe(true)", "'open')).toBe(false)"]),
  inAnswer('bound', 'few-pilots', ['toBeGreaterThan(4)', 'toBeLessThan(4)']),
  inAnswer('included', 'no-master', ["'Vega'", "'Vacant'"]),
  inAnswer('node-assert', 'crane-lost', ['cranes, 4', 'cranes, 3']),
  inAnswer('own-comparison', 'beacon-out', ["!== 'steady'", "!== 'out'"]),

  notice.kept('renamed', 'ship-lost'),
  notice.kept('counted', 'cargo-lost', [
    "expect(await page.locator('ol li').allTextContents()).toHaveLength(2)",
    "await expect(page.locator('ol li')).toHaveCount(2)",
  ]),
  onPage('words-round-an-input', 'not-sent', ['Notice sent to', 'Notice for']),
  onPage('count', 'ship-lost', ['toHaveCount(3)', 'toHaveCount(2)']),
  onPage('texts', 'cargo-lost', ['toHaveLength(2)', 'toHaveLength(1)']),
  onPage('texts-counted', 'cargo-lost', [
    "expect(await page.locator('ol li').allTextContents()).toHaveLength(2)",
    "await expect(page.locator('ol li')).toHaveCount(1)",
  ]),
  onPage('value', 'other-berth', ["'N4'", "'S1'"]),
  onPage('value-read', 'other-agent', ["'Vega'", "'Lund'"]),
  onPage('unchecked', 'no-pilot', ['toBeChecked()', 'toBeChecked({ checked: false })']),
  onPage('checked-read', 'no-tug', ['isChecked()).toBe(true)', 'isChecked()).toBe(false)']),
  onPage('disabled', 'cannot-depart', ['toBeEnabled', 'toBeDisabled']),
  onPage('attribute', 'other-chart', ['/charts/north', '/charts/old']),
  onPage('attribute-read', 'other-flag', ['Dutch', 'Danish']),
  onPage('class', 'other-class', ["'cleared'", "'held'"]),
  onPage('colour', 'red-signal', ['0, 128, 0', '255, 0, 0']),
  onPage('shown', 'warned', ['toBeHidden', 'toBeVisible']),
  onPage('parsed-less', 'other-fee', ["''))).toBe(120)", "'')) - 30).toBe(120)"]),
  onPage('title', 'other-title', ["toHaveTitle('Notice')", "toHaveTitle('Error')"]),

  amend.kept('renamed', 'not-filled'),
  amend.kept(
    'fills-another-field',
    'not-filled',
    before("await expect(page.locator('#ship'))", "await page.locator('#remark').fill('Checked');"),
  ),
  doing('focuses', 'not-focused', ".locator('#remark')", ".locator('#remark').focus()"),
  doing('clicks-into', 'not-focused', ".locator('#remark')", ".locator('#remark').click()"),
  doing('fills', 'not-filled', ".locator('#ship')", ".locator('#ship').fill('Alba')"),
  doing('ticks', 'not-ticked', ".locator('#hazard')", ".locator('#hazard').check()"),
  doing('chooses', 'not-chosen', ".locator('select')", ".locator('select').selectOption('south')"),
  doing('clears', 'not-cleared', ".locator('#search')", ".locator('#search').clear()"),
  doing('hovers', 'no-tip', ".locator('#tip')", ".locator('#help').hover()"),
  doing('goes-there', 'no-hash', '', ".goto('/amend#editing')"),
  amend.lost(
    'opens-if-shut',
    'not-opened',
    before(
      "await expect(page.locator('#more'))",
      "await page.locator('details:not([open]) summary').click({ timeout: 100 }).catch(() => {});",
    ),
  ),
];
