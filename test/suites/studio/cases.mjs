// The labels are model-labelled.
import { repairedRows } from '../common/rows.mjs';

const BUTTON = ["'Go'", "'Continue'"];
const onPage = (incident) => repairedRows(incident, BUTTON);
const onSubject = (incident) => repairedRows(incident, BUTTON, ["'subject'", "'piece'"]);
const [
  classes,
  classGone,
  markGone,
  valueGone,
  longText,
  longRead,
  twice,
  longLink,
  focus,
  style,
  described,
  property,
] = 'classes class-gone mark-gone value-gone long-text long-read twice long-link focus style described property'
  .split(' ')
  .map(onSubject);
const [addressGone, stored, title] = ['address-gone', 'stored', 'title'].map(onPage);
const [spaced, shadow, present, cleared, ariaDisabled] = 'spaced shadow present cleared aria-disabled'
  .split(' ')
  .map(onSubject);
const addressRead = onPage('address-read');
const [twoBans, layout, settings] = [onSubject('two-bans'), onSubject('layout'), onPage('settings')];

const DECOY = ["'piece'", "'other'"];
const STORED = "expect(await page.evaluate(() => localStorage.getItem('theme')))";

export const cases = [
  classes.kept('renamed', 'unmarked'),
  classes.kept('contained', 'unmarked', ['toHaveClass(/border-active/)', "toContainClass('border-active')"]),
  classes.lost('any-border', 'unmarked', ['/border-active/', '/border-/']),
  classGone.kept('renamed', 'stuck'),
  classGone.kept('contained', 'stuck', ['toHaveClass(/busy/)', "toContainClass('busy')"]),
  classGone.lost('decoy', 'stuck', DECOY),
  classGone.lost('whole', 'stuck', ['/busy/', "'busy'"]),
  markGone.kept('renamed', 'stuck'),
  markGone.kept('any-value', 'stuck', ["'aria-busy', 'true'", "'aria-busy'"]),
  markGone.lost('decoy', 'stuck', DECOY),
  valueGone.kept('by-label', 'stuck', ["getByTestId('piece')", "getByLabel('Title')"]),
  valueGone.kept('stricter', 'stuck', [".not.toHaveValue('Untitled')", ".toHaveValue('Harbour')"]),
  valueGone.lost('not-empty', 'stuck', ["'Untitled'", "''"]),
  addressGone.kept('stricter', 'stuck', ['.not.toHaveURL(/address-gone/)', ".toHaveURL('/gallery')"]),
  addressGone.lost('other', 'stuck', ['/address-gone/', '/address-gone\\/error/']),

  longText.kept('renamed', 'short'),
  longText.kept('narrowed', 'short', ["getByTestId('piece')).toContainText", "locator('#result')).toHaveText"]),
  longText.lost('no-count', 'short', ['Exported 12 layers', 'Exported']),
  longRead.kept('web-first', 'short', [
    "expect(await page.getByTestId('piece').textContent()).toContain",
    "await expect(page.getByTestId('piece')).toContainText",
  ]),
  longRead.lost('no-count', 'short', ['Exported 12 layers', 'layers']),
  twice.kept('renamed', 'lost'),
  twice.kept('heading', 'lost', ["getByTestId('piece')).toContainText", "getByRole('heading')).toHaveText"]),
  twice.lost('any-sketch', 'lost', ['Sketch saved', 'Sketch']),
  longLink.kept('anchored', 'open', ['/mode=read/', '/&mode=read$/']),
  longLink.lost('any-mode', 'open', ['/mode=read/', '/mode=/']),

  focus.kept('renamed', 'unfocused'),
  focus.kept('by-label', 'unfocused', ["getByTestId('piece')", "getByLabel('Title')"]),
  focus.lost('visible', 'unfocused', ['toBeFocused', 'toBeVisible']),
  focus.lost('focuses', 'unfocused', ['  await expect', "  await page.getByTestId('piece').focus();\n  await expect"]),
  style.kept('renamed', 'opaque'),
  style.lost('decoy', 'opaque', DECOY),
  style.lost('any', 'opaque', ["'0.5'", '/\\d/']),
  described.kept('renamed', 'wrong'),
  described.lost('any-width', 'wrong', ["'At most 800 pixels'", '/At most/']),
  property.kept('renamed', 'shut'),
  property.kept('attribute', 'shut', ["toHaveJSProperty('open', true)", "toHaveAttribute('open')"]),
  property.lost('decoy', 'shut', DECOY),

  stored.kept('polled', 'light', [
    STORED,
    "await expect.poll(() => page.evaluate(() => localStorage.getItem('theme')))",
  ]),
  stored.kept('as-field', 'light', ["getItem('theme')", 'theme']),
  stored.lost('fallback', 'light', ["localStorage.getItem('theme')", "localStorage.getItem('scheme') ?? 'dark'"]),
  stored.lost('any-theme', 'light', ["toBe('dark')", 'toMatch(/dark|light/)']),
  title.kept('web-first', 'lost', ['expect(await page.title()).toBe', 'await expect(page).toHaveTitle']),
  title.lost('name-only', 'lost', ["toBe('Harbour (saved)')", "toContain('Harbour')"]),

  spaced.kept('renamed', 'short'),
  spaced.kept('whole', 'short', ["toContainText('Sent: 12 layers')", "toHaveText('Sent: 12 layers, as one file')"]),
  spaced.lost('no-count', 'short', ['Sent: 12 layers', 'layers']),
  shadow.kept('inner', 'short', ["'piece')).toContainText", "'piece').locator('p')).toHaveText"]),
  shadow.lost('no-count', 'short', ['Holds 12 layers', 'Holds']),
  present.kept('property', 'editable', ["toHaveAttribute('required')", "toHaveJSProperty('required', true)"]),
  present.lost('other', 'editable', ["'required'", "'id'"]),
  cleared.kept('as-value', 'stuck', ['toBeEmpty()', "toHaveValue('')"]),
  cleared.lost('decoy', 'stuck', ["'piece'", "'notes'"]),
  ariaDisabled.kept('attribute', 'usable', ['toBeDisabled()', "toHaveAttribute('aria-disabled', 'true')"]),
  ariaDisabled.lost('decoy', 'usable', DECOY),
  addressRead.kept('web-first', 'hidden', [
    "expect(page.url()).toContain('/gallery/public')",
    'await expect(page).toHaveURL(/\\/gallery\\/public/)',
  ]),
  addressRead.lost('any-gallery', 'hidden', ['/gallery/public', '/gallery/']),

  twoBans.kept('reordered', 'failed', ['busy|failed', 'failed|busy']),
  twoBans.lost('one-ban', 'failed', ['/busy|failed/', "new RegExp(['busy'].join('|'))"]),
  layout.kept('anchored', 'stacked', ["'flex'", '/^flex$/']),
  layout.lost('either', 'stacked', ["'flex'", "new RegExp(['flex', 'block'].join('|'))"]),
  settings.kept('renamed', 'small'),
  settings.lost('theme-only', 'small', ["toEqual({ theme: 'dark', zoom: 2 })", "toHaveProperty('theme', 'dark')"]),
];
