import { failsAt, isUse } from '../../experiments/challenge.js';
import type { Comparison } from '../../experiments/compare.js';
import type { Reworked } from '../../experiments/sources/expectations.js';
import { on } from '../../faults/find/routes.js';
import { asksTheSame, type Pair } from '../../model/comparison.js';
import { describeAssertion } from '../../model/describe.js';
import type { Fault } from '../../model/fault.js';
import { canonical } from '../../model/predicate.js';
import { isAlwaysTrue } from './definitions.js';

/** True for a fault that leaves nothing of an answer, or of what a page stores. */
export const losesAnswer = (fault: Fault): boolean =>
  fault.kind === 'storage'
    ? /^(unwritten|kept)$/.test(fault.effect.type)
    : fault.kind === 'transport' &&
      (fault.effect.type === 'drop' || (fault.effect.type === 'status' && !fault.effect.keepBody));

/** One assertion, with the faults that are its own. */
export class Held {
  readonly pair: Pair;
  readonly was: string;
  readonly faults: Comparison['faults'];
  readonly attempts: Comparison['attempts'];

  constructor(
    readonly comparison: Comparison,
    readonly index: number,
  ) {
    this.pair = comparison.pairing.pairs[index] as Pair;
    this.was = describeAssertion(this.pair.sealed);
    this.faults = comparison.faults.filter(({ required }) => required.assertion === index);
    this.attempts = comparison.attempts.filter(({ found }) => found.required.assertion === index);
  }

  /**
   * Almost any assertion fails when its whole page is gone, so that shows nothing about what it asks. One that asks the
   * same as before, and fails with the same write, still watches that write's result.
   */
  tells({ required }: Comparison['faults'][number]): boolean {
    const { sealed } = this.pair;
    if (sealed.subject === 'value' && losesAnswer(required.fault)) return asksTheSame(this.pair);
    return (
      required.fault.kind !== 'transport' ||
      (this.pair.match === 'moved' &&
        on(this.comparison.traffic.sealed, required.fault.route).some(({ write }) => write)) ||
      canonical(sealed).negated ||
      sealed.subject !== 'locator' ||
      sealed.args[0] === 0
    );
  }

  /** A fault that was only a guess says nothing of this assertion where the original misses it, or another catches it. */
  get ownAttempts(): Comparison['attempts'] {
    const { pairing, attempts } = this.comparison;
    // Two rewritten assertions may have been paired crosswise. Each then catches the faults of the other.
    const isCrossed = (pair: Pair, index: number) =>
      !asksTheSame(pair) &&
      !asksTheSame(this.pair) &&
      attempts.some(({ found, run }) => found.required.assertion === index && failsAt(run, this.pair));
    const others = pairing.pairs.filter(
      (pair, index) => pair.now && !isUse(pair.now, this.pair.now) && !isCrossed(pair, index),
    );
    return this.attempts.filter(({ found: { required }, result, run }) => {
      if (!required.tentative || required.implied) return true;
      return result !== 'excused' && !others.some((other) => failsAt(run, other));
    });
  }

  get reworked(): Reworked | undefined {
    return this.comparison.reworked.find(({ index }) => index === this.index);
  }

  get isReached(): boolean {
    return this.faults.some((each) => each.state !== 'idle' && !each.required.tentative && this.tells(each));
  }

  /** True where the original stayed green when this assertion was made to fail, or where nothing could fail it. */
  get couldNeverFail(): boolean {
    const { sealed } = this.pair;
    const { faults, steps } = this.comparison.baseline;
    // A bundle may say only which assertions are breakable. It then tried all those of a check that takes steps.
    const wasTried = faults.length > 0 && steps.length > 0 && sealed.sameAs === undefined && this.faults.length === 0;
    return (
      isAlwaysTrue(sealed) ||
      sealed.breakable === false ||
      (wasTried && !sealed.breakable && !faults.some(({ assertion }) => assertion === this.index))
    );
  }
}
