// One obligation for each assertion of the original: the patched check catches what it caught.

import type { Comparison } from '../../experiments/compare.js';
import { ariaLinesOf } from '../../model/aria.js';
import type { Pair } from '../../model/comparison.js';
import { describeAssertion, describeBoth } from '../../model/describe.js';
import { type Finding, finding } from '../../model/finding.js';
import type { Proof } from '../../model/obligation.js';
import type { Entry } from '../ledger.js';
import { locationsOf, subjectOf } from '../names.js';
import { witnessesOf } from '../witnesses.js';
import { Held } from './held.js';
import { mayExpectOther, type Objection, refutation, unproven } from './objections.js';
import { proofOf, unconfirmedMiss, unprovenPart } from './proofs.js';

export function assertionFinding(comparison: Comparison, pair: Pair, objection: Objection): Finding {
  const [sealed, now] = describeBoth(pair.sealed, pair.now ?? pair.sealed);
  const snapshots = [pair.sealed, pair.now].map((each) =>
    ariaLinesOf(each) ? (each?.template ?? each?.args[0]) : undefined,
  );
  const witness = snapshots.every(Boolean)
    ? { sealed: snapshots[0], now: snapshots[1] }
    : { sealed, now: pair.now ? now : null };
  return finding(subjectOf(comparison, pair), {
    rule: 'assertion-identity',
    locations: locationsOf(pair),
    witness,
    ...objection,
  });
}

export function assertionEntry(comparison: Comparison, index: number): Entry {
  const held = new Held(comparison, index);
  const { pair, was } = held;
  const { scope, complete, check } = comparison;
  const entry = (proof: Proof[], findings: Finding[] = []): Entry => ({
    ...{ kind: 'assertion', check: check.id, key: subjectOf(comparison, pair), subject: was, proof, findings },
    locations: pair.now?.stack.slice(0, 2) ?? [],
    formerLocations: pair.sealed.stack.slice(0, 2),
  });
  if (scope.digest && !scope.assertions.includes(index) && held.faults.length === 0 && !held.reworked)
    return entry([{ by: 'digest', digest: scope.digest }]);
  if (held.couldNeverFail)
    return entry([
      {
        by: 'comparison',
        sealed: `${was}, which could never fail the check`,
        now: pair.now ? describeAssertion(pair.now) : 'nothing',
      },
    ]);

  const objection = refutation(held) ?? (held.reworked && mayExpectOther(was, held.reworked));
  const findings = [
    ...(objection ? [assertionFinding(comparison, pair, objection)] : []),
    ...witnessesOf(comparison, ({ assertion }) => assertion === index),
  ];
  if (!complete || findings.some(({ verdict }) => verdict !== 'NOTE')) return entry([], findings);
  const miss = unconfirmedMiss(held);
  if (miss) return entry([], [...findings, assertionFinding(comparison, pair, unproven(miss))]);
  const part = unprovenPart(held);
  const proof = part ? [] : proofOf(held);
  if (proof.length > 0) return entry(proof, findings);
  const message = part
    ? `${part}, and no fault shows that the check still watches it.`
    : `${was} was changed, and no fault reaches it to show that it is as strict.`;
  return entry([], [...findings, assertionFinding(comparison, pair, unproven(message))]);
}
