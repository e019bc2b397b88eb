import type { Fault } from '../model/fault.js';
import { kindOf } from './kinds.js';

/** Completes the sentence "With …, the check failed". */
export function describeFault(fault: Fault): string {
  const text = kindOf(fault).describe(fault) + (fault.afterSetup ? ' after the setup' : '');
  if (!('route' in fault)) return text;
  const others = (fault.alsoOn ?? []).map((route) => ` and ${route}`).join('');
  const request = fault.nth === undefined ? '' : ` in its request number ${fault.nth + 1}`;
  return `${text}${others}${request}${fault.after ? ` after ${fault.after}` : ''}${fault.once ? ' on the first attempt' : ''}`;
}
