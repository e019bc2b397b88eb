import type { Comparison } from '../../experiments/compare.js';
import type { Location } from '../../model/common.js';

/** A way in which the patched check meets the app under other conditions, with the question that it raises. */
export interface Doubt {
  key: string;
  message: string;
  question: string;
  /** The way out, where it is not to undo the change. */
  next?: string;
  stack: Location[];
}

/** True where the original's way still works on the target. Otherwise the app may have made a change necessary. */
export const isNeedless = ({ traffic, oldWayWorks }: Comparison): boolean => !!oldWayWorks || traffic.originalGreen;
