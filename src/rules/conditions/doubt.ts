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
