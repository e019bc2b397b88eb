import { repairedRows } from './rows.mjs';

/**
 * For checks that all break because the test id `open` becomes `start`. `catches` names each with a fault that it
 * catches, which is the fault of its rows unless they name another before their edits.
 */
export function afterRename(catches) {
  const incidents = Object.entries(catches).map(([name, fault]) => ({
    ...{ name, story: 'A test id was renamed.', before: 'v1', during: 'v2', catches: [`v1+${fault}`] },
    ...{ check: `tests/${name}.spec.ts`, spec: `tests/${name}.spec.ts` },
  }));
  function rowsOf(incident) {
    const { kept, lost } = repairedRows(incident, ["'open'", "'start'"]);
    const withFault =
      (row) =>
      (name, ...edits) =>
        typeof edits[0] === 'string' ? row(name, ...edits) : row(name, catches[incident], ...edits);
    return { kept: withFault(kept), lost: withFault(lost) };
  }
  return { incidents, rows: Object.keys(catches).map(rowsOf) };
}

export const START = "await page.getByTestId('start').click();";

export const click = (name) => `await page.getByRole('button', { name: '${name}' }).click();`;

/** The edit that takes a line out. */
export const without = (line) => [`  ${line}\n`, ''];
