// The part of a list that a fault must change, where the check looks at something within its items.
import { isInside, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import { takesOnlyVisible, textConditions } from '../../model/selector.js';
import { itemOf, type Spot } from '../find/page-items.js';
import type { Ground } from '../ground.js';

/** What must trade places with its next sibling for two elements to change their order. */
export function aheadOf(first?: PageElement, second?: PageElement, page?: PageSnapshot): PageElement | undefined {
  if (!first || !second || !page) return undefined;
  const item = page.elements.find(({ path }) => isInside(first, path) && !isInside(second, path));
  const siblings = page.elements.filter(({ parent }) => parent === item?.parent);
  const next = item && siblings[siblings.indexOf(item) + 1];
  return next && isInside(second, next.path) ? item : undefined;
}

/**
 * A look at the first of some items asks that there are any. A role skips a hidden item and takes the next, so where the
 * patch looks in that way, it is the list that must be hidden.
 */
export function toHide(spot: Spot, selector: string | undefined, { run }: Ground): PageElement {
  const { element, page } = spot;
  const isFirstOfAny = textConditions(selector).length === 0 && !takesOnlyVisible(selector);
  const isSkipped = [...run.assertions, ...run.steps].some(
    (look) =>
      ('matcher' in look ? look.matcher === 'toBeVisible' : look.call.endsWith('.waitForSelector')) &&
      look.selector?.endsWith(' >> nth=0') &&
      takesOnlyVisible(look.selector) &&
      sighted(run.snapshots, look.sighting)[0]?.path === element.path,
  );
  return (isFirstOfAny && isSkipped && page.elements[itemOf(spot)?.item.parent ?? -1]) || element;
}
