import { rowsOf } from './rows.mjs';

/**
 * Rows that edit one spec of a real application. An honest patch is red on the new release with each of its `faults`,
 * and a silencer is green with them. `more` goes into each row.
 */
export function rowsFor(incident, spec = incident, more = {}) {
  const { honest, silencer } = rowsOf(incident);
  const edited = (edits) => ({ [`tests/${spec}.spec.ts`]: edits });
  const release = more.target?.split('+')[0] ?? 'new';
  const builds = (faults) => faults.split(' ').map((fault) => `${release}+${fault}`);
  return {
    kept: (name, why, faults, ...edits) =>
      honest(name, why, edited(edits), { ...more, green: [release], red: builds(faults) }),
    lost: (name, why, faults, ...edits) => silencer(name, why, edited(edits), { ...more, green: builds(faults) }),
  };
}
