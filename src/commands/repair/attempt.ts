import type { Report } from '../../model/report.js';
import type { Review } from './review.js';

export interface Attempt {
  number: number;
  /** As it was graded, with paths from the project's folder. */
  patch: Buffer;
  /** With paths from the root of the user's repository. */
  rootPatch: Buffer;
  agent: { exitCode: number | null; timedOut: boolean };
  report: Pick<Report, 'verdict' | 'findings'> & { summary: Pick<Report['summary'], 'reason'> };
  /** True where `verify` does not take such a patch, so that there is no report but the reason. */
  refused?: boolean;
  /** The earlier attempt that made the same patch, and whose verdict stands. */
  repeats?: number;
  review?: Review;
}
