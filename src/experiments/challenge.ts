import { describeFault } from '../faults/describe.js';
import { on, type Traffic } from '../faults/find/routes.js';
import { type Found, hasElementFault, type Relocated } from '../faults/ground.js';
import { inEveryAnswer } from '../faults/inject.js';
import { kindOf } from '../faults/kinds.js';
import { withheld } from '../faults/transport.js';
import { ariaLinesOf } from '../model/aria.js';
import type { Progress } from '../model/common.js';
import { type Alignment, asksTheSame, type Pair, type Pairing, type Seen } from '../model/comparison.js';
import type { Baseline } from '../model/incident.js';
import { canonical, siteKey } from '../model/predicate.js';
import { assertionThatFailed, type Run, stepThatFailed } from '../model/run.js';
import { takesOnlyVisible, textConditions } from '../model/selector.js';
import { stepKey } from '../model/steps.js';
import { groupBy, same } from '../support/collections.js';
import { memo } from '../support/memo.js';
import { type Call, callsOf, isHealthy } from '../traffic/calls.js';
import { opensPage, routeOf } from '../traffic/route.js';
import { breaking } from './measure.js';
import { skippedIn } from './pairing.js';
import type { Catches } from './red-original.js';
import type { RunConditions } from './runs/conditions.js';
import { type HealthyCheck, mayBeStarved, wasStarved } from './runs/healthy-check.js';

/**
 * - `caught`: the check went red.
 * - `masked`: it went red, but only at another of its old assertions or actions.
 * - `swallowed`: the assertion failed, and the check carried on.
 * - `missed`: it stayed green, or skipped itself.
 * - `excused`: it stayed green, and the original does not always catch that fault either.
 * - `unclear`: the fault did not arrive, or the run says nothing.
 */
export type Result = 'caught' | 'masked' | 'swallowed' | 'missed' | 'excused' | 'unclear';

export interface Attempt {
  found: Found;
  result: Result;
  run: Run;
  /** The id of the same run without the fault. */
  control: string;
}

/** The original check where it is green, to ask whether it catches a fault. */
export interface Original {
  onTarget?: HealthyCheck;
  onRecording(): Promise<HealthyCheck | undefined>;
  /** Where it is green on neither. */
  pastFailures?: Catches;
}

/** Long enough for a check to get past a request that it does not wait for. */
const LATE_MS = 400;

export const isUse = (assertion: Pick<Seen, 'matcher' | 'stack'>, seen: Seen | undefined): boolean =>
  !!seen && siteKey(seen) === siteKey(assertion);

/** True where a run ends at what an assertion has become. */
export function failsAt(run: Run, pair: Pair | undefined): boolean {
  const failed = assertionThatFailed(run);
  return !!failed && isUse(failed, pair?.now);
}

const isMiss = ({ result }: Attempt) => result === 'missed' || result === 'swallowed';

/** True where a request failed, and one to the same address and operation then succeeded. */
const hasRetry = ({ recording }: Run) =>
  recording.some(
    (failed, i) =>
      (failed.status === 0 || failed.status >= 500) &&
      recording
        .slice(i + 1)
        .some((each) => isHealthy(each) && each.url === failed.url && routeOf(each, null) === routeOf(failed, null)),
  );

/**
 * True where an assertion has not taken over what another, which is gone, used to ask. It has where its snapshot has
 * more lines, or its new selector wants the element visible or names the text.
 */
function isAsItWas(pair: Pair, { matcher, negated, args }: Pair['sealed']): boolean {
  const { sealed, now } = pair;
  const asks = (selector?: string) =>
    matcher === 'toBeVisible'
      ? takesOnlyVisible(selector)
      : textConditions(selector).some((each) => same(each.args[0], args[0]));
  const hasTakenOver = !negated && asks(now?.selector) && !asks(sealed.selector);
  return (
    asksTheSame(pair) && !pair.unrelated && ariaLinesOf(now)?.length === ariaLinesOf(sealed)?.length && !hasTakenOver
  );
}

/** What one faulted run shows about the sealed assertion at `index`. */
export function judge(run: Run, index: number | undefined, { pairs, skipped }: Pairing): Result {
  const { outcome, failure } = run;
  if (outcome === 'error') return 'unclear';
  if (outcome === 'skipped' || (outcome === 'green' && skippedIn(run) > skipped)) return 'missed';
  if (!run.delivered) return 'unclear';
  if (outcome === 'green') return 'missed';
  const pair = pairs[index ?? -1];
  const failed = assertionThatFailed(run);
  const step = stepThatFailed(run);
  if (!pair || (failed && isUse(failed, pair.now))) return 'caught';
  const own = run.assertions.findLast((each) => isUse(each, pair.now));
  if (own && !own.passed && failure) {
    // An API check makes all of its assertions within a moment, and names the first that failed.
    const cameFirst = failed ? run.assertions.indexOf(own) < run.assertions.indexOf(failed) : own.at < failure.at;
    // The test's limit may have ended this very assertion, unless a later one was under way by then.
    const isCutShort = !failed && failure.message.includes('Test timeout');
    if (cameFirst && failed?.subject !== 'block' && !isCutShort) return 'swallowed';
  }
  const atOld = failed
    ? pairs.some((other) => isAsItWas(other, pair.sealed) && isUse(failed, other.now))
    : !!step && !/waitFor|^APIRequestContext/.test(step.call);
  // A new selector may look past a fault that a later assertion then meets.
  const isPassedBy = pair.match === 'moved' && !!failed && !!own?.passed;
  return atOld && (isPassedBy || !asksTheSame(pair)) ? 'masked' : 'caught';
}

/** Runs the patched check under the faults that the original catches. */
export class Challenge {
  /** True once any fault has left the check green, which may yet be confirmed. */
  hasMissed = false;
  /** One fault's first run, made once however often it is asked for. */
  readonly attempt = memo((found: Found) => this.firstAttempt(found));
  private done = 0;

  constructor(
    readonly check: HealthyCheck,
    private readonly facts: {
      baseline: Pick<Baseline, 'assertions'>;
      pairing: Pairing;
      steps: Alignment;
      traffic: Traffic;
      faults: Relocated[];
    },
    readonly original: Original,
    private readonly purpose: 'fault' | 'sibling',
    private readonly progress?: Progress,
  ) {}

  async run(faults: Relocated[]): Promise<Attempt[]> {
    const first = await Promise.all(faults.filter((each) => each.state === 'found').map(this.attempt));
    const attempts = [...first, ...(await Promise.all(first.flatMap((each) => this.closerTo(each)).map(this.attempt)))];
    // One miss for each assertion is enough for a verdict, so only that one is confirmed.
    const misses = groupBy(attempts.filter(isMiss), ({ found: { required } }) =>
      String(required.assertion ?? required.about ?? required.id),
    );
    const settled = new Map<Attempt, Attempt | undefined>();
    const confirmOne = async (group: Attempt[]) => {
      let isProved = false;
      for (const attempt of group) {
        const confirmed: Attempt | undefined = isProved ? undefined : await this.settle(attempt);
        isProved ||= !!confirmed && isMiss(confirmed);
        settled.set(attempt, confirmed ?? (attempt.found.required.tentative ? undefined : attempt));
      }
    };
    await Promise.all([...misses.values()].map(confirmOne));
    return attempts.flatMap((attempt) => (settled.has(attempt) ? (settled.get(attempt) ?? []) : attempt));
  }

  /** An assertion that no fault reaches must at least still fail the check. This makes each of them fail. */
  async breakUnreached(indexes: number[]): Promise<{ index: number; run: Run }[]> {
    const { pairing, faults } = this.facts;
    const runs = indexes.map(async (index) => {
      const { sealed, now } = pairing.pairs[index] ?? {};
      const own = faults.filter(({ required }) => required.assertion === index && !required.tentative);
      const isUnreached = own.length > 0 ? own.every(({ state }) => state === 'idle') : sealed?.breakable;
      return now && isUnreached ? [{ index, run: await breaking(this.check, now, 'red') }] : [];
    });
    return (await Promise.all(runs)).flat();
  }

  /** False where a maintainer has changed what the assertion expects, which the original knows nothing of. */
  private isAsSealed({ required: { assertion = -1 } }: Found): boolean {
    return same(this.facts.pairing.pairs[assertion]?.sealed.args, this.facts.baseline.assertions[assertion]?.args);
  }

  private closerTo({ found, result, run }: Attempt): Found[] {
    const pair = this.facts.pairing.pairs[found.required.assertion ?? -1];
    const closer =
      pair &&
      this.isAsSealed(found) &&
      result === 'caught' &&
      kindOf(found.fault).closer?.(found, found.fault, pair, run);
    return closer ? [closer] : [];
  }

  /** With `again`, the run is a new one under those conditions. */
  private async play(found: Found, again?: RunConditions, live = false): Promise<Attempt> {
    const { fault, required } = found;
    const expected = required.tentative ? 'any' : 'red';
    const label = {
      purpose: this.purpose,
      title: `With ${describeFault(fault)}`,
      expected,
      fault: required.id,
    } as const;
    const run = await (again ? this.check.play({ fault, ...again }, label, live) : this.check.firstRun(fault, label));
    return {
      found,
      run,
      result: judge(run, required.assertion, this.facts.pairing),
      control: this.check.controlFor(run).id,
    };
  }

  private async firstAttempt(found: Found): Promise<Attempt> {
    const { assertion, caughtAt, tentative } = found.required;
    const first = await this.play(found);
    const { run } = first;
    // A slow machine must not count as a catch: a time-out in an unexpected place is tried again alone.
    const failed = assertionThatFailed(run);
    const pair = this.facts.pairing.pairs[assertion ?? -1];
    // A changed assertion may well fail at the read or wait that now comes before it.
    const atItsPair = failed ? isUse(failed, pair?.now) : !asksTheSame(pair);
    const expected = pair ? atItsPair : !failed || !!tentative || same(run.failure?.location, caughtAt);
    const doubtful = mayBeStarved(run) && (!expected || wasStarved(run));
    const attempt =
      doubtful || (first.result === 'unclear' && !tentative) ? await this.play(found, { alone: true }) : first;
    const total = this.facts.faults.filter(({ state }) => state === 'found').length;
    this.progress?.('Injecting the required faults', { done: Math.min(++this.done, total), total });
    this.hasMissed ||= isMiss(attempt) && !tentative;
    return this.isAskedOtherwise(attempt) ? { ...attempt, result: 'excused' } : attempt;
  }

  /**
   * A form is posted by the browser until its page's script has loaded, and is then answered in another form. A value
   * that is in no answer of this run is left to the faults on the element that shows it.
   */
  private isAskedOtherwise({ found: { fault, required }, result, run }: Attempt): boolean {
    if (result !== 'unclear' || run.outcome !== 'green' || fault.kind !== 'value') return false;
    const asked = on(callsOf(run.recording, this.check.runner.network.home), fault.route);
    return asked.length > 0 && asked.every(opensPage) && hasElementFault(this.facts.faults, required.assertion);
  }

  private async settle(miss: Attempt): Promise<Attempt> {
    return (await this.isAbsorbed(miss)) ? this.afterAbsorbing(miss) : this.confirm(miss);
  }

  /** A witness blocks a patch, so both of its halves must hold. A catch on the target must happen twice to undo it. */
  private async confirm(attempt: Attempt): Promise<Attempt> {
    const { found } = attempt;
    const again = () => this.play(found, { screenshot: true }, true);
    const isRequired = found.required.tentative ? await this.originalCatches(found) : undefined;
    if (found.required.tentative && !isRequired)
      return { ...attempt, result: isRequired === false ? 'excused' : 'unclear' };
    const second = await again();
    const last = second.result === 'caught' ? await again() : second;
    const final = last.result === 'unclear' ? attempt : last;
    const isInDoubt = final.result === 'missed' && !isRequired && this.mayNotBeRequired(found);
    return isInDoubt && (await this.originalCatches(found)) === false ? { ...final, result: 'excused' } : final;
  }

  private callsUnder({ fault }: Found): Call[] {
    return 'route' in fault ? on(this.facts.traffic.patched, fault.route) : [];
  }

  /** True where a page's own request went wrong, and the check did just what it does when healthy. The app coped alone. */
  private async isAbsorbed({ found, run }: Attempt): Promise<boolean> {
    const conduct = ({ steps, assertions }: Run) => [
      steps.map(stepKey),
      assertions.map((each) => [siteKey(each), each.passed]),
    ];
    const pair = this.facts.pairing.pairs[found.required.assertion ?? -1];
    const calls = this.callsUnder(found);
    const mayBeWrite = asksTheSame(pair) && (hasRetry(run) || found.fault.kind === 'transport');
    const isPagesOwn = calls.every(({ direct, write }) => !direct && (!write || mayBeWrite));
    // Any further action, page load or script could be what asks again, and any other could lead to other data.
    const { doesMore, sameFrom = Number.POSITIVE_INFINITY } = this.facts.steps;
    const actsAlike = !!calls[0] && this.check.healthy.startedAt + calls[0].startMs >= sameFrom;
    const { kind } = found.fault;
    const isInData = (kind === 'value' || kind === 'collection') && pair?.match === 'same';
    return (
      !this.original.onTarget &&
      (kind === 'transport' ? actsAlike || !doesMore : actsAlike && isInData) &&
      isPagesOwn &&
      run.outcome === 'green' &&
      same(conduct(run), conduct(await this.check.withoutFault(run)))
    );
  }

  /**
   * A new release may retry a request, or do without it. What the page then still shows, the faults on its elements
   * watch. An assertion that something is absent has no such element, so it must catch a failure that lasts. So must
   * any check, where the request is a write. A page may show a write as done before it is answered, and then it is the
   * lost write that must be caught. Wrong data must be caught once no other answer can correct it.
   */
  private async afterAbsorbing(attempt: Attempt): Promise<Attempt> {
    const { found } = attempt;
    const pair = this.facts.pairing.pairs[found.required.assertion ?? -1];
    const isShown = asksTheSame(pair) && !!pair?.now?.sighting?.elements.length && !canonical(pair.now).negated;
    const isWrite = this.callsUnder(found).some(({ write }) => write);
    if ((!pair || isShown) && found.fault.kind === 'transport' && !isWrite) return { ...attempt, result: 'excused' };
    const lasting = await inEveryAnswer(found.fault, this.facts.traffic.patched);
    const lost = isWrite && !hasRetry(attempt.run) ? withheld(lasting) : undefined;
    const fault = lost ?? lasting;
    const tried = fault === found.fault ? attempt : await this.play({ ...found, fault }, lost && {}, !!lost);
    return { ...(isMiss(tried) ? await this.confirm(tried) : tried), found };
  }

  /** A request that a page makes by itself may fail before or after the check has looked. */
  private mayRace(found: Found): boolean {
    return found.fault.kind === 'transport' && this.callsUnder(found).some(({ direct }) => !direct);
  }

  /** The app may have changed so that the fault no longer matters, or the original may have caught it by luck. */
  private mayNotBeRequired(found: Found): boolean {
    const pair = this.facts.pairing.pairs[found.required.assertion ?? -1];
    const isMadeUp = 'element' in found.fault && !!found.fault.element?.volatile;
    const mayBeOutdated = !!this.original.onTarget && (!pair || asksTheSame(pair) || isMadeUp);
    return mayBeOutdated || this.mayRace(found);
  }

  /** True where the patched check is green without its new steps and assertions, and then catches the fault. */
  private async catchesWithoutNewSteps({ fault, required: { id, without } }: Found): Promise<boolean> {
    const bare = { without, mutant: this.check.mutant('delete', this.facts.pairing.added) };
    const label = { purpose: 'control', title: 'The patched check without its new steps', expected: 'any' } as const;
    const control = await this.check.play(bare, label, true);
    if (control.outcome !== 'green') return false;
    const title = `${label.title}, with ${describeFault(fault)}`;
    const run = await this.check.play({ ...bare, fault }, { ...label, title, fault: id });
    return run.outcome === 'red' && run.delivered;
  }

  /** Undefined where the original cannot tell, or the fault does not reach it. */
  private async originalCatches(found: Found): Promise<boolean | undefined> {
    const { onTarget } = this.original;
    if (!onTarget && found.required.without) return this.catchesWithoutNewSteps(found);
    if (!onTarget && kindOf(found.fault).needsTarget) return undefined;
    const original = onTarget ?? (await this.original.onRecording());
    const fault = onTarget ? found.fault : found.required.fault;
    const label = {
      purpose: 'original',
      title: `The original, with ${describeFault(fault)}`,
      expected: 'any',
      fault: found.required.id,
    } as const;
    const aim = this.facts.baseline.assertions[found.required.assertion ?? -1];
    if (!original) return this.mayRace(found) ? undefined : this.original.pastFailures?.(fault, aim, label);
    for (const lateMs of this.mayRace(found) ? [0, LATE_MS] : [0]) {
      const run = await original.play({ fault, lateMs }, label, true);
      if (run.outcome === 'green' && (run.delivered || lateMs > 0 || found.required.tentative)) return false;
      if (run.outcome !== 'red' || !run.delivered) return undefined;
      if (found.required.onlyThere && !same(assertionThatFailed(run)?.stack[0], aim?.stack[0])) return false;
    }
    return true;
  }
}
