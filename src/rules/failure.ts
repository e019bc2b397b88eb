import { failedAssertion } from '../experiments/baseline.js';
import type { Comparison } from '../experiments/compare.js';
import type { Diagnosis } from '../experiments/diagnose.js';
import type { Pair } from '../model/comparison.js';
import { type Assertion, assertionThatFailed, type Run, type Step, stepThatFailed } from '../model/run.js';

/** The original's red run beside the patched check's green one. */
export interface Failure {
  red: Run;
  diagnosis: Diagnosis;
  comparison: Comparison;
}

export type Account = [name: string, holds: (failure: Failure) => boolean];

export const stuckStep = ({ red }: Failure): Step | undefined => stepThatFailed(red);

export const stuckAssertion = ({ red }: Failure): Assertion | undefined => assertionThatFailed(red);

/** The position of the failed assertion among the sealed ones. */
export const indexOf = ({ red, comparison }: Failure): number | undefined =>
  failedAssertion(red, comparison.baseline.assertions);

export const pairOf = (failure: Failure): Pair | undefined => failure.comparison.pairing.pairs[indexOf(failure) ?? -1];
