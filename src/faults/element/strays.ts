// One more item in a list, which is not like the others.
import type { SealedAssertion } from '../../model/incident.js';
import { isInside, type PageElement, sighted } from '../../model/page.js';
import { quotedIn } from '../../model/predicate.js';
import type { Step } from '../../model/run.js';
import { gestureOf } from '../../model/steps.js';
import { fieldsSent } from '../../traffic/calls.js';
import { type Found, type Ground, pairOf } from '../ground.js';
import { impliedBy } from '../variants.js';
import type { ElementFault } from './fault.js';

/** The words that a step types, or those of the option or control that it picks. */
const wordsGiven = (step: Step): string[] =>
  gestureOf(step) === 'typing'
    ? [step.detail ?? '']
    : gestureOf(step)
      ? [step.chosen ?? [], quotedIn(step.selector)].flat()
      : [];

/**
 * Where the app narrows a list to what was typed or picked, a locator that narrows it again would hide that it does not.
 * This adds an item without those words, for an assertion on a whole list whose selector newly names them.
 */
export function strayItems(found: Found, fault: ElementFault, ground: Ground): Found[] {
  const { sealed, now } = pairOf(found.required, ground) ?? {};
  if (!sealed || !now || !(sealed.matcher === 'toHaveCount' || Array.isArray(sealed.args[0]))) return [];
  const { steps, snapshots } = ground.run;
  const names = ({ selector = '' }: SealedAssertion, text: string) =>
    selector.toLowerCase().includes(text.toLowerCase());
  const newlyNamed = (step: Step) => wordsGiven(step).find((text) => text && names(now, text) && !names(sealed, text));
  const narrowing = steps.findLast((step) => step.at <= now.at && newlyNamed(step));
  const without = narrowing && newlyNamed(narrowing);
  const page = snapshots[now.sighting?.snapshot ?? -1];
  const items = sighted(snapshots, now.sighting).flatMap(
    (each) =>
      [each, page?.elements.findLast((row) => /^(tr|li)$/.test(row.tag) && isInside(each, row.path))].find((holder) =>
        holder?.text.toLowerCase().includes(String(without).toLowerCase()),
      ) ?? [],
  );
  const placeOf = (element?: PageElement) => element?.path.replace(/\d+$/, '');
  const [before, after = 0] = [narrowing, now].map(
    (look) =>
      snapshots[look?.sighting?.snapshot ?? -1]?.elements.filter((each) => placeOf(each) === placeOf(items[0])).length,
  );
  // Beside other items, the narrowing tells the check's own from them, unless the app has not narrowed at all yet.
  const isNeeded = after > items.length && after !== before;
  // A click may as well open what it names, so it counts only where several items are left, and all have its words.
  const hasNarrowed = items.length > 1 && after === items.length && after < Number(before);
  const isFilter = !!narrowing && (gestureOf(narrowing) === 'typing' ? items.length > 0 && !isNeeded : hasNarrowed);
  const isWritten = ground.traffic.patched.some(
    (call) => call.write && fieldsSent(call).some(([, sent]) => sent === without),
  );
  return without && isFilter && !isWritten && sealed.matcher !== 'toContainText'
    ? [impliedBy(found, { ...fault, effect: { type: 'stray', without } })]
    : [];
}

/** Where nothing counts a list any more, a doubled item may be caught only because some locator now finds two. */
export function unlikeItems(found: Found, fault: ElementFault, ground: Ground): Found[] {
  const { sealed, now } = pairOf(found.required, ground) ?? {};
  const [expected] = now?.args ?? [];
  const isStillCounted = typeof expected === 'number' || Array.isArray(expected);
  return sealed?.matcher === 'toHaveCount' && 'counted' in fault.effect && fault.element?.text && !isStillCounted
    ? [impliedBy(found, { ...fault, effect: { type: 'stray' } })]
    : [];
}
