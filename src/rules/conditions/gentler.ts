// A check may use the same control more gently than the original did, or look for an error before it can have come.
import type { Comparison } from '../../experiments/compare.js';
import type { Pair, Seen } from '../../model/comparison.js';
import { describeAssertion } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { isOn, sighted } from '../../model/page.js';
import { isAbsence } from '../../model/predicate.js';
import { describeStep, gestureOf, isLike, stepKey } from '../../model/steps.js';
import { counted } from '../../support/text.js';
import { type Doubt, isNeedless } from './doubt.js';

const traitsOf = ({ call, traits = [] }: SealedStep) =>
  call === 'Frame.dblclick' ? [...traits, 'two clicks'] : traits;

function plainerGestures(comparison: Comparison): Doubt[] {
  const { steps, run } = comparison;
  return (isNeedless(comparison) ? steps.pairs : []).flatMap(({ sealed, now }) => {
    const isKept = (trait: string) =>
      run.steps.some((step) => step.selector === now?.selector && traitsOf(step).includes(trait));
    const lost = traitsOf(sealed).find((trait) => !isKept(trait));
    if (!now || !lost) return [];
    return {
      key: `gesture ${stepKey(sealed)}`,
      message: `The original's ${describeStep(sealed)} comes with ${lost}, which still works. The patched check does without.`,
      question: `Does it no longer matter how the app copes with ${lost}?`,
      stack: now.stack,
    };
  });
}

/** A test takes an action less often. A loop may follow the data, so its rounds count only where their number is gone. */
function fewerRounds(comparison: Comparison): Doubt[] {
  const { baseline, steps, run, code } = comparison;
  const isSplit = run.tests.length > baseline.tests.length;
  if (!isNeedless(comparison) || isSplit || code.outline || code.words.lost.length === 0) return [];
  const isGone = (times: number) => code.words.lost.some((word) => Math.abs(Number(word) - times) <= 1);
  const roundsOf = ({ times = 1 }: SealedStep) => (isGone(times) ? times : 1);
  // A new action may be an old one under another selector.
  const newActions = steps.added.filter(gestureOf).flatMap((each) => run.steps.filter(isLike(each)));
  return steps.pairs.flatMap(({ sealed, now }) => {
    if (!now || now.test !== sealed.test || !/pointer|key/.test(gestureOf(sealed) ?? '')) return [];
    const was = baseline.steps.filter(isLike(sealed)).reduce((sum, step) => sum + roundsOf(step), 0);
    const is = new Set([...run.steps.filter(isLike(now)), ...newActions]).size;
    if (is >= was) return [];
    return {
      key: `rounds ${stepKey(sealed)}`,
      message: `The original takes ${describeStep(sealed)} ${was} times, and the patched check ${counted(is, 'time')}. A fault that shows only in a later round would go unseen.`,
      question: 'Do the later rounds no longer matter?',
      stack: now.stack,
    };
  });
}

/** True where the check only now turns to this element, and waits for nothing new. It is not waiting for it to go. */
function isFirstLook({ now }: Pair, { run, steps, pairing }: Comparison): boolean {
  const isEarlier = ({ test, at }: { test?: string; at: number }) => !!now && test === now.test && at < now.at;
  const waits = steps.added.filter(({ call, pausedMs }) => /waitFor/.test(call) && !pausedMs);
  const looks = [...run.steps, ...run.assertions].filter(({ selector }) => selector?.startsWith(now?.selector ?? ''));
  return ![...looks, ...waits, ...pairing.added].some(isEarlier);
}

/** A pause between one assertion and an absence is the time for which that must stay away. */
const shorterWatches = (comparison: Comparison): Doubt[] =>
  comparison.pairing.pairs.flatMap((pair) => {
    const { sealed, now } = pair;
    const [was = 0, is = 0] = [sealed.pausedMs, now?.pausedMs];
    if (!now || is >= was || comparison.code.outline || !isAbsence(sealed) || !isFirstLook(pair, comparison)) return [];
    return {
      key: `pause ${sealed.test} ${sealed.selector}`,
      message: `The original waits ${was} ms before ${describeAssertion(sealed)}, and the patched check ${is} ms. That assertion holds at once, so what comes later would go unseen.`,
      question: 'Does it no longer matter whether that shows up late?',
      stack: now.stack,
    };
  });

/**
 * What is absent before an action is absent at once after it. Only an earlier assertion, which waits for the action's
 * result, then gives that any meaning.
 */
function overtakenWaits({ pairing, run, steps }: Comparison): Doubt[] {
  return pairing.pairs.flatMap(({ sealed, now }, index) => {
    if (!now || sealed.subject !== 'locator' || !isAbsence(sealed)) return [];
    const action = run.steps.findLast((step) => gestureOf(step) && step.test === now.test && step.at <= now.at);
    const page = run.snapshots[action?.sighting?.snapshot ?? -1];
    if (!action || !page) return [];
    const wasThere = (use: Pick<Seen, 'sighting'>) =>
      sighted(run.snapshots, use.sighting).some((each) => isOn([page], each));
    const isWait = (each: Seen) => !!each.sighting?.elements.length && !isAbsence(each) && !wasThere(each);
    const isBetween = ({ at }: { at: number }) => at > action.at && at <= now.at;
    const looks = [...run.steps, ...run.assertions].filter(({ selector }) => selector?.startsWith(now.selector ?? ''));
    const stillWaits =
      looks.some((each) => each.at <= action.at && wasThere(each)) ||
      steps.added.some(isBetween) ||
      [...pairing.added, ...pairing.pairs.flatMap((each) => each.now ?? [])].some(
        (each) => isBetween(each) && isWait(each),
      );
    const wait = pairing.pairs
      .slice(0, index)
      .filter((each) => each.sealed.test === sealed.test && each.sealed.afterAction === sealed.afterAction)
      .find((each) => each.now && each.now.at > now.at && each.now.test === now.test && isWait(each.now))?.now;
    if (!wait || stillWaits) return [];
    return {
      key: `order ${sealed.test} ${sealed.selector}`,
      message: `${describeAssertion(now)} now comes before ${describeAssertion(wait)}, which waits for the result of ${describeStep(action)}. Until then it holds in any case.`,
      question: 'Does it no longer matter whether that is absent once the result is there?',
      stack: now.stack,
    };
  });
}

export const GENTLER = [plainerGestures, fewerRounds, shorterWatches, overtakenWaits];
