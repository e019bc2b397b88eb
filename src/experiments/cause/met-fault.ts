// What a live run meets once one of the patch's changes is taken back.
import { findRoutes, on, type Traffic } from '../../faults/find/routes.js';
import type { Run } from '../../model/run.js';
import { type Call, callsOf } from '../../traffic/calls.js';
import { type Diagnosis, diagnose } from './diagnose.js';
import type { Case } from './wrong-values.js';

export interface MetFault {
  /** Which check ran, and how. */
  how: string;
  red: Run;
  calls: Call[];
  diagnosis: Diagnosis & { state: 'persists' };
}

export type Reading = Pick<Case, 'baseline' | 'home' | 'changes'> & { traffic: Traffic };

/** A wrong value or a server error counts only where the same run meets one again, alone on the machine. */
export async function faultMet(
  how: string,
  first: Run,
  again: () => Promise<Run>,
  { baseline, traffic, home, changes }: Reading,
): Promise<MetFault | undefined> {
  const routes = findRoutes(traffic);
  const faultIn = (red: Run): MetFault | undefined => {
    const calls = callsOf(red.recording, home);
    // An assertion follows the same request as before, wherever this run has made it.
    const assertions = baseline.assertions.map((each) => {
      const place = routes.get(each.after ?? '');
      return place?.state === 'found' && on(calls, place.route).length > 0 ? { ...each, after: place.route } : each;
    });
    const diagnosis = diagnose(red, { ...traffic, baseline: { ...baseline, assertions }, home, changes });
    return diagnosis.state === 'persists' && diagnosis.symptom !== 'slow' ? { how, red, diagnosis, calls } : undefined;
  };
  return faultIn(first) && faultIn(await again());
}
