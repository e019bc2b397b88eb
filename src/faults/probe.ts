import { createHash } from 'node:crypto';
import type { Seen } from '../model/comparison.js';
import type { Fault } from '../model/fault.js';
import type { SealedFailure } from '../model/incident.js';
import type { Sighting } from '../model/page.js';
import type { Run } from '../model/run.js';
import { shapeOf } from '../support/likeness.js';

/** The healthy run that faults are aimed by. */
export interface View {
  run: Run;
  home: string;
  /** More healthy runs, which show the values that vary. */
  others: Run[];
  /** The assertions to aim at, each with its index in the baseline. */
  targets: [Seen, number][];
  /** False where the routes as such need no faults. */
  routes: boolean;
  /** Try all that can be tried, and not one fault for each class. */
  thorough?: boolean;
  /** The red run, whose own symptom is required too. */
  incident?: { run: Run; slow?: SealedFailure['slow'] };
}

/** A fault to try on a check, with what to try next. */
export interface Probe<F extends Fault = Fault> {
  fault: F;
  sighting?: Sighting;
  /** The index of the assertion that is expected to catch it. */
  aim?: number;
  ifCaught?: Probe<F>[];
  ifMissed?: Probe<F>[];
  /** The same, but only where the route was asked again and answered. Otherwise this would be the same run. */
  ifRetried?: Probe<F>[];
}

/** The likeliest probe first, and each of the others only if those before it are missed. */
export const inTurn = <F extends Fault>([first, ...rest]: Probe<F>[]): Probe<F>[] =>
  first ? [{ ...first, ifMissed: inTurn(rest) }] : [];

/** The same for the same fault in any run, whatever values the server made and wherever it listens. */
export function faultId(fault: Fault): string {
  const steady = (key: string, value: unknown) => {
    if (key === 'mark' || (key === 'value' && 'volatile' in fault && fault.volatile)) return undefined;
    if (typeof value !== 'string') return value;
    const varies = key === 'url' || ('element' in fault && fault.element?.volatile && key !== 'path');
    return varies ? shapeOf(value) : value;
  };
  return createHash('sha256').update(JSON.stringify(fault, steady)).digest('hex').slice(0, 8);
}
