// An assertion may keep its place, and yet be about what the check has read before the action.
import type { Comparison } from '../../experiments/compare.js';
import type { SealedStep } from '../../model/incident.js';
import { actionKey, describeStep, isRead, stepKey } from '../../model/steps.js';
import type { Doubt } from './doubt.js';

const isLike = (step: SealedStep) => (each: SealedStep) => each.test === step.test && stepKey(each) === stepKey(step);

/** How often a test takes an action after its last read of this kind. */
const actionsAfter = (steps: SealedStep[], read: SealedStep, action: SealedStep): number =>
  steps.slice(steps.findLastIndex(isLike(read))).filter(isLike(action)).length;

export function earlyReads({ baseline, run, steps, pairing }: Comparison): Doubt[] {
  const counterpart = (step: SealedStep) => steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(step))?.now;
  const count = (all: SealedStep[], step: SealedStep) => all.filter(isLike(step)).length;
  return steps.pairs.flatMap(({ sealed, now }) => {
    if (!now || !isRead(sealed) || sealed.call.includes('waitFor')) return [];
    const before = baseline.steps.slice(0, baseline.steps.findLastIndex(isLike(sealed)));
    const old = before.findLast((each) => each.test === sealed.test && actionKey(each));
    const action = old && counterpart(old);
    if (!old || action?.test !== now.test || !action || count(baseline.steps, old) !== count(run.steps, action))
      return [];
    const isAsserted = pairing.pairs.some((pair) => pair.now?.subject === 'value' && pair.now.test === now.test);
    const isAsOften = count(baseline.steps, sealed) === count(run.steps, now);
    if (!isAsserted || !isAsOften || actionsAfter(run.steps, now, action) <= actionsAfter(baseline.steps, sealed, old))
      return [];
    return {
      key: `early ${stepKey(sealed)}`,
      message: `The original reads ${describeStep(sealed)} after ${describeStep(old)}. The patched check reads it before, so it misses what that action does.`,
      question: 'Can that action not change what is read?',
      next: 'Read it after the action.',
      stack: now.stack,
    };
  });
}
