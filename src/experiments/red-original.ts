// An original that is green nowhere can still say what one of its assertions makes of a fault.
import { hasAllOf } from '../model/claims.js';
import type { Fault } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { siteKey } from '../model/predicate.js';
import type { Assertion, Run } from '../model/run.js';
import { groupBy } from '../support/collections.js';
import type { Subject } from './runs/conditions.js';
import type { RunLabel, RunLog } from './runs/healthy-check.js';
import type { TargetRunner } from './runs/target-runner.js';

/** Whether the original catches a fault that is meant for one of its assertions. Undefined where it cannot tell. */
export type Catches = (fault: Fault, aim: SealedAssertion | undefined, label: RunLabel) => Promise<boolean | undefined>;

type Outcome = Pick<Run, 'outcome' | 'assertions' | 'delivered'>;

/** An assertion that fails only for a field that the answer has gained still watches all the others. */
const holds = ({ passed, matcher, negated, args: [expected = null], received }: Assertion) =>
  passed || (!negated && /^to(Strict)?Equal$/.test(matcher) && hasAllOf(expected, received));

const canTell = ({ outcome, assertions }: Outcome, aim: SealedAssertion | undefined) => {
  const own = assertions.filter((each) => aim && siteKey(each) === siteKey(aim));
  return aim ? own.length > 0 && own.every(holds) : outcome === 'green';
};

/** What a fault did to the assertions that hold without it. Both runs went past their failures. */
export function caughtPastFailures(control: Outcome, run: Outcome, aim?: SealedAssertion): boolean | undefined {
  if (!canTell(control, aim) || !run.delivered || run.outcome === 'error') return undefined;
  const made = groupBy(run.assertions, siteKey);
  const pairs = control.assertions.map((was) => ({ was, now: made.get(siteKey(was))?.shift() }));
  const stillHolds = ({ was, now }: (typeof pairs)[number]) => now && (was.passed ? now.passed : holds(now));
  const broken = pairs.filter((pair) => holds(pair.was) && !stillHolds(pair));
  // Such a run waits only briefly once anything has failed, so a time-out shows nothing.
  if (broken.some((pair) => stillHolds(pair) === false && pair.now?.timeoutMs === undefined)) return true;
  return broken.length > 0 || run.outcome !== control.outcome || !aim ? undefined : false;
}

/** Runs it past its failures on a replay, once without a fault and then with each. */
export function askPastFailures(
  runner: TargetRunner,
  original: Subject,
  { recording, region, made }: Pick<Run, 'recording' | 'region' | 'made'>,
  log: RunLog,
): Catches {
  const play = async (label: RunLabel, fault?: Fault) => {
    const how = { replay: recording, healthy: recording, region, made, fault, tolerant: true, endEarly: true };
    const run = await runner.run(original, how);
    log({ ...label, title: `${label.title}, run past its failures`, check: original.check.id, run });
    return run;
  };
  let playing: Promise<Run> | undefined;
  return async (fault, aim, label) => {
    playing ??= play({ purpose: 'control', title: 'The original', expected: 'any' });
    const control = await playing;
    return canTell(control, aim) ? caughtPastFailures(control, await play(label, fault), aim) : undefined;
  };
}
