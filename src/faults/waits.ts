// A wait fails a check as an assertion does, and a patch can drop it, loosen it or swallow its time-out.
import type { SealedStep } from '../model/incident.js';
import type { Wait } from '../model/run.js';
import { gestureOf, isNavigation, stepKey } from '../model/steps.js';
import { distinct } from '../support/collections.js';
import type { Ground } from './ground.js';

/** One action of the original, with what it then waits for. */
export interface Awaited {
  action: SealedStep;
  /** What that action has become. */
  now: SealedStep;
  waits: Wait[];
  /** The waits for an element or a function, which are steps of their own. */
  looks: SealedStep[];
}

const movesOn = (step: SealedStep) => isNavigation(step) || (!!gestureOf(step) && gestureOf(step) !== 'typing');

/** A script on a locator waits for its element to be attached, and claims nothing by that. */
const isLook = ({ call, detail }: SealedStep) => /\.waitFor(Selector|Function)$/.test(call) && detail !== 'attached';

/** Where a patch has dropped an action, the last new one before the next that it kept stands in for it. */
function counterpart(action: SealedStep, { steps, run }: Ground): SealedStep | undefined {
  const index = steps.pairs.findIndex(({ sealed }) => stepKey(sealed) === stepKey(action));
  const next = steps.pairs.slice(index + 1).find(({ now }) => now && movesOn(now))?.now;
  const earlier = run.steps.slice(0, next && run.steps.indexOf(next));
  return steps.pairs[index]?.now ?? earlier.findLast((each) => movesOn(each) && steps.added.includes(each));
}

/** True for a step of the original in code whose change goes beyond its locators and assertions. */
export const isInChangedCode = ({ stack, test = '' }: SealedStep, { code, untouched }: Ground): boolean =>
  !code.outline && !untouched(test) && stack.some(({ file }) => code.files.includes(file));

/** The actions whose waits a patch may have changed. */
export function awaitedIn(ground: Ground): Awaited[] {
  const { baseline, original } = ground;
  const all = baseline.steps.flatMap((action, i, steps) => {
    if (!movesOn(action)) return [];
    const end = steps.findIndex((each, at) => at > i && (movesOn(each) || each.test !== action.test));
    const looks = steps.slice(i + 1, end < 0 ? undefined : end).filter(isLook);
    // An older bundle holds no waits, and the original's run on the target then says what they are.
    const waits = action.waits ?? original?.steps.find((each) => stepKey(each) === stepKey(action))?.waits ?? [];
    const isChanged = [action, ...looks].some((step) => isInChangedCode(step, ground));
    const now = isChanged && waits.length + looks.length > 0 && counterpart(action, ground);
    return now ? { action, now, waits, looks } : [];
  });
  return distinct(all, ({ action, waits, looks }) => JSON.stringify([stepKey(action), waits, looks.map(stepKey)]));
}

/** Says of a fault that the original catches it in its waits after this action. */
export const caughtAfter = ({ stack }: SealedStep) => ({ caughtAt: stack[0], caughtBy: 'what the original waits for' });
