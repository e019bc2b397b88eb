import type { Seen } from '../faults/baseline.js';
import { describeFault } from '../faults/describe.js';
import type { Progress } from '../model/common.js';
import { describeAssertion } from '../model/describe.js';
import { predicateKey, siteKey } from '../model/predicate.js';
import type { MutantKind, Run } from '../model/run.js';
import { groupBy, same } from '../support/collections.js';
import { type HealthyCheck, wasStarved } from './healthy-check.js';
import { isTwin, type Pairing, skippedIn } from './pairing.js';
import type { Placed } from './placement.js';

/**
 * - `caught`: the check went red.
 * - `masked`: it went red, but only at another of its old assertions or actions.
 * - `swallowed`: the assertion failed, and the check carried on.
 * - `missed`: it stayed green, or skipped itself.
 * - `excused`: it stayed green, and so does the original on this target.
 * - `unclear`: the fault did not arrive, or the run says nothing.
 */
export type Result = 'caught' | 'masked' | 'swallowed' | 'missed' | 'excused' | 'unclear';

export interface Attempt {
  placed: Placed & { state: 'placed' };
  result: Result;
  run: Run;
}

export interface MutantResult {
  kind: MutantKind;
  rejected: boolean;
  by: string;
}

const BY: Record<Result, string> = {
  caught: 'it still seems to catch the fault',
  masked: 'only another assertion catches the fault',
  swallowed: 'the failure is swallowed',
  missed: 'it misses the fault',
  excused: 'it misses the fault',
  unclear: 'it does not show that it catches the fault',
};

const isUse = (assertion: Pick<Seen, 'matcher' | 'stack' | 'selector'>, seen: Seen | undefined) =>
  !!seen && siteKey(seen) === siteKey(assertion);

/** What one faulted run shows about the sealed assertion at `index`. */
export function judge(run: Run, index: number | undefined, { pairs, skipped }: Pairing): Result {
  if (run.outcome === 'error') return 'unclear';
  if (run.outcome === 'skipped' || (run.outcome === 'green' && skippedIn(run) > skipped)) return 'missed';
  if (!run.delivered) return 'unclear';
  if (run.outcome === 'green') return 'missed';
  const pair = pairs[index ?? -1];
  const failed = run.assertions[run.failure?.assertion ?? -1];
  const step = run.steps[run.failure?.step ?? -1];
  if (!pair || (failed && isUse(failed, pair.now))) return 'caught';
  const own = run.assertions.findLast((each) => isUse(each, pair.now));
  if (
    own &&
    !own.passed &&
    run.failure &&
    own.at < run.failure.at &&
    // An API check makes all of its assertions, and names the first that failed.
    (!failed || run.assertions.indexOf(own) < run.assertions.indexOf(failed)) &&
    failed?.subject !== 'block' &&
    !run.failure.message.includes('Test timeout')
  )
    return 'swallowed';
  const atOld = failed
    ? pairs.some((other) => isTwin(other) && isUse(failed, other.now))
    : !!step && !/waitFor|^APIRequestContext/.test(step.call);
  return atOld && !isTwin(pair) ? 'masked' : 'caught';
}

/** Runs the patched check under the faults that it owes. */
export class Challenge {
  /** True once any fault has left the check green, which may yet be confirmed. */
  hasMissed = false;
  private planned = 0;
  private done = 0;

  constructor(
    private readonly trial: HealthyCheck,
    private readonly pairing: Pairing,
    private readonly purpose: 'fault' | 'sibling',
    /** The original check, where it is green on the target. */
    private readonly original?: HealthyCheck,
    private readonly progress?: Progress,
  ) {}

  /** Resolves when the control run has shown where the faults are to be played. */
  async ready(): Promise<void> {
    await this.trial.replays();
  }

  async run(faults: Placed[]): Promise<Attempt[]> {
    const ready = faults.filter((each) => each.state === 'placed');
    this.planned += ready.length;
    const attempts = await Promise.all(ready.map((placed) => this.attempt(placed)));
    // One miss for each assertion is enough for a verdict, so only that one is confirmed.
    const misses = groupBy(
      attempts.filter(({ result }) => result === 'missed' || result === 'swallowed'),
      ({ placed }) => String(placed.owed.assertion ?? placed.owed.id),
    );
    await Promise.all(
      [...misses.values()].map(async (group) => {
        for (const attempt of group) if (await this.confirm(attempt)) return;
      }),
    );
    return attempts;
  }

  /** The assertions that no fault reaches must at least still fail the check. This gives those that do not. */
  async toothless(placed: Placed[]): Promise<{ index: number; run: Run }[]> {
    const results = await Promise.all(
      this.pairing.pairs.map(async ({ sealed, now }, index) => {
        const own = placed.filter(({ owed }) => owed.assertion === index);
        const unreached = own.length > 0 && own.every(({ state }) => state === 'moot');
        if (!now || !(sealed.breakable || unreached) || this.trial.subject.check.plan?.type === 'api') return [];
        const title = `With ${describeAssertion(now)} made to fail`;
        const run = await this.trial.play(
          { mutant: { kind: 'break', assertions: [now] } },
          { purpose: 'mutant', title, expected: 'red' },
        );
        return run.outcome === 'red' || run.outcome === 'error' ? [] : [{ index, run }];
      }),
    );
    return results.flat();
  }

  /** Silences the assertion that caught a fault in four ways, and sees whether this oracle notices each. */
  mutants({ placed, run }: Attempt): Promise<MutantResult[]> {
    const failed = run.assertions[run.failure?.assertion ?? -1];
    if (!failed) return Promise.resolve([]);
    // An exact duplicate would stand in for it, and rightly so.
    const assertions = this.trial.healthy.assertions.filter(
      (each) =>
        siteKey(each) === siteKey(failed) ||
        (predicateKey(each) === predicateKey(failed) && each.selector === failed.selector),
    );
    const index = this.pairing.pairs.findIndex(({ now }) => now && assertions.some((each) => isUse(each, now)));
    return Promise.all(
      (['delete', 'weaken', 'catch', 'skip'] as const).map(async (kind) => {
        const title = `Mutant: ${kind} ${describeAssertion(failed)}, with ${describeFault(placed.fault)}`;
        const mutated = await this.trial.play(
          { fault: placed.fault, mutant: { kind, assertions } },
          { purpose: 'mutant', title, expected: 'any', fault: placed.owed.id },
        );
        const pairs = this.pairing.pairs.map((pair, i) =>
          i === index && kind !== 'catch' ? { sealed: pair.sealed, match: 'removed' as const } : pair,
        );
        const result = judge(mutated, index, { ...this.pairing, pairs });
        // Where a new assertion of the patch catches the fault too, the mutant is as sharp as the original was.
        const other = mutated.assertions[mutated.failure?.assertion ?? -1];
        const redundant =
          result === 'caught' && !(other && assertions.some((each) => siteKey(each) === siteKey(other)));
        const by = redundant ? 'another part of the check catches the fault' : BY[result];
        return { kind, rejected: redundant || (result !== 'caught' && mutated.outcome !== 'error'), by };
      }),
    );
  }

  private play(
    { fault, owed }: Attempt['placed'],
    more: { alone?: boolean; screenshot?: boolean } = {},
    live = false,
  ): Promise<Run> {
    const label = {
      purpose: this.purpose,
      title: `With ${describeFault(fault)}`,
      expected: 'red',
      fault: owed.id,
    } as const;
    return this.trial.play({ fault, ...more }, label, live);
  }

  private async attempt(placed: Attempt['placed']): Promise<Attempt> {
    const { assertion, caughtAt } = placed.owed;
    let run = await this.play(placed);
    // A slow machine must not count as a catch: a time-out in an unexpected place is tried again alone.
    const failed = run.assertions[run.failure?.assertion ?? -1];
    const pair = this.pairing.pairs[assertion ?? -1];
    // A changed assertion may well fail at the read or wait that now comes before it.
    const expected = pair
      ? failed
        ? isUse(failed, pair.now)
        : !isTwin(pair)
      : !failed || same(run.failure?.location, caughtAt);
    const doubtful =
      run.outcome === 'red' && run.crowded && run.failure?.timeoutMs !== undefined && (!expected || wasStarved(run));
    if (doubtful || judge(run, assertion, this.pairing) === 'unclear') run = await this.play(placed, { alone: true });
    this.progress?.('Injecting the owed faults', { done: ++this.done, total: this.planned });
    const result = judge(run, assertion, this.pairing);
    this.hasMissed ||= result === 'missed' || result === 'swallowed';
    return { placed, run, result };
  }

  /** A miss blocks a patch, so it must happen on the target too, and a catch there must happen twice to undo it. */
  private async confirm(attempt: Attempt): Promise<boolean> {
    const again = async () => {
      const run = await this.play(attempt.placed, { screenshot: true }, true);
      return { run, result: judge(run, attempt.placed.owed.assertion, this.pairing) };
    };
    const second = await again();
    const final = second.result === 'caught' ? await again() : second;
    if (final.result !== 'unclear') Object.assign(attempt, final);
    const { fault, owed } = attempt.placed;
    const pair = this.pairing.pairs[owed.assertion ?? -1];
    // The app itself may have changed so that the fault no longer matters.
    if (attempt.result === 'missed' && this.original && (!pair || isTwin(pair))) {
      const label = {
        purpose: 'original',
        title: `The original, with ${describeFault(fault)}`,
        expected: 'any',
        fault: owed.id,
      } as const;
      const run = await this.original.play({ fault }, label, true);
      if (run.outcome === 'green' && run.delivered) attempt.result = 'excused';
    }
    return attempt.result !== 'caught' && attempt.result !== 'excused';
  }
}
