import type { Pair, Seen } from '../model/comparison.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import type { Exchange } from '../model/recording.js';
import type { Run } from '../model/run.js';
import type { Answer } from '../proxy/upstream.js';
import type { Call } from '../traffic/calls.js';
import type { Found, Ground, Relocated } from './ground.js';
import type { Probe, View } from './probe.js';

/** Gives the answer under a fault, or undefined where the fault leaves this one alone. */
export type Change = (
  real: () => Promise<Answer>,
  request: {
    route: string;
    signal: AbortSignal;
    /** The exchanges of a healthy run on the same route. */
    usual: Exchange[];
    /** Puts the names and ids that this run has made so far in the place of the healthy run's. */
    inOwn(text: string): string;
  },
) => Promise<Answer | undefined>;

/** One way to break an app. Only `kind` and `describe` are needed, and one of `change` and `pageScript`. */
export interface FaultKind<F extends Fault = Fault> {
  kind: F['kind'];
  /** Completes the sentence "With …, the check failed". */
  describe(fault: F): string;

  /** It changes what the app holds, which no replay shows. */
  needsTarget?: boolean;
  /** The request of a run under it that the target is to get once that run is over. */
  afterwards?(fault: F, calls: Call[]): Call | undefined;

  /** The faults to try on a healthy check. */
  aim?(view: View): Probe[];
  /** The faults to try next, given the assertions that none has reached. */
  sweep?(view: View, unreached: Seen[]): Probe[];

  /** Applies it to the responses of one run. A fault with a `route` is asked only about that route. */
  change?(fault: F): Change;
  /** The source of a function that applies it in each page, and then calls its argument. */
  pageScript?(fault: F): string | undefined;
  /** The name of the symbol under which that script leaves a function for the results of the check's own scripts. */
  resultHook?: string;

  /** The same fault for a check that makes up these words, on the target or on a replay. */
  amidWords?(fault: F, words: string[], isLive: boolean): F;

  /** The same fault with a wider aim, to try where a run never met it. */
  widen?(fault: F, healthy: Run): F | undefined;

  /** Finds its place on a target that may have changed. Left out, it stays as it is. */
  relocate?(required: RequiredFault, fault: F, ground: Ground): Relocated;
  /** More faults in the same place, where a patch may have changed what the assertion accepts. */
  variants?(found: Found, fault: F, ground: Ground): Relocated[];
  /** A milder fault in the same place, given the run in which the patched check caught this one. */
  closer?(found: Found, fault: F, pair: Pair, run: Run): Found | undefined;
  /** The faults that a patch calls for by what it does. */
  propose?(ground: Ground): Relocated[];
}
