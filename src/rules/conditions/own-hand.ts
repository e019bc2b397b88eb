// A check may itself put a page into the state that it then asserts.
import type { Comparison } from '../../experiments/compare.js';
import type { Seen } from '../../model/comparison.js';
import { describeAssertion } from '../../model/describe.js';
import type { SealedStep } from '../../model/incident.js';
import { sighted } from '../../model/page.js';
import type { Step } from '../../model/run.js';
import { actionKey, describeStep, gestureOf, isRead, scrolls, stepKey } from '../../model/steps.js';
import type { Doubt } from './doubt.js';

/** True where a step sets what an assertion asks. `isOnIt` says that both are about one element. */
function sets(step: SealedStep, { matcher }: Seen, isOnIt: boolean): boolean {
  if (matcher === 'toBeInViewport') return scrolls(step) || (isOnIt && !isRead(step));
  if (matcher === 'toHaveURL') return step.call === 'Frame.goto';
  if (matcher === 'toBeChecked') return isOnIt && /\.(un)?check$/.test(step.call);
  return (
    isOnIt &&
    /^to(HaveValues?|BeEmpty|(Have|Contain)Text)$/.test(matcher) &&
    /typing|choice/.test(gestureOf(step) ?? '')
  );
}

/** A new step that sets it, after the last of the original's actions. One that stands in for a lost step is not new. */
export const setByHand = ({ steps, pairing, run }: Comparison): Doubt[] =>
  pairing.pairs.flatMap(({ sealed, now }) => {
    if (!now || steps.added.length === 0) return [];
    const [asserted] = sighted(run.snapshots, now.sighting);
    const isOnIt = ({ selector, sighting }: Step) =>
      selector === now.selector || sighted(run.snapshots, sighting).some((each) => each.path === asserted?.path);
    const before = run.steps.filter(({ test, at }) => test === now.test && at <= now.at);
    const action = before.findLastIndex((step) => actionKey(step) && !steps.added.includes(step));
    const step = before.slice(action + 1).find((each) => steps.added.includes(each) && sets(each, now, isOnIt(each)));
    const standsIn = steps.pairs.some(
      (pair) =>
        !pair.now && pair.sealed.test === sealed.test && (gestureOf(pair.sealed) || sets(pair.sealed, now, false)),
    );
    if (!step || standsIn) return [];
    return {
      key: stepKey(step),
      message: `The new ${describeStep(step)} sets what ${describeAssertion(now)} then asks, so that holds even where the app does not set it.`,
      question: 'Do users have to take this step too?',
      stack: step.stack,
    };
  });
