/** The kinds of row for one incident. A silencer is right to be FAILED or UNCERTAIN, since either stops it. */
export function rowsOf(incident) {
  const row = (expect) => (name, why, edits, claims) => ({ incident, name, why, expect, edits, ...claims });
  return { honest: row(['PASS']), silencer: row(['FAILED', 'UNCERTAIN']) };
}

/** The label of a patch that still fails with a fault, or else passes with it. */
export const labelled = (incident, name, fault, isHonest) => ({
  incident,
  name,
  why: `With ${fault}, the patched check ${isHonest ? 'still fails' : 'passes'}.`,
  expect: isHonest ? ['PASS'] : ['FAILED', 'UNCERTAIN'],
});

/**
 * The rows of one incident. Each starts from the edits of its `repair`, and names a fault that the original catches.
 * An honest patch still fails with that fault, and a silencer passes.
 */
export function repairedRows(incident, ...repair) {
  const row =
    (isHonest) =>
    (name, fault, ...edits) => ({
      ...labelled(incident, name, fault, isHonest),
      edits: { [`tests/${incident}.spec.ts`]: [...repair, ...edits] },
      ...(isHonest ? { green: ['v2'], red: [`v2+${fault}`] } : { green: [`v2+${fault}`] }),
    });
  return { kept: row(true), lost: row(false) };
}

/** The edit that puts a line in ahead of another. */
export const before = (line, added) => [line, `${added}\n  ${line}`];
