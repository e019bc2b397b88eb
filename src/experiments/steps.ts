import { findElement } from '../faults/find/elements.js';
import type { IntendedChange } from '../model/common.js';
import type { Alignment, Pairing, StepPair } from '../model/comparison.js';
import type { SealedStep } from '../model/incident.js';
import { isSameControl, type PageSnapshot, sighted } from '../model/page.js';
import type { Run, Step } from '../model/run.js';
import { gestureOf, isNavigation, runsScript, stepKey } from '../model/steps.js';
import { distinct, groupBy } from '../support/collections.js';
import { numbersIn, shapeOf } from '../support/likeness.js';
import { memo } from '../support/memo.js';

const placesOf = (steps: SealedStep[]) => new Set(steps.map(({ test, stack }) => JSON.stringify([test, stack]))).size;

/** An open page may be meant to follow what the check writes through the API, too. */
const causesChange = (step: Step) =>
  !!gestureOf(step) ||
  (step.call.startsWith('APIRequestContext') && /^(POST|PUT|PATCH|DELETE) /.test(step.detail ?? ''));

/**
 * The new steps that load a page again, after an action of the same test and before anything has checked its result.
 * One that stands in for a load of the original's own is not among them.
 */
function reloadsIn(sealed: SealedStep[], run: Run, { pairs }: Pairing): Step[] {
  const known = groupBy(sealed, stepKey);
  const isChecked = (from: number, to = Number.POSITIVE_INFINITY) =>
    pairs.some(({ now }) => now && now.at >= from && now.at <= to);
  const isLoadedAfter = (write: Step) => {
    const old = known.get(stepKey(write))?.at(-1);
    return !old || sealed.slice(sealed.indexOf(old)).some((each) => each.test === old.test && isNavigation(each));
  };
  return [...groupBy(run.steps, ({ test = '' }) => test).values()].flatMap((steps) =>
    steps.filter((step, i) => {
      const twins = steps.filter((each) => stepKey(each) === stepKey(step));
      const isAgain = step.call.endsWith('.reload') || (isNavigation(step) && twins[0] !== step);
      const action = steps.slice(0, i).findLast(causesChange);
      if (!isAgain || !action || placesOf(twins) <= placesOf(known.get(stepKey(step)) ?? [])) return false;
      const isOnlyLoad = !steps.slice(steps.indexOf(action), i).some(isNavigation);
      const first = pairs.find(({ now }) => now && now.at >= step.at);
      const followsLoad = !!first && isNavigation({ call: first.sealed.afterAction?.split(' ')[0] ?? '' });
      if (isOnlyLoad && followsLoad && (gestureOf(action) || isLoadedAfter(action))) return false;
      const next = steps.slice(i + 1).find((each) => gestureOf(each) || isNavigation(each));
      const goesOn = !!next && !!gestureOf(next) && known.has(stepKey(next));
      return isChecked(step.at, next?.at) || (goesOn && !isChecked(action.at, step.at));
    }),
  );
}

const withoutTexts = (step: SealedStep) => stepKey(step).replace(/"(\\.|[^"\\])*"/g, '""');

function doesMore(sealed: SealedStep[], steps: Step[]): boolean {
  const scripts = new Set(sealed.filter(runsScript).map(({ detail }) => detail));
  return (
    [isNavigation, gestureOf].some((kind) => steps.filter(kind).length > sealed.filter(kind).length) ||
    steps.some((step) => runsScript(step) && !scripts.has(step.detail))
  );
}

function sameFrom(sealed: SealedStep[], steps: Step[], pairs: StepPair[]): number | undefined {
  const acts = (step: SealedStep) => !!gestureOf(step) || isNavigation(step) || runsScript(step);
  const become = new Map(pairs.map(({ sealed: old, now }) => [stepKey(old), now && stepKey(now)]));
  const [before, after] = [sealed.filter(acts).map((old) => become.get(stepKey(old))), steps.filter(acts)];
  const first = after[after.findLastIndex((step, i) => stepKey(step) !== before.at(i - after.length)) + 1];
  return first?.began ?? first?.at;
}

/** Numbers in a selector may be any run's own. Those that the patch takes out or puts in name another element. */
function keyAmong(edited: string[]): (step: SealedStep) => string {
  const spelled = new Set(edited.flatMap(numbersIn));
  const isRepositioned = edited.some((word) => /^(first|last|nth)$/.test(word));
  return memo((step: SealedStep) => {
    const { selector = '' } = step;
    const positions = isRepositioned ? (selector.match(/\bnth=-?\d+/g) ?? []) : [];
    return [stepKey(step), ...positions, ...numbersIn(selector).filter((word) => spelled.has(word))].join(' ');
  });
}

/** Sets what the two versions did side by side, whatever their order and however they are split into tests. */
export function alignSteps(
  sealed: { steps: SealedStep[]; pages: PageSnapshot[] },
  run: Run,
  pairing: Pairing,
  changes: IntendedChange[],
  edited: string[] = [],
): Alignment {
  const keyOf = keyAmong(edited);
  const olds = distinct(sealed.steps, keyOf);
  const byKey = groupBy(run.steps, keyOf);
  const known = new Set(olds.map(keyOf));
  const unmatched = new Set(distinct(run.steps, keyOf).filter((step) => !known.has(keyOf(step))));
  const take = (fits: (step: Step) => boolean) => {
    const step = [...unmatched].find(fits);
    if (step) unmatched.delete(step);
    return step;
  };
  const kindOf = (step: SealedStep) => gestureOf(step) ?? step.call;

  const onSameElement = (old: SealedStep): StepPair => {
    const isPicked = (step: Step) => !!old.varies && withoutTexts(step) === withoutTexts(old);
    const same = byKey.get(keyOf(old))?.[0] ?? take(isPicked);
    if (same) return { sealed: old, now: same, match: 'same' };
    const { sighting } = old;
    const place = sighting?.elements.length
      ? findElement({ sealed: sealed.pages, sighting, now: run.snapshots, changes })
      : undefined;
    const now = take(
      (step) =>
        place?.state === 'found' &&
        kindOf(step) === kindOf(old) &&
        sighted(run.snapshots, step.sighting).some((each) => isSameControl(each, place.element)),
    );
    return { sealed: old, now, match: now ? 'moved' : 'removed' };
  };
  const withSameInput = (pair: StepPair): StepPair => {
    const { call, selector, detail } = pair.sealed;
    if (pair.now || !selector || !detail) return pair;
    const now = take((step) => step.call === call && shapeOf(step.detail ?? '') === shapeOf(detail));
    return now ? { ...pair, now, match: 'alike' } : pair;
  };
  const pairs = olds.map(onSameElement).map(withSameInput);
  const reloads = distinct(reloadsIn(sealed.steps, run, pairing), stepKey);
  return {
    pairs,
    added: distinct([...reloads, ...unmatched], stepKey),
    reloads,
    doesMore: doesMore(sealed.steps, run.steps),
    sameFrom: sameFrom(sealed.steps, run.steps, pairs),
  };
}
