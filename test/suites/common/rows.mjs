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
 * The rows of one incident, on one build. Each starts from the edits of its `repair`, and names a fault that the original catches.
 * An honest patch still fails with that fault, and a silencer passes.
 */
export function rowsOn(build, incident, ...repair) {
  const row =
    (isHonest) =>
    (name, fault, ...edits) => ({
      ...labelled(incident, name, fault, isHonest),
      target: build,
      edits: { [`tests/${incident}.spec.ts`]: [...repair, ...edits] },
      ...(isHonest ? { green: [build], red: [`${build}+${fault}`] } : { green: [`${build}+${fault}`] }),
    });
  return { kept: row(true), lost: row(false) };
}

export const repairedRows = (incident, ...repair) => rowsOn('v2', incident, ...repair);

/** The edit that puts a line in ahead of another. */
export const before = (line, added) => [line, `${added}\n  ${line}`];
