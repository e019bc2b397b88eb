// What an assertion wants absent may be on the page at another moment. A copy of it is then the truest thing to insert.
import type { SealedAssertion } from '../../model/incident.js';
import { isInside, type PageElement } from '../../model/page.js';
import { accepts } from '../../model/predicate.js';
import { partsOf, textConditions } from '../../model/selector.js';
import { findElement, outermost } from '../find/elements.js';
import type { Spot } from '../find/page-items.js';
import type { Ground } from '../ground.js';
import type { Markup } from './fault.js';
import { type Insertion, insertionsFor, isHolder } from './insertions.js';

/** Where the original's selector has found its element, or would have, with the nearest moment before its own first. */
function sealedSighting({ selector = '', sighting }: SealedAssertion, { baseline, pages }: Ground) {
  const seen = [...baseline.steps, ...baseline.assertions].find(
    (each) => each.selector === selector && each.sighting?.elements.length,
  );
  if (seen?.sighting) return seen.sighting;
  const isMarked = insertionsFor(selector).every(({ attributes }) => Object.keys(attributes).length > 0);
  const fits = (element: PageElement) =>
    element.visible &&
    isHolder(element, selector) &&
    textConditions(selector).every((each) => accepts(each, element.text));
  const indexes =
    isMarked && partsOf(selector).length === 1 ? pages.map(({ elements }) => elements.findIndex(fits)) : [];
  const earlier = indexes.findLastIndex((index, i) => index >= 0 && i < (sighting?.snapshot ?? 0));
  const snapshot = earlier < 0 ? indexes.findIndex((index) => index >= 0) : earlier;
  return snapshot < 0 ? undefined : { snapshot, elements: indexes.slice(snapshot, snapshot + 1) };
}

/** Its parts come as bare text. That one of them is gone does not show that the whole is. */
function markupOf(element: PageElement, all: PageElement[]): Markup {
  const { tag, attributes, text } = element;
  const inner = all.find((each) => all[each.parent] === element && each.text === text);
  return inner ? { tag, attributes, text: '', children: [markupOf(inner, all)] } : { tag, attributes, text };
}

function copyOf(spot: Spot): Insertion {
  const { elements } = spot.page;
  const element = outermost(spot);
  const holders = elements
    .filter((each) => each !== element && isInside(element, each.path))
    .map(({ tag, attributes, path }) => ({ tag, attributes, text: '', path }));
  const copy = { holders, path: element.path, shows: element.text };
  return { type: 'insert', ...markupOf(element, elements), copy };
}

/** The element of an absence as the target has drawn it. The patch's selector has no say in which that is. */
export function copyFor(sealed: SealedAssertion, ground: Ground): Insertion | undefined {
  const { pages, run, changes } = ground;
  const sighting = sealedSighting(sealed, ground);
  const place = sighting && findElement({ sealed: pages, sighting, now: run.snapshots, changes });
  return place?.state === 'found' && !place.element.path.includes('#shadow') ? copyOf(place) : undefined;
}
