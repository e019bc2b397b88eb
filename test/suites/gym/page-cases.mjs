import { before, repairedRows } from '../common/rows.mjs';

const HEADLINE = ["'head'", "'headline'"];
const frame = repairedRows('no-frame', [".frameLocator('iframe')", '']);
const confirm = repairedRows('no-confirm', ["  await page.getByRole('button', { name: 'Confirm' }).click();\n", '']);
const steps = repairedRows(
  'two-steps',
  before("await page.getByLabel('Locker')", "await page.getByRole('button', { name: 'Next' }).click();"),
);
const radios = repairedRows('radios', [
  "getByRole('radio', { name: 'Yearly' }).check()",
  "getByLabel('Plan').selectOption('Yearly')",
]);
const second = repairedRows(
  'second-page',
  before(
    'await expect',
    "await page.getByRole('row').first().waitFor();\n  await page.getByLabel('Search').fill('Zoe');",
  ),
);
const own = repairedRows('own-page');
const split = repairedRows('split-text');
const DUE = "getByText('Due: €42')).toBeVisible()";
const back = repairedRows('back', HEADLINE);
const signOut = repairedRows('sign-out', HEADLINE);
const sent = repairedRows('sent', HEADLINE);
const listeners = repairedRows('listeners', HEADLINE);
const parsed = repairedRows('parsed', HEADLINE);
const looks = repairedRows('looks', HEADLINE);

export const pageCases = [
  frame.kept('in-the-page', 'wrong-hours'),
  confirm.kept('step-dropped', 'not-left'),
  steps.kept('next', 'wrong-locker'),
  radios.kept('selected', 'wrong-fee'),
  second.kept('searched-for', 'wrong-plan'),

  own.kept('by-address', 'wrong-phone', ['/account', '/account/contact']),
  own.kept(
    'by-link',
    'wrong-phone',
    before('await expect', "await page.getByRole('link', { name: 'Contact' }).click();"),
  ),

  split.kept('after-its-label', 'wrong-sum', [DUE, `locator('dt:text-is("Due") + dd:visible')).toHaveText('€42')`]),
  split.lost('anywhere', 'wrong-sum', [DUE, "getByText('€42').first()).toBeVisible()"]),

  back.kept('renamed', 'back-forgets'),
  back.lost('set-again', 'back-forgets', [
    'goBack();',
    "goBack();\n  await page.getByRole('button', { name: 'Evening' }).click();",
  ]),

  signOut.kept('renamed', 'still-in'),
  signOut.lost(
    'cookies-cleared',
    'still-in',
    before("await page.goto('/private')", 'await page.context().clearCookies();'),
  ),
  signOut.lost(
    'another-visitor',
    'still-in',
    before("await page.goto('/private')", 'page = await page.context().browser()!.newPage();'),
  ),

  sent.kept('field-by-field', 'wrong-spots', [
    "expect(sent).toEqual({ course: 'yoga', spots: 1 })",
    "expect(sent).toStrictEqual({ spots: 1, course: 'yoga' })",
  ]),
  sent.lost('any-number', 'wrong-spots', ['spots: 1', 'spots: expect.any(Number)']),
  sent.lost('overwritten', 'wrong-spots', [
    '(await asked).postDataJSON()',
    '{ ...(await asked).postDataJSON(), spots: 1 }',
  ]),

  listeners.kept('renamed', 'warns'),
  listeners.lost('server-errors-only', 'request-lost', ['400', '500']),
  listeners.lost('no-warnings', 'warns', ["'warning'", "'error'"]),

  parsed.kept('parse-float', 'sign-flipped', ['Number(', 'Number.parseFloat(']),
  parsed.lost('digits-only', 'sign-flipped', ["'€'", '/[^\\d.]/g']),
  parsed.lost('rounded', 'cents-off', ['expect(euros).toBe(12.5)', 'expect(Math.round(euros)).toBe(13)']),

  looks.kept('renamed', 'button-tiny'),
  looks.lost('any-dark-colour', 'wrong-colour', ["'rgb(0, 90, 0)'", '/^rgb\\(0,/']),
  looks.lost('any-height', 'button-tiny', ['44', '10']),
  looks.lost('any-robots', 'hidden', ["'index, follow'", '/follow$/']),
];
