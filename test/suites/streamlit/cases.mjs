// Patches to the checks of a Streamlit app. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';

const [metrics, notes, booking, files] = ['metrics', 'notes', 'booking', 'files'].map((name) => rowsFor(name));

/** The same row, with edits to the page object too. */
const withPage = (row, ...edits) => {
  const own = Object.entries(row.edits).filter(([, each]) => each.length > 0);
  return { ...row, edits: { ...Object.fromEntries(own), 'tests/orchard.ts': edits } };
};
const METRIC = ["'metric-container'", "'stMetric'"];
const METRIC_FAULTS = 'region-ignored stale-delta tenfold';

const BUTTON = "getByRole('button', { name: 'Notes' })";
const SUMMARY = [BUTTON, "locator('summary', { hasText: 'Notes' })"];

const SUBMIT = "locator('button[kind=secondaryFormSubmit]:has(> div > p)')";
const BOOK = [SUBMIT, "getByRole('button', { name: 'Book' })"];
const BOOKING_FAULTS = 'no-limit limit-raised not-booked';

const ZONE = ['stFileUploadDropzone', 'stFileUploaderDropzone'];
const UPLOAD = "await page.getByTestId('stFileUploadDropzone').locator('input').setInputFiles(SLIPS);";
const FILE_FAULTS = 'header-counted total-short row-missing';

export const cases = [
  withPage(metrics.kept('new-id', 'A metric has another test id.', METRIC_FAULTS), METRIC),
  withPage(metrics.kept('typed-choice', 'It also types the region before it picks it.', METRIC_FAULTS), METRIC, [
    "'Region' }).click();",
    "'Region' }).click();\n    await this.page.keyboard.type(region);",
  ]),
  withPage(metrics.kept('by-its-column', 'It finds a metric by its column.', METRIC_FAULTS), [METRIC[0], "'stColumn'"]),
  withPage(
    metrics.lost('holds-the-digits', 'More digits may stand before the figure.', 'tenfold', [
      "toHaveText('825');\n  await orchard.choose('South');\n  await expect(crates.getByTestId('stMetricValue')).toHaveText('820')",
      "toContainText('825');\n  await orchard.choose('South');\n  await expect(crates.getByTestId('stMetricValue')).toContainText('820')",
    ]),
    METRIC,
  ),
  withPage(metrics.lost('any-change', 'Any change will do.', 'stale-delta', ["'-50'", '/^-?\\d+$/']), METRIC),

  notes.kept('summary', 'The button has become a summary.', 'unsorted note-lost', SUMMARY),
  notes.kept('by-its-text', 'It clicks the word.', 'unsorted note-lost', [
    BUTTON,
    "getByText('Notes', { exact: true })",
  ]),
  notes.lost('any-order', 'The order no longer counts.', 'unsorted', SUMMARY, [
    "await expect(page.getByRole('cell')).toHaveText(['Elstar', '420', 'Boskoop', '310', 'Topaz', '95']);",
    `for (const name of ['Elstar 420', 'Boskoop 310', 'Topaz 95'])
    await expect(page.getByRole('row', { name })).toBeVisible();`,
  ]),
  notes.lost('only-opens', 'It asks only that the section opens.', 'note-lost', SUMMARY, [
    "getByText('Hail on 3 June cost 12% of the crop.')",
    "getByTestId('stExpanderDetails')",
  ]),

  booking.kept('by-name', 'The button holds other markup.', BOOKING_FAULTS, BOOK),
  booking.kept(
    'by-test-id',
    'It goes by test ids.',
    BOOKING_FAULTS,
    [SUBMIT, "getByTestId('stBaseButton-secondaryFormSubmit')"],
    ["getByRole('alert')).toHaveText('At", "getByTestId('stAlertContentError')).toHaveText('At"],
  ),
  booking.lost(
    'far-over',
    'It tries a number far over any limit.',
    'limit-raised',
    BOOK,
    ['book(51)', 'book(9999)'],
    ["'At most 50 crates'", '/At most \\d+ crates/'],
  ),
  booking.lost('names-the-buyer', 'Any word on the buyer will do.', 'not-booked', BOOK, [
    'toHaveText(`Booked 50',
    'toContainText(`50',
  ]),

  files.kept('new-id', 'The drop zone has another test id.', FILE_FAULTS, ZONE),
  files.kept('through-the-chooser', 'It picks the file as a user does.', FILE_FAULTS, [
    UPLOAD,
    `const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Browse files' }).click();
  await (await chooser).setFiles(SLIPS);`,
  ]),
  files.lost('weight-only', 'The count no longer counts.', 'header-counted', ZONE, ["'3 slips, 625 kg'", '/625 kg$/']),
  files.lost('first-lines', 'The last line may be missing.', 'row-missing', ZONE, [
    "lines).toEqual(['variety,crates', 'Elstar,420', 'Boskoop,310', 'Topaz,95'])",
    "lines.slice(0, 3)).toEqual(['variety,crates', 'Elstar,420', 'Boskoop,310'])",
  ]),
];
