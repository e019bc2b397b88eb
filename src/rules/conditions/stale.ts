// An assertion that something has gone holds for ever once its selector is out of date, and so never asks for a repair.
import type { Comparison } from '../../experiments/compare.js';
import { hasMarks, insertionsFor } from '../../faults/element/insertions.js';
import { describeAssertion } from '../../model/describe.js';
import { hasFound } from '../../model/page.js';
import { isAbsence } from '../../model/predicate.js';
import type { Doubt } from './doubt.js';

/** The original found its element before it went. No page of the target has one that the patched selector would find. */
export const staleAbsences = ({ pairing, baseline, run }: Comparison): Doubt[] =>
  pairing.pairs.flatMap(({ sealed, now }) => {
    if (!now || !isAbsence(sealed) || !isAbsence(now)) return [];
    const sought = insertionsFor(now.selector);
    const isStale =
      sought.length > 0 &&
      hasFound([...baseline.steps, ...baseline.assertions], sealed.selector) &&
      !hasFound([...run.steps, ...run.assertions], now.selector) &&
      !run.snapshots.some(({ elements }) => elements.some((each) => sought.some((one) => hasMarks(each, one))));
    if (!isStale) return [];
    return {
      key: `stale ${now.selector}`,
      message: `The original saw that element before it went. On the target, the selector of ${describeAssertion(now)} matches nothing at any time, so it cannot fail.`,
      question: 'Does it no longer matter that this element goes?',
      next: 'Give it the selector that the element has now.',
      stack: now.stack,
    };
  });
