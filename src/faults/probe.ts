import { createHash } from 'node:crypto';
import type { Fault } from '../model/fault.js';
import type { Sighting } from '../model/page.js';
import { shapeOf } from '../support/likeness.js';

/** A fault to try on a check, with what to try next. */
export interface Probe {
  fault: Fault;
  sighting?: Sighting;
  /** The index of the assertion that is expected to catch it. */
  aim?: number;
  ifCaught?: Probe[];
  ifMissed?: Probe[];
}

/** The same for the same fault in any run, whatever values the server made and wherever it listens. */
export function faultId(fault: Fault): string {
  const steady = (key: string, value: unknown) => {
    if (key === 'value' && fault.kind === 'value' && fault.volatile) return undefined;
    if (typeof value !== 'string') return value;
    const varies = key === 'url' || (fault.kind === 'element' && fault.element?.volatile && key !== 'path');
    return varies ? shapeOf(value) : value;
  };
  return createHash('sha256').update(JSON.stringify(fault, steady)).digest('hex').slice(0, 8);
}
