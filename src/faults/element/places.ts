// Where an element stands may be what an assertion is about: in which column or row, or at which end of a list.
import { isInside, type PageElement, type PageSnapshot, testIdOf } from '../../model/page.js';
import { accepts, isTextMatcher } from '../../model/predicate.js';
import { findsAnew, partsOf, positionsIn, textConditions } from '../../model/selector.js';
import { same } from '../../support/collections.js';
import { spotsOf } from '../find/only-fit.js';
import type { Spot } from '../find/page-items.js';
import { caughtBy, type Found, type Ground, tentative } from '../ground.js';
import { type ElementEffect, type ElementFault, elementAt, tagsOf } from './fault.js';
import { isHolder } from './insertions.js';

type Misplacing = (spot: Spot) => [PageElement, ElementEffect] | undefined;

/** An element and all that hold it, innermost first. */
const outwards = ({ element, page }: Spot): PageElement[] =>
  page.elements.filter(({ path }) => isInside(element, path)).reverse();

const likesOf = (one: PageElement, { elements }: PageSnapshot): PageElement[] =>
  elements.filter(
    (each) => each.visible && tagsOf(each.path) === tagsOf(one.path) && each.attributes.class === one.attributes.class,
  );

/** Moves the element from the holder that a selector finds into another of that kind. */
const intoAnother =
  (selector: string): Misplacing =>
  (spot) => {
    const { element, page } = spot;
    const holder = outwards(spot).find((each) => each !== element && isHolder(each, selector));
    const others = holder ? likesOf(holder, page).filter((each) => each !== holder) : [];
    const kin = likesOf(element, page).find((each) => others.some(({ path }) => isInside(each, path)));
    // Two bare `<div>`s need not be of one kind.
    const into = kin
      ? page.elements[kin.parent]
      : others.find(({ tag, attributes }) => tag !== 'div' || attributes.class);
    return into && [element, { type: 'move', into: into.path }];
  };

const isItem = (each: PageElement) =>
  /^(li|tr|article)$/.test(each.tag) || !!(each.attributes.class ?? each.attributes.role ?? testIdOf(each));

/** Swaps the item that holds the element with one beside it. */
const pastItsNeighbour: Misplacing = (spot) => {
  const [item] = outwards(spot).flatMap((each) => {
    const items = isItem(each) ? likesOf(each, spot.page).filter(({ parent }) => parent === each.parent) : [];
    return items.length > 1 ? (items.at(-1) === each ? (items.at(-2) ?? []) : each) : [];
  });
  return item && [item, { type: 'swap' }];
};

/** The outer links of an old selector, where the new one ends alike and does not begin with them. */
function lostScope(old = '', now = ''): string | undefined {
  const [before, after] = [partsOf(old), partsOf(now)];
  const own = before.findLastIndex(findsAnew);
  const scope = before.slice(0, Math.max(own, 0)).join(' >> ');
  return scope && !now.startsWith(scope) && same(before.slice(own), after.slice(own - before.length))
    ? scope
    : undefined;
}

export const lostPlaces = ({ pairing, baseline, run }: Ground): Found[] =>
  pairing.pairs.flatMap(({ sealed, now, match }, index) => {
    const [[was], [is]] = [spotsOf(baseline.snapshots, sealed.sighting), spotsOf(run.snapshots, now?.sighting)];
    if (!now || !was || !is || match === 'same' || sealed.negated) return [];
    const isNamed = (selector?: string) =>
      textConditions(selector).some((each) =>
        [is.element.text, is.element.attributes['aria-label'] ?? ''].some((text) => accepts(each, text)),
      );
    const scope = lostScope(sealed.selector, now.selector);
    // The text that was expected at a position now picks the element, which still stands there.
    const isUnplaced =
      isTextMatcher(sealed.matcher) &&
      positionsIn(now.selector) < positionsIn(sealed.selector) &&
      isNamed(now.selector) &&
      !isNamed(sealed.selector) &&
      was.element.path === is.element.path;
    const misplacings = [
      ...(scope && !isNamed(scope) ? [intoAnother(scope)] : []),
      ...(isUnplaced ? [pastItsNeighbour] : []),
    ];
    return misplacings.flatMap((misplace) => {
      const [old, fault] = [was, is].map((spot): ElementFault | undefined => {
        const [element, effect] = misplace(spot) ?? [];
        return element && effect && { kind: 'element', effect, element: elementAt(element, sealed.volatile) };
      });
      return old && fault ? tentative(fault, { ...caughtBy(sealed, index), fault: old }) : [];
    });
  });
