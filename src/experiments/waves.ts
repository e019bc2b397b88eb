import type { Relocated } from '../faults/ground.js';
import { kindOf } from '../faults/kinds.js';
import { distinct } from '../support/collections.js';
import type { Comparison } from './compare.js';

/**
 * The faults in the order in which they are likeliest to be missed: one for each assertion or step that the patch
 * changed or that the incident failed, then the others of those, then the rest. Those that change what the target
 * holds come last, since a red run may leave its data there.
 */
export function wavesOf({ faults: all, pairing }: Comparison, failedAt: number | undefined): Relocated[][] {
  const onTarget = all.filter(({ required }) => kindOf(required.fault).needsTarget);
  const faults = all.filter((each) => !onTarget.includes(each));
  const isChanged = ({ required: { assertion, implied, tentative } }: Relocated) =>
    !!tentative || (assertion === undefined ? !!implied : pairing.pairs[assertion]?.match !== 'same');
  const suspects = faults.filter(
    (each) => each.state === 'found' && (isChanged(each) || (each.required.assertion ?? -1) === failedAt),
  );
  // A weakened assertion still fails when its subject is gone, so a near miss is the likelier to get past it.
  const isNearMiss = ({ required: { fault } }: Relocated) => 'nudge' in ('effect' in fault ? fault.effect : fault);
  const rank = (each: Relocated) => Number(isChanged(each)) * 2 + Number(isNearMiss(each));
  const first = distinct(
    suspects.toSorted((a, b) => rank(b) - rank(a)),
    ({ required: { assertion, about, id, fault } }) =>
      `${assertion ?? about ?? id} ${assertion === failedAt && fault.kind === 'transport'}`,
  );
  const later = faults.filter((each) => !first.includes(each));
  return [first, later.filter(isChanged), later.filter((each) => !isChanged(each)), onTarget];
}

const BATCH = 8;

/** A miss is confirmed when its batch is over, so that a long wave need not be run to its end for it. */
export const inBatches = (wave: Relocated[]): Relocated[][] =>
  Array.from({ length: Math.ceil(wave.length / BATCH) }, (_, i) => wave.slice(i * BATCH, (i + 1) * BATCH));
