// Patches that use a control more gently than the original, or look sooner.
import { before, repairedRows } from '../common/rows.mjs';

const [late, typing, rows, context, papers, twice] = ['late', 'typing', 'rows', 'context', 'papers', 'twice'].map(
  (name) => repairedRows(name, ["'Start'", "'Begin'"]),
);
const SHIFT = "click({ modifiers: ['Shift'] })";

export const cases = [
  late.kept('waits-longer', 'fails-later', ['700', '800']),
  late.lost('no-wait', 'fails-later', ['  await page.waitForTimeout(700);\n', '']),
  late.lost('short-wait', 'fails-later', ['700', '10']),
  typing.kept('more-slowly', 'loses-focus', ["'MSKU');\n  await", "'MSKU', { delay: 10 });\n  await"]),
  typing.lost('filled', 'loses-focus', ['pressSequentially', 'fill']),
  rows.kept('renamed', 'no-range'),
  rows.lost(
    'one-by-one',
    'no-range',
    [SHIFT, 'click()'],
    before('await expect(', "await page.getByRole('checkbox').first().click();"),
  ),
  context.kept('renamed', 'no-context-menu'),
  context.lost('by-the-dots', 'no-context-menu', ["'#row').click({ button: 'right' })", "'#dots').click()"]),
  papers.kept('renamed', 'no-pdf'),
  papers.lost('one-file', 'one-file-only', ["paper('crew.txt'), ", '']),
  papers.lost('no-pdf', 'no-pdf', ['manifest.pdf', 'manifest.txt']),
  twice.kept('renamed', 'adds-twice'),
  twice.kept('counted-clicks', 'adds-twice', ['dblclick()', 'click({ clickCount: 2 })']),
  twice.lost('one-click', 'adds-twice', ['dblclick', 'click']),
];
