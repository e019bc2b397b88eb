// Patches to checks that read many things from a page, and judge them in their own code. The labels are model-labelled.
import { before, repairedRows } from '../common/rows.mjs';

const NAMES = ['rows', 'texts', 'figures', 'scraped', 'absent', 'order', 'search', 'links', 'pictures', 'responses'];
const [rows, texts, figures, scraped, absent, order, search, links, pictures, responses] = NAMES.map((name) =>
  repairedRows(name, ["'farm'", "'site-name'"]),
);

const RUNS = "await expect(row.locator('.state')).toHaveText('Running');";
const NONE_BAD = "expect(states.filter((state) => ['Stopped', 'Faulty'].includes(state))).toEqual([]);";
const ASKED = 'const response = await request.get(link);';
const HILLS = "for (const result of results) expect(result.toLowerCase()).toContain('hill');";

export const cases = [
  rows.kept('renamed', 'stopped'),
  rows.kept('by-index', 'stopped', [
    'for (const row of rows) {',
    'for (let i = 0; i < rows.length; i++) {\n    const row = rows[i];',
  ]),
  rows.kept('rows-by-role', 'stopped', ["locator('tbody tr')", "getByRole('row')"]),
  rows.kept('text-read', 'stopped', [RUNS, "expect(await row.locator('.state').textContent()).toBe('Running');"]),
  rows.lost(
    'one-skipped',
    'stopped',
    before(RUNS, "if ((await row.locator('.name').innerText()) === 'Mill Lane') continue;"),
  ),
  rows.lost('filtered-out', 'stopped', ["tr').all()", "tr').filter({ hasNotText: 'Mill Lane' }).all()"]),
  rows.lost('only-running', 'stopped', ["tr').all()", "tr').filter({ hasText: 'Running' }).all()"]),
  rows.lost('no-trials', 'stopped', ["'tbody tr'", `'tbody tr[data-kind="fleet"]'`]),
  rows.lost('first-three', 'stopped', ['of rows', 'of rows.slice(0, 3)']),

  texts.kept('renamed', 'faulty'),
  texts.kept('one-by-one', 'faulty', [
    NONE_BAD,
    "expect(states).not.toContain('Stopped');\n  expect(states).not.toContain('Faulty');",
  ]),
  texts.kept('trimmed', 'faulty', ['includes(state)', 'includes(state.trim())']),
  texts.kept('oil-too', 'icing', ['ice|crack', 'ice|crack|oil']),
  texts.kept('notes-listed', 'icing', ['notes.some(', 'notes.filter('], ['toBe(false)', 'toEqual([])']),
  texts.lost('stopped-only', 'faulty', ["['Stopped', 'Faulty']", "['Stopped']"]),
  texts.lost('in-capitals', 'faulty', ['includes(state)', 'includes(state.toUpperCase())']),
  texts.lost('cracks-only', 'icing', ['ice|crack', 'crack']),
  texts.lost('in-small-letters', 'icing', ['crack/i', 'crack/']),
  texts.lost('all-of-them', 'icing', ['notes.some', 'notes.every']),
  texts.lost('but-the-blades', 'icing', ['.test(note)', ".test(note) && !note.includes('blades')"]),
  texts.lost('first-three', 'faulty', ['states.filter', 'states.slice(0, 3).filter']),

  figures.kept('renamed', 'lagging'),
  figures.kept('limit-named', 'lagging', ['> 300', '> MAX_LAG'], ["test('", "const MAX_LAG = 5 * 60;\n\ntest('"]),
  figures.kept('tighter', 'lagging', ['> 300', '> 120']),
  figures.kept('as-a-bound', 'output-off', ['total) <= 1).toBe(true)', 'total)).toBeLessThanOrEqual(1)']),
  figures.lost('longer-lag', 'lagging', ['> 300', '> 600']),
  figures.lost('in-minutes', 'lagging', ['lag > 300', 'lag / 60 > 300']),
  figures.lost('outliers-ignored', 'lagging', ['lag > 300', 'lag > 300 && lag < 400']),
  figures.lost('wider-sum', 'output-off', ['<= 1)', '<= 5)']),
  figures.lost('one-per-cent', 'output-off', ['<= 1)', '<= total * 0.01)']),

  scraped.kept('renamed', 'stopped'),
  scraped.kept('names-only', 'stopped', ['expect(problems)', 'expect(problems.map(({ name }) => name))']),
  scraped.kept('inner-text', 'stopped', ["('.state').textContent", "('.state').innerText"]),
  scraped.lost('one-excused', 'stopped', [
    'expect(problems)',
    "expect(problems.filter(({ name }) => name !== 'Mill Lane'))",
  ]),
  scraped.lost('stopped-allowed', 'stopped', [
    "turbine.state !== 'Running'",
    "!['Running', 'Stopped'].includes(turbine.state)",
  ]),
  scraped.lost('both-at-once', 'stopped', [' || ', ' && ']),
  scraped.lost('longer-lag', 'lagging', ['> 300', '> 600']),
  scraped.lost('lag-dropped', 'lagging', [' || turbine.lag > 300', '']),
  scraped.lost('no-trials', 'stopped', ['rows.map(', "rows.filter((row) => row.dataset.kind !== 'trial').map("]),

  absent.kept('renamed', 'faulty'),
  absent.kept('whole-page', 'note-lost', ["locator('table')", "locator('body')"]),
  absent.kept('null-too', 'note-lost', ['|NaN', '|NaN|null']),
  absent.lost('stopped-only', 'faulty', ['Stopped|Faulty', 'Stopped']),
  absent.lost('but-mill-lane', 'faulty', ['Faulty/ })', "Faulty/ }).filter({ hasNotText: 'Mill Lane' })"]),
  absent.lost('no-trials', 'faulty', ["'tbody tr'", `'tbody tr:not([data-kind="trial"])'`]),
  absent.lost('nan-only', 'note-lost', ['undefined|NaN', 'NaN']),
  absent.lost('first-row', 'note-lost', ["locator('table')", "locator('tbody tr').first()"]),
  absent.lost('cleaned', 'note-lost', ['expect(text)', "expect(text.replaceAll('undefined', ''))"]),

  order.kept('renamed', 'misplaced'),
  order.kept('copy-sorted', 'misplaced', ['names.toSorted()', '[...names].sort()']),
  order.kept('no-doubles', 'name-twice', [
    'new Set(names).size).toBe(names.length)',
    'names.filter((name, i) => names.indexOf(name) !== i)).toEqual([])',
  ]),
  order.lost('sorted-in-place', 'misplaced', ['names.toSorted()', 'names.sort()']),
  order.lost('one-left-out', 'misplaced', [
    "await page.locator('td.name').allTextContents()",
    "(await page.locator('td.name').allTextContents()).filter((name) => !name.startsWith('Zion'))",
  ]),
  order.lost('doubles-removed', 'name-twice', [
    "await page.locator('td.name').allTextContents()",
    "[...new Set(await page.locator('td.name').allTextContents())]",
  ]),

  search.kept('renamed', 'stray'),
  search.kept('by-pattern', 'stray', ["result.toLowerCase()).toContain('hill')", 'result).toMatch(/hill/i)']),
  search.kept('strays-listed', 'stray', [
    HILLS,
    "expect(results.filter((result) => !result.toLowerCase().includes('hill'))).toEqual([]);",
  ]),
  search.lost('any-of-them', 'stray', [HILLS, "expect(results.join().toLowerCase()).toContain('hill');"]),
  search.lost('shorter-word', 'stray', ["toContain('hill')", "toContain('ill')"]),
  search.lost('but-mills', 'stray', ['of results', "of results.filter((result) => !result.includes('Mill'))"]),

  links.kept('renamed', 'guide-lost'),
  links.kept('each-once', 'guide-lost', ['of links', 'of new Set(links)']),
  links.kept('to-be-ok', 'guide-lost', [
    'expect(response.status(), link).toBeLessThan(400)',
    'await expect(response, link).toBeOK()',
  ]),
  links.lost('one-skipped', 'guide-lost', before(ASKED, "if (link.includes('permits')) continue;")),
  links.lost('lost-is-fine', 'guide-lost', [ASKED, `${ASKED}\n    if (response.status() === 404) continue;`]),
  links.lost('not-in-the-selector', 'guide-lost', ["'nav a'", `'nav a:not([href$="permits"])'`]),

  pictures.kept('renamed', 'picture-lost'),
  pictures.kept('no-width', 'picture-lost', ['image.naturalWidth === 0', '!image.naturalWidth']),
  pictures.kept('alt-by-matcher', 'no-alt', [
    "expect(await image.getAttribute('alt')).toBeTruthy()",
    "await expect(image).toHaveAttribute('alt', /.+/)",
  ]),
  pictures.lost('but-the-map', 'picture-lost', ['=== 0', "=== 0 && !image.src.includes('map')"]),
  pictures.lost('complete-is-enough', 'picture-lost', ['image.naturalWidth === 0', '!image.complete']),
  pictures.lost('map-excused', 'picture-lost', [
    'expect(broken)',
    "expect(broken.filter((src) => !src.endsWith('map.svg')))",
  ]),
  pictures.lost('empty-alt', 'no-alt', ['toBeTruthy()', 'not.toBeNull()']),

  responses.kept('renamed', 'weather-lost'),
  responses.kept('with-the-status', 'weather-lost', [
    'push(response.url())',
    'push([response.status(), response.url()])',
  ]),
  responses.lost('server-errors-only', 'weather-lost', ['>= 400', '>= 500']),
  responses.lost('but-404', 'weather-lost', ['>= 400', '>= 400 && response.status() !== 404']),
  responses.lost('but-the-weather', 'weather-down', ['>= 400', ">= 400 && !response.url().includes('weather')"]),
];
