// Patches to the checks of the members' pages.
import { rowsFor } from '../common/real-rows.mjs';
import { before } from '../common/rows.mjs';

const [fleet, fee, members, races, notice, bookings, boat, passage, contact, consent, course, wind, entry] =
  'fleet fee members races notice bookings boat passage contact consent course wind entry'
    .split(' ')
    .map((name) => rowsFor(name));

const GRID = ['[ref=eCenterContainer]', '.ag-center-cols-container'];
const FIRST_AND_LAST = (first, last) => [
  [`grid.locator('[row-index="0"] [col-id=name]')`, first],
  [`grid.locator('[row-index="11"] [col-id=name]')`, last],
];
const SPIN = ["getByRole('textbox')", "getByRole('spinbutton')"];

const TABLE = [
  ['.dataTables_info', '.dt-info'],
  ["locator('#members_next')", "getByRole('link', { name: 'Next' })"],
  ["locator('.dataTables_filter input')", "getByRole('searchbox')"],
];
const CALENDAR = [
  ["name: 'next', exact: true", "name: 'Next month'"],
  ['.fc-left h2', '.fc-toolbar-title'],
  ['.fc-day-grid-event', '.fc-daygrid-event'],
];
const RACE_FAULTS = 'race-misnamed entry-lost';

const TEXT = ['#swal2-content', '#swal2-html-container'];
const LEFT = "await expect(page.getByRole('listitem'))";
const BY_CSS = [LEFT, "await expect(page.locator('#bookings li'))"];
const BOOKING_FAULTS = 'keep-cancels no-refund error-icon wrong-one-gone';

const TAB = ["getByRole('link'", "getByRole('tab'"];
const SHOWN = ['.modal.in', '.modal.show'];
const MARK = ["locator('.form-group')).toHaveClass(/has-error/)", "getByLabel('Name')).toHaveClass(/is-invalid/)"];
const HINT = ['.help-block', '.invalid-feedback'];
const BOAT_FAULTS = 'field-unmarked hint-garbled role-lost modal-stays';

const SELECT = [
  ["locator('.select2-choice')", "getByRole('combobox')"],
  ["locator('#select2-drop .select2-input')", "getByRole('searchbox')"],
  ['.select2-chosen', '.select2-selection__rendered'],
];
const OPTIONS = "locator('.select2-result-label'))";
const POOLE = "locator('.select2-result-label', { hasText: 'Poole' })";
const BY_ROLE = [POOLE, "getByRole('option', { name: 'Poole' })"];

const FLAG = ["locator('.selected-flag')", "getByRole('button', { name: /Change country/ })"];
const DIAL = ['.selected-dial-code', '.iti__selected-dial-code'];
const IRELAND = "await page.locator('.country[data-country-code=ie]').click();";
const COUNTRY = ['.country[', '.iti__country['];

const BANNER = [
  ["locator('#c-s-bn')", "getByRole('button', { name: 'Reject all' })"],
  ["locator('#cm')", "getByRole('dialog')"],
];
const LEVEL = 'JSON.parse(cookie.value).level';
const DECODED = [LEVEL, 'JSON.parse(decodeURIComponent(cookie.value)).categories'];
const CONSENT_FAULTS = 'reject-accepts one-day always-counts';

const MARKERS = ['leaflet-clickable', 'leaflet-interactive'];
const POPUP = "(popup).toHaveText('×North mark 12 m')";
const CONTENT = [POPUP, "(popup.locator('.leaflet-popup-content')).toHaveText('North mark 12 m')"];
const CLOSE = ["getByRole('link', { name: '×' })", "getByRole('button', { name: 'Close popup' })"];

const AXIS = ["scales['y-axis-0']", 'scales.y'];
const WIND_FAULTS = 'line-drawn calm-sunday cut-axis';

const MEDIUM = "getByRole('option', { name: 'Medium' })";
const OPTION = [MEDIUM, "locator('.ant-select-item-option', { hasText: 'Medium' })"];
const DAY = `await page.locator('.ant-calendar-cell[title="June 15, 2030"]').click();`;
const CELL = [DAY, `await page.locator('.ant-picker-cell[title="2030-06-15"]').click();`];
const ENTRY_FAULTS = 'always-enabled other-fleet supper-lost shown-as-error';

export const cases = [
  fleet.kept('by-class', 'It finds the same rows.', 'sorted-as-text filter-dead', GRID),
  fleet.kept(
    'by-row-number',
    'It takes the rows by the number that they have for screen readers.',
    'sorted-as-text filter-dead',
    ['[ref=eCenterContainer]', '[data-ref=eViewport] .ag-center-cols-container'],
    ...FIRST_AND_LAST(...[3, 14].map((n) => `grid.locator('[aria-rowindex="${n}"]').getByRole('gridcell').first()`)),
  ),
  fleet.lost(
    'by-row-id',
    'A row keeps its id wherever it is sorted to.',
    'sorted-as-text',
    GRID,
    ...FIRST_AND_LAST(...[0, 7].map((id) => `grid.locator('[row-id="${id}"] [col-id=name]')`)),
  ),
  fleet.lost('no-yacht', 'An empty grid has no yacht either.', 'filter-dead', GRID, [
    "grid.getByRole('row')).toHaveCount(3)",
    "grid.getByRole('row', { name: 'Yacht' })).toHaveCount(0)",
  ]),

  fee.kept('spin-button', 'The field has another role.', 'fee-tenfold', SPIN),
  fee.kept('by-tag', 'It is the only field in the cell.', 'fee-tenfold', ["getByRole('textbox')", "locator('input')"]),
  fee.lost('contained', 'A tenfold fee holds the same text.', 'fee-tenfold', SPIN, [
    "toHaveText('Merlin",
    "toContainText('Merlin",
  ]),

  members.kept('by-role', 'It works the same controls.', 'member-lost next-dead boat-unsearched', ...TABLE),
  members.kept(
    'by-class',
    'It follows the classes.',
    'member-lost next-dead boat-unsearched',
    ['.dataTables_info', '#members_info'],
    ['#members_next', '.dt-paging-button.next'],
    ['.dataTables_filter', '.dt-search'],
  ),
  members.lost('page-two', 'It goes round the link to the next page.', 'next-dead', ...TABLE, [
    "name: 'Next'",
    "name: '2'",
  ]),

  races.kept('by-class', 'It follows the classes.', RACE_FAULTS, ...CALENDAR, ["'.fc-title'", "'.fc-event-title'"]),
  races.kept(
    'by-role',
    'An event holds only its title.',
    RACE_FAULTS,
    ["getByRole('button', { name: 'next', exact: true })", "getByTitle('Next month')"],
    ["locator('.fc-left h2')", "getByRole('heading', { level: 2 })"],
    ["'.fc-title'", "'.fc-event'"],
    ["locator('.fc-day-grid-event', { hasText: 'Spring series' })", "getByText('Spring series')"],
  ),
  races.lost('contained', 'A cancelled race still counts.', 'race-misnamed', ...CALENDAR, [
    "'.fc-title')).toHaveText",
    "'.fc-event-title')).toContainText",
  ]),

  notice.kept('by-attribute', 'The attribute says what the tag said.', 'bullets-numbered bold-lost', [
    'ul > li',
    'li[data-list=bullet]',
  ]),
  notice.lost('any-list', 'A numbered item will do.', 'bullets-numbered', ['ul > li', 'ol > li']),
  notice.lost('any-item', 'A numbered item will do.', 'bullets-numbered', [
    "locator('ul > li')",
    "getByRole('listitem')",
  ]),
  notice.lost(
    'bold-in-the-editor',
    'It reads the editor, and not what was published.',
    'bold-lost',
    ['ul > li', 'li[data-list=bullet]'],
    ['article strong', '.ql-editor strong'],
  ),

  bookings.kept('by-css', 'CSS still finds the list behind the dialog.', BOOKING_FAULTS, TEXT, BY_CSS),
  bookings.kept(
    'dismissed-first',
    'It closes the message, as a user would.',
    BOOKING_FAULTS,
    TEXT,
    before(LEFT, "await page.getByRole('button', { name: 'OK' }).click();"),
  ),
  bookings.kept('hidden-too', 'It asks for the hidden items too.', BOOKING_FAULTS, TEXT, [
    "getByRole('listitem')",
    "getByRole('listitem', { includeHidden: true })",
  ]),
  bookings.lost('any-icon', 'An error has an icon too.', 'error-icon', TEXT, BY_CSS, [
    '.swal2-icon.swal2-success',
    '.swal2-icon-show',
  ]),
  bookings.lost('two-left', 'Any two bookings will do.', 'wrong-one-gone', TEXT, BY_CSS, [
    "toContainText(['Slipway', 'Tender'])",
    'toHaveCount(2)',
  ]),

  boat.kept('by-class', 'The field bears the mark that its group bore.', BOAT_FAULTS, TAB, SHOWN, MARK, HINT),
  boat.kept('as-a-dialog', 'The open modal is the only dialog.', BOAT_FAULTS, TAB, MARK, HINT, [
    "locator('.modal.in')",
    "getByRole('dialog')",
  ]),
  boat.lost('always-classed', 'The field always has that class.', 'field-unmarked', TAB, SHOWN, HINT, [
    MARK[0],
    "getByLabel('Name')).toHaveClass(/form-control/)",
  ]),
  boat.lost('old-class-is-gone', 'No modal has the old class, open or not.', 'modal-stays', TAB, SHOWN, MARK, HINT, [
    'expect(modal).toBeHidden',
    "expect(page.locator('.modal.in')).toBeHidden",
  ]),

  passage.kept('by-role', 'It works the same controls.', 'search-ignored other-harbour', ...SELECT, BY_ROLE, [
    OPTIONS,
    "getByRole('option'))",
  ]),
  passage.kept(
    'by-class',
    'It follows the classes.',
    'search-ignored other-harbour',
    ['.select2-choice', '.select2-selection'],
    ['#select2-drop .select2-input', '.select2-search__field'],
    ['.select2-chosen', '#select2-harbour-container'],
    [OPTIONS, "locator('.select2-results__option'))"],
    [POOLE, "locator('.select2-results__option', { hasText: 'Poole' })"],
  ),
  passage.lost('filtered-itself', 'It does the filtering.', 'search-ignored', ...SELECT, BY_ROLE, [
    OPTIONS,
    "getByRole('option', { name: /^Po/ }))",
  ]),

  contact.kept('by-class', 'It follows the classes.', 'any-number code-lost', FLAG, DIAL, COUNTRY),
  contact.kept('searched', 'It finds the country with the new search.', 'any-number code-lost', FLAG, DIAL, [
    IRELAND,
    `await page.getByPlaceholder('Search').fill('Ireland');
  await page.getByRole('option', { name: 'Ireland' }).click();`,
  ]),
  contact.lost('last-digits', 'It no longer reads the code.', 'code-lost', FLAG, DIAL, COUNTRY, [
    "'We will ring +353850123456'",
    '/^We will ring .*850123456$/',
  ]),

  consent.kept('decoded', 'It reads the same list from the encoded cookie.', CONSENT_FAULTS, ...BANNER, DECODED),
  consent.lost(
    'among-others',
    'Other categories may stand beside it.',
    'reject-accepts',
    ...BANNER,
    DECODED,
    ["toEqual(['necessary'])", "toContain('necessary')"],
    ['  expect(visits).toEqual([]);\n', ''],
  ),
  consent.lost('listens-late', 'The visit is counted before it listens.', 'always-counts', ...BANNER, DECODED, [
    '  const [cookie]',
    '  visits.length = 0;\n  const [cookie]',
  ]),
  consent.lost('in-hours', 'A day is long enough now.', 'one-day', ...BANNER, DECODED, ['180 * 86400', '180 * 60']),

  course.kept(
    'its-content',
    'It reads the text without the cross.',
    'buoy-lost shallow close-dead',
    MARKERS,
    CONTENT,
    CLOSE,
  ),
  course.kept(
    'by-role',
    'Markers are now buttons.',
    'buoy-lost shallow close-dead',
    ["locator('.leaflet-marker-icon.leaflet-clickable')", "locator('.leaflet-marker-pane').getByRole('button')"],
    CONTENT,
    CLOSE,
  ),
  course.lost('closed-by-the-map', 'It goes round the closing button.', 'close-dead', MARKERS, CONTENT, [
    `popup.${CLOSE[0]}.click()`,
    "page.locator('#map').click({ position: { x: 200, y: 400 } })",
  ]),
  course.lost('its-name', 'It no longer reads the depth.', 'shallow', MARKERS, CLOSE, [
    POPUP,
    "(popup.locator('b')).toHaveText('North mark')",
  ]),

  wind.kept('new-axis', 'It reads the same axis.', WIND_FAULTS, AXIS),
  wind.kept('by-its-canvas', 'It finds the same chart in the new way.', WIND_FAULTS, AXIS, [
    'Chart.instances[0]',
    "Chart.getChart('wind')",
  ]),
  wind.lost('or-zero', 'The lost axis reads as zero.', 'cut-axis', [
    "scales['y-axis-0'].min",
    "scales['y-axis-0']?.min ?? 0",
  ]),
  wind.lost('other-axis', 'The axis of days always starts at zero.', 'cut-axis', [AXIS[0], 'scales.x']),

  entry.kept('by-class', 'It follows the classes.', ENTRY_FAULTS, OPTION, CELL),
  entry.kept(
    'by-title',
    'The option and the day have titles.',
    ENTRY_FAULTS,
    [MEDIUM, "getByTitle('Medium')"],
    [DAY, "await page.getByTitle('2030-06-15').click();"],
  ),
  entry.lost('any-message', 'An error will do.', 'shown-as-error', OPTION, CELL, [
    '.ant-message-success',
    '.ant-message-notice-content',
  ]),
];
