// The assertions and waits whose selectors a patch has changed. What a selector needs in order to match, it asserts.
import type { RequiredFault } from '../../model/fault.js';
import { type PageElement, type Sighting, sighted } from '../../model/page.js';
import { canonical } from '../../model/predicate.js';
import { describeStep, stepKey } from '../../model/steps.js';
import { caughtBy, type Ground } from '../ground.js';

export interface Look {
  selector?: string;
  sighting?: Sighting;
}

export interface ChangedLook {
  old: Look;
  now?: Look;
  /** The first element that the original found. */
  before: PageElement;
  /** It asks only that the selector matches, and nothing more of the element. */
  isBare: boolean;
  isWait: boolean;
  required: Partial<RequiredFault>;
}

export function changedLooks({ baseline, pairing, steps }: Ground): ChangedLook[] {
  const ofAssertions = pairing.pairs.map(({ sealed, now, match }, assertion) => ({
    ...{ old: sealed, now, match, isWait: false },
    isBare: /^to(BeVisible|BeAttached|HaveCount)$/.test(canonical(sealed).matcher),
    required: {
      ...caughtBy(sealed, assertion),
      implied: true,
    },
  }));
  const asserted = new Set(pairing.pairs.map(({ sealed }) => sealed.selector));
  const ofWaits = steps.pairs
    .filter(
      ({ sealed }) =>
        sealed.call.endsWith('.waitForSelector') && sealed.detail !== 'attached' && !asserted.has(sealed.selector),
    )
    .map(({ sealed, now, match }) => ({
      ...{ old: sealed, now, match, isWait: true, isBare: true },
      required: { about: stepKey(sealed), implied: true, caughtAt: sealed.stack[0], caughtBy: describeStep(sealed) },
    }));
  return [...ofAssertions, ...ofWaits].flatMap(({ match, ...look }) => {
    const [before] = sighted(baseline.snapshots, look.old.sighting);
    return match !== 'same' && before?.visible ? { ...look, before } : [];
  });
}
