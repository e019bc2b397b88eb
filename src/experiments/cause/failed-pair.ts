// The sealed assertion at which a red run of the original stopped, and what the patch has made of it.
import type { Pair } from '../../model/comparison.js';
import type { Run } from '../../model/run.js';
import { failedAssertion } from '../baseline.js';
import type { Comparison } from '../compare.js';

/** The original's red run beside the patched check's green one. */
export interface RedOriginal {
  red: Run;
  comparison: Comparison;
}

/** The position of the failed assertion among the sealed ones. */
export const indexOf = ({ red, comparison }: RedOriginal): number | undefined =>
  failedAssertion(red, comparison.baseline.assertions);

export const pairOf = (failure: RedOriginal): Pair | undefined =>
  failure.comparison.pairing.pairs[indexOf(failure) ?? -1];
