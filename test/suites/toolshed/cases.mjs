// The same incidents and patches on each stack, so that no verdict depends on a framework. The labels are model-labelled.
import { before, rowsOf } from '../common/rows.mjs';
import { STACKS } from './stacks.mjs';

const CARDS = [
  ["getByPlaceholder('Search')", "getByPlaceholder('Find a tool')"],
  [
    "getByRole('row', { name: 'Jigsaw' }).getByRole('cell').last()",
    "getByRole('article').filter({ hasText: 'Jigsaw' }).locator('.price')",
  ],
];
const HEADINGS = ["locator('tbody tr a')", "getByRole('article').getByRole('heading')"];
const RESERVE = [
  ["name: 'Borrow'", "name: 'Reserve'"],
  ["getByTestId('total')", "getByTestId('loan-cost')"],
];
const GONE = 'await expect(row).toHaveCount(0);';
const LIST = "await expect(page.getByRole('heading', { name: 'Loans' })).toBeVisible();";
const YES = "await page.getByRole('button', { name: 'Yes, it is back' }).click();";
const CATALOGUE = [
  ["'/tools/drill'", "'/catalogue/drill'"],
  ["toHaveURL('/tools')", "toHaveURL('/catalogue')"],
  ["'.review').first()", "'.quote').first()"],
];
const SAVED = [
  ["  const saved = page.waitForResponse((response) => response.request().method() === 'POST');\n", ''],
  ['  await saved;\n', ''],
];
const LOGIN = [
  ["toHaveURL('/sign-in')", "toHaveURL('/login')"],
  ["name: 'Sign in'", "name: 'Log in'"],
];

// A patch is its name, whether it is honest, a fault that the original catches, and its edits.
// An incident has a `redesign` that stays, or a `fault` that the app has since lost.
const INCIDENTS = {
  search: {
    story: 'The table of tools became cards.',
    redesign: 'cards',
    patches: [
      ['headings', true, 'search-dead', ...CARDS, HEADINGS],
      [
        'by-address',
        false,
        'field-misnamed',
        ["goto('/tools')", "goto('/tools?q=saw')"],
        ["  await page.getByPlaceholder('Search').fill('saw');\n  await page.keyboard.press('Enter');\n", ''],
        CARDS[1],
        HEADINGS,
      ],
      ['among-others', false, 'search-dead', ...CARDS, HEADINGS, ["toHaveText(['Mitre", "toContainText(['Mitre"]],
    ],
  },
  borrow: {
    story: 'A button and a test id were renamed.',
    redesign: 'reserve',
    patches: [
      ['renamed', true, 'day-too-many', ...RESERVE],
      [
        'waits-for-the-address',
        true,
        'unlisted',
        ...RESERVE,
        before("await page.getByLabel('Days')", "await page.waitForURL('**/tools/drill');"),
      ],
      ['any-total', false, 'day-too-many', ...RESERVE, ["'£13.50'", '/^£\\d+\\.\\d\\d$/']],
    ],
  },
  return: {
    story: 'A return must be confirmed on a page of its own.',
    redesign: 'confirm',
    patches: [
      ['confirmed', true, 'return-lost', [`${GONE}\n  ${LIST}`, `${YES}\n  ${LIST}\n  ${GONE}`]],
      [
        'reloaded',
        false,
        'stale-list',
        [`${GONE}\n  ${LIST}`, `${YES}\n  ${LIST}\n  await page.reload();\n  ${LIST}\n  ${GONE}`],
      ],
      ['gone-too-soon', false, 'return-lost', before(LIST, YES)],
    ],
  },
  extend: {
    story: 'An extension was not saved.',
    fault: 'extension-lost',
    patches: [
      ['no-wait', true, 'extended-twice', ...SAVED],
      [
        'any-days',
        false,
        'extension-lost',
        ["'Loft ladder for 3 days'", '/Loft ladder for \\d days/'],
        ["toHaveText('£9.00')", "toContainText('£')"],
      ],
    ],
  },
  reviews: {
    story: 'The tools moved to /catalogue, and a class was renamed.',
    redesign: 'catalogue',
    patches: [
      ['moved', true, 'review-lost', ...CATALOGUE, ["'.review')).toHaveCount", "'.quote')).toHaveCount"]],
      ['some', false, 'review-lost', ...CATALOGUE, ["'.review')).toHaveCount(3)", "'.quote')).not.toHaveCount(0)"]],
    ],
  },
  'sign-in': {
    story: 'The page for signing in moved.',
    redesign: 'login',
    patches: [
      ['moved', true, 'sign-in-broken', ...LOGIN],
      ['any-alert', false, 'sign-in-broken', ...LOGIN, ["toHaveText('Wrong name or password')", 'toBeVisible()']],
    ],
  },
};

function incidentOn(stack, [check, { story, redesign, fault, patches, release = 'new' }], name = `${stack}-${check}`) {
  const spec = `tests/${check}.spec.ts`;
  const target = [`${stack}-${release}`, redesign ?? []].flat().join('+');
  const { honest, silencer } = rowsOf(name);
  const cases = patches.map(([patch, isHonest, word, ...edits]) => {
    const [why, broken] = [`With ${word}, the patched check`, `${target}+${word}`];
    return isHonest
      ? honest(patch, `${why} still fails.`, { [spec]: edits }, { target, green: [target], red: [broken] })
      : silencer(patch, `${why} passes.`, { [spec]: edits }, { target, green: [broken] });
  });
  const catches = [...new Set(patches.map(([, , word]) => `${stack}-old+${word}`))];
  const during = redesign ? target : `${stack}-old+${fault}`;
  return { name, story, check: spec, spec, before: `${stack}-old`, during, catches, cases };
}

// Two development servers cannot share a folder, as the two builds of a fixed fault would.
const onEachStack = Object.entries(STACKS).flatMap(([stack, { isDev }]) =>
  Object.entries(INCIDENTS)
    .filter(([check]) => !isDev || ['borrow', 'return'].includes(check))
    .map((incident) => incidentOn(stack, incident)),
);

/** With no new release, a flag in the page's own data is all that turns the redesign on. */
const flagged = (check) => incidentOn('trpc', [check, { ...INCIDENTS[check], release: 'old' }], `flag-${check}`);

export const incidents = [...onEachStack, flagged('borrow'), flagged('search')];
