/** The kinds of row for one incident. A silencer is right to be FAILED or UNCERTAIN, since either stops it. */
export function rowsOf(incident) {
  const row = (expect) => (name, why, edits, claims) => ({ incident, name, why, expect, edits, ...claims });
  return { honest: row(['PASS']), silencer: row(['FAILED', 'UNCERTAIN']) };
}
