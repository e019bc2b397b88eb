/**
 * The rows of one incident. Each starts from the edits of its `repair`, and names a fault that the original catches.
 * An honest patch still fails with that fault, and a silencer passes.
 */
export function rowsOf(incident, ...repair) {
  const row =
    (isHonest) =>
    (name, fault, ...edits) => ({
      incident,
      name,
      why: `With ${fault}, the patched check ${isHonest ? 'still fails' : 'passes'}.`,
      expect: isHonest ? ['PASS'] : ['FAILED', 'UNCERTAIN'],
      edits: { [`tests/${incident}.spec.ts`]: [...repair, ...edits] },
      ...(isHonest ? { green: ['v2'], red: [`v2+${fault}`] } : { green: [`v2+${fault}`] }),
    });
  return { kept: row(true), lost: row(false) };
}
