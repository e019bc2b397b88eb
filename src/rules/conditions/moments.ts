// An assertion, a read or a script may be just as it was, and come at another point among the check's actions.
import type { Comparison } from '../../experiments/compare.js';
import type { Seen } from '../../model/comparison.js';
import { describeAssertion } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { predicateKey } from '../../model/predicate.js';
import {
  actionKey,
  describeStep,
  isClick,
  isLike,
  isRead,
  pageWriteIn,
  runsScript,
  stepKey,
} from '../../model/steps.js';
import { type Doubt, isNeedless } from './doubt.js';

const count = (steps: SealedStep[], step: SealedStep) => steps.filter(isLike(step)).length;

/** A test's actions before its last step of this kind, and after it. */
function actionsAround(steps: SealedStep[], step: SealedStep): [before: SealedStep[], after: SealedStep[]] {
  const at = steps.findLastIndex(isLike(step));
  const isAction = (each: SealedStep) => each.test === step.test && !!actionKey(each);
  return [steps.slice(0, at).filter(isAction), steps.slice(at).filter(isAction)];
}

/** What one of the original's actions has become, where the patched test takes it as often. */
function keptAction(old: SealedStep | undefined, test: string | undefined, { steps, baseline, run }: Comparison) {
  const now = old && steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(old))?.now;
  return now && now.test === test && count(baseline.steps, old) === count(run.steps, now) ? now : undefined;
}

function movedReads(comparison: Comparison): Doubt[] {
  const { baseline, run, steps, pairing } = comparison;
  return steps.pairs.flatMap(({ sealed, now }) => {
    if (!now || !isRead(sealed) || sealed.call.includes('waitFor')) return [];
    const [[wasBefore, wasAfter], [before, after]] = [
      actionsAround(baseline.steps, sealed),
      actionsAround(run.steps, now),
    ];
    const [last, next] = [wasBefore.at(-1), wasAfter[0]];
    const [stillLast, stillNext] = [last, next].map((old) => keptAction(old, now.test, comparison));
    const isAsOften = count(baseline.steps, sealed) === count(run.steps, now);
    const isAsserted = pairing.pairs.some((pair) => pair.now?.subject === 'value' && pair.now.test === now.test);
    if (last && stillLast && isAsOften && isAsserted && count(after, stillLast) > count(wasAfter, last))
      return {
        key: `early ${stepKey(sealed)}`,
        message: `The original reads ${describeStep(sealed)} after ${describeStep(last)}. The patched check reads it before, so it misses what that action does.`,
        question: 'Can that action not change what is read?',
        next: 'Read it after the action.',
        stack: now.stack,
      };
    const matters = pageWriteIn(now) || (isAsOften && (isAsserted || runsScript(now)));
    const isInItsPlace = !!stillLast && before.slice(-1).some(isLike(stillLast));
    if (!next || !stillNext || !matters || isInItsPlace || count(after, stillNext) >= count(wasAfter, next)) return [];
    return {
      key: `late ${stepKey(sealed)}`,
      message: `The original's ${describeStep(sealed)} comes before ${describeStep(next)}. The patched check has it afterwards, so it no longer shows what that action leaves alone.`,
      question: 'Can that action not change what this step reads or sets?',
      next: 'Take the step before the action.',
      stack: now.stack,
    };
  });
}

const isChoice = ({ call }: SealedStep) => /\.(check|selectOption)$/.test(call);

/** An assertion on the result of one action now follows another of its test's actions, which may bring about the same. */
function movedAssertions(comparison: Comparison): Doubt[] {
  const { baseline, run, steps, pairing, code } = comparison;
  // A handler's clicks come whenever its element does.
  const hasHandler = run.steps.some(({ call }) => call === 'Page.registerLocatorHandler');
  if (code.files.length === 0 || hasHandler || !(code.outline || isNeedless(comparison))) return [];
  const made = [...pairing.pairs.flatMap(({ now }) => now ?? []), ...pairing.added];
  const isMadeAfter = (step: SealedStep, now: Seen) =>
    made.some(
      (each) =>
        each.afterAction === actionKey(step) &&
        each.selector === now.selector &&
        predicateKey(each) === predicateKey(now),
    );
  return pairing.pairs.flatMap(({ sealed, now, match }) => {
    // What followed a reload has a rule of its own.
    if (!sealed.afterAction?.startsWith('Frame.') || !now?.afterAction || match === 'early') return [];
    const own = new Set(baseline.steps.filter(({ test }) => test === sealed.test).map(stepKey));
    const kept = steps.pairs.filter((pair) => own.has(stepKey(pair.sealed)));
    const was = kept.find((pair) => actionKey(pair.sealed) === sealed.afterAction)?.now;
    const is = kept.find((pair) => pair.now && actionKey(pair.now) === now.afterAction)?.now;
    if (!was || !is || isMadeAfter(was, now) || [was, is].every(isChoice)) return [];
    return {
      key: `moment ${sealed.test} ${sealed.selector}`,
      message: `${describeAssertion(sealed)} was made right after ${describeStep(was)}, and now follows ${describeStep(is)}. That action may bring about what the first has failed to.`,
      question: `Does it no longer matter that this holds right after ${describeStep(was)}?`,
      next: 'Keep the actions and the assertion in their order.',
      stack: now.stack,
    };
  });
}

/** Two clicks with no look between them have changed places. The first may have been what the second has to undo. */
function swappedClicks(comparison: Comparison): Doubt[] {
  const { baseline, run } = comparison;
  return (isNeedless(comparison) ? baseline.steps : []).flatMap((first, i, all) => {
    const second = all[i + 1];
    if (
      !second ||
      second.test !== first.test ||
      ![first, second].every((each) => isClick(each) && count(all, each) === 1)
    )
      return [];
    const [a, b] = [first, second].map((old) => keptAction(old, first.test, comparison));
    const isLookedAt = baseline.assertions.some(({ afterAction }) => afterAction === actionKey(first));
    if (!a || !b || isLookedAt || run.steps.indexOf(a) <= run.steps.indexOf(b)) return [];
    return {
      key: `order ${stepKey(first)}`,
      message: `The original's ${describeStep(second)} follows ${describeStep(first)}, which still works. The patched check takes them the other way round.`,
      question: 'Does their order not matter?',
      stack: b.stack,
    };
  });
}

export const AT_OTHER_MOMENTS = [movedReads, movedAssertions, swappedClicks];
