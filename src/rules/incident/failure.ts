import type { Diagnosis } from '../../experiments/cause/diagnose.js';
import type { RedOriginal } from '../../experiments/cause/failed-pair.js';
import { type Assertion, assertionThatFailed, type Step, stepThatFailed } from '../../model/run.js';

export { indexOf, pairOf } from '../../experiments/cause/failed-pair.js';

export interface Failure extends RedOriginal {
  diagnosis: Diagnosis;
}

export type Account = [name: string, holds: (failure: Failure) => boolean];

export const stuckStep = ({ red }: Failure): Step | undefined => stepThatFailed(red);

export const stuckAssertion = ({ red }: Failure): Assertion | undefined => assertionThatFailed(red);
