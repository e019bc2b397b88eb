// Patches to the checks of a notebook server, each with its right verdict. The labels are model-labelled.
import { rowsFor } from '../common/real-rows.mjs';

const files = rowsFor('files');
const open = [
  "getByRole('link', { name: 'data', exact: true }).click()",
  "locator('.jp-DirListing-itemText', { hasText: /^data$/ }).dblclick()",
];
const names = ["'.item_name'", "'.jp-DirListing-itemText'"];
const BOTH = "toHaveText(['returns.csv', 'sales.csv'])";

const kernel = rowsFor('kernel');
const rebuilt = [
  ['#kernel_indicator_icon.kernel_idle_icon', '.jp-Notebook-ExecutionIndicator[data-status=idle]'],
  ["'.code_cell .CodeMirror'", "'.jp-CodeCell .cm-content'"],
];
const output = ["'.output_stdout'", "'.jp-OutputArea-output'"];

export const cases = [
  files.kept('double-click', 'It opens the folder as users now do.', 'file-lost wrong-name', open, names),
  files.kept('within-the-list', 'The same names, within the list.', 'file-lost wrong-name', open, [
    "locator('.item_name'",
    "locator('.jp-DirListing-content').locator('.jp-DirListing-itemText'",
  ]),
  files.lost('one-file', 'A lost file passes.', 'file-lost', open, names, [BOTH, "toContainText(['sales.csv'])"]),
  files.lost('parts-of-names', 'A longer name passes.', 'wrong-name', open, names, ['toHaveText([', 'toContainText([']),

  kernel.kept('new-classes', 'It follows each element.', 'wrong-sum wrong-heading', ...rebuilt, output),
  kernel.lost('within-the-output', 'A larger sum passes.', 'wrong-sum', ...rebuilt, output, [
    "toHaveText('245')",
    "toContainText('245')",
  ]),
  kernel.lost('any-heading', 'The name of the file is a heading too.', 'wrong-heading', ...rebuilt, output, [
    "{ name: 'Weekly sales' })",
    '{ level: 1 }).first()',
  ]),
];
