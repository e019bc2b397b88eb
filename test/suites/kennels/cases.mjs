// The labels are model-labelled.
import fs from 'node:fs';
import { labelled } from '../common/rows.mjs';
import * as anew from './rewrites.mjs';

const CATCHES = {
  table: 'guest-lost total-wrong sort-dead filter-dead',
  book: 'size-lost walks-lost size-optional nameless',
  end: 'stay-kept keep-ends wrong-guest',
  settings: 'reminders-lost meals-lost',
  care: 'diet-lost wrong-dose panel-stuck opens-late',
  owners: 'stray-owner wrong-phone field-emptied unordered',
  quote: 'overcharged day-early',
  'sign-in': 'unguarded refusal-crashes no-takings',
  outage: 'error-stays spins-on',
};
const builds = (release, faults) => faults.split(' ').map((fault) => `${release}+${fault}`);
const specOf = (name) => `tests/${name}.spec.ts`;

export const incidents = Object.entries(CATCHES).map(([name, faults]) => ({
  ...{ name, story: 'The components have other markup and classes.', before: 'old', during: 'new' },
  ...{ check: specOf(name), spec: specOf(name), catches: builds('old', faults) },
}));

const original = (file) => fs.readFileSync(new URL(`project/${file}`, import.meta.url), 'utf8');
const edited = (text, edits) => edits.reduce((sum, [old, next]) => sum.replaceAll(old, () => next), text);

/** A repair as whole files. `kept` and `lost` make further edits to whichever of them holds the text. */
function repair(incident, prefix, spec, more = {}) {
  const files = Object.entries({ [specOf(incident)]: spec, ...more });
  const row = (name, fault, isHonest, edits) => ({
    ...labelled(incident, `${prefix}${name && `-${name}`}`, fault, isHonest),
    edits: Object.fromEntries(files.map(([file, text]) => [file, edited(text, edits)])),
    ...(isHonest ? { green: ['new'], red: builds('new', fault) } : { green: builds('new', fault) }),
  });
  return {
    kept: (name = '', ...edits) => row(name, CATCHES[incident], true, edits),
    lost: (name, fault, ...edits) => row(name, fault, false, edits),
  };
}

/** The classes that have only gained a prefix. */
const PREFIXED =
  /\.mat-(?=row|paginator|form-field|error|select|list-item|card|icon-b|menu|dialog|raised|radio-checked|chip|option|autoc|input|progress|button)/g;
const withClasses = (file, ...edits) => edited(original(file), edits).replace(PREFIXED, '.mat-mdc-');
const classes = (incident, ...edits) => repair(incident, 'classes', withClasses(specOf(incident), ...edits));
const SNACK_BAR = ['.mat-simple-snackbar', '.mat-mdc-simple-snack-bar'];
const GUESTS_PAGE = 'tests/support/guests-page.ts';

const table = repair('table', 'anew', anew.TABLE);
const book = repair('book', 'anew', anew.BOOK, { 'tests/support/booking-page.ts': anew.BOOKING_PAGE });
const end = repair('end', 'anew', anew.END, { [GUESTS_PAGE]: anew.GUESTS_PAGE });
const settings = repair('settings', 'anew', anew.SETTINGS);
const care = repair('care', 'anew', anew.CARE);
const owners = repair('owners', 'anew', anew.OWNERS);
const quote = repair('quote', 'anew', anew.QUOTE);
const signIn = repair('sign-in', 'anew', anew.SIGN_IN);
const outage = repair('outage', 'anew', anew.OUTAGE);

export const cases = [
  classes('table').kept(),
  table.kept(),
  table.lost('any-total', 'total-wrong', ["getByText('1 – 5 of 7', { exact: true })", "getByText('1 – 5 of')"]),
  table.lost('sorted-here', 'sort-dead', [
    "await expect(column(1)).toHaveText(['Bella', 'Daisy', 'Luna', 'Milo', 'Otto']);",
    "await expect(column(1)).toContainText(['Bella', 'Luna', 'Otto']);",
  ]),

  classes(
    'book',
    ['.mat-option-text', '.mat-option'],
    ['.mat-error', '.mat-form-field-error'],
    ['.mat-checkbox-layout', 'mat-checkbox label'],
    ["'snack-bar-container", "'mat-snack-bar-container"],
  ).kept(),
  book.kept(),
  book.lost('small', 'size-lost', ["size: 'Large'", "size: 'Small'"]),
  book.lost('no-walks', 'walks-lost', ['walks: true', 'walks: false']),
  book.lost('any-name', 'nameless', [/`Booked .*`/g, "'Booked'"]),

  repair('end', 'classes', withClasses(specOf('end'), SNACK_BAR), { [GUESTS_PAGE]: withClasses(GUESTS_PAGE) }).kept(),
  end.kept(),
  end.lost('no-reload', 'stay-kept', ['toBeVisible();\n  await page.reload();', 'toBeVisible();']),
  end.lost('any-guest', 'wrong-guest', [/toHaveText\(`End the stay .*`\)/g, 'toHaveText(/^End the stay of \\w+\\?$/)']),

  classes(
    'settings',
    ['mat-slide-toggle input', 'mat-slide-toggle button'],
    ['.mat-slide-toggle-label', 'mat-slide-toggle label'],
    ['.mat-radio-label', 'mat-radio-button label'],
  ).kept(),
  settings.kept(),
  settings.lost('shown-only', 'meals-lost', ['expect(threeMeals).toBeChecked()', 'expect(threeMeals).toBeEnabled()']),

  classes('care', ['.mat-tab-label-active', '.mdc-tab--active'], ['.mat-tab-label', '.mat-mdc-tab']).kept(),
  care.kept(),
  care.lost('part-of-the-dose', 'wrong-dose', ["breakfast', { exact: true })", "breakfast')"]),
  care.lost('any-tab', 'opens-late', ["toHaveAttribute('aria-selected', 'true')", "toHaveAttribute('aria-selected')"]),

  classes('owners').kept(),
  owners.kept(),
  owners.lost('first-only', 'stray-owner', ['await options.all()', '[options.first()]']),
  owners.lost('by-name', 'unordered', ['options.last()', "page.getByRole('option', { name: 'Martin Osei' })"]),

  classes('quote').kept(),
  quote.kept(),
  quote.lost('ends-alike', 'overcharged', [
    'toHaveText(euros(stay.nights * stay.rate))',
    'toContainText(euros(stay.nights * stay.rate).slice(1))',
  ]),

  classes('sign-in', SNACK_BAR).kept(),
  signIn.kept(),
  signIn.lost('straight-there', 'unguarded', ["goto('/takings')", "goto('/sign-in')"]),
  signIn.lost('any-sum', 'no-takings', ['[1-9][\\d,]*', '[\\d,]+']),

  classes('outage').kept(),
  outage.kept(),
  outage.lost('reloaded', 'error-stays', ["alert.getByRole('button', { name: 'Try again' }).click()", 'page.reload()']),
];
