import type { IntendedChange } from '../../model/common.js';
import {
  isControl,
  isSplitFrom,
  nameOf,
  nested,
  type PageElement,
  type PageSnapshot,
  type Sighting,
  testIdOf,
} from '../../model/page.js';
import { withChanges } from '../../model/predicate.js';
import { alike, overlap, shapeOf, wordsOf } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import {
  bestFitting,
  columnOf,
  contentOf,
  isComposite,
  itemOf,
  labelOf,
  type Spot,
  shareAHook,
  surroundingsFit,
} from './page-items.js';

export type ElementPlace =
  | ({ state: 'found' } & Spot)
  /** Its page is there, without it and without anything new that could be it. */
  | { state: 'missing' }
  /** `tied` are those that it could equally be. */
  | { state: 'lost'; reason: string; tied?: PageElement[] };

const markOf = (element: PageElement) =>
  `${element.tag} ${shapeOf(testIdOf(element) ?? element.attributes.id ?? element.attributes['aria-label'] ?? '')}`;

const featuresOf = memo((page: PageSnapshot) => {
  const parents = new Set(page.elements.map(({ parent }) => parent));
  return new Set(
    page.elements.flatMap((each, i) => [
      markOf(each),
      ...(parents.has(i) || !each.visible ? [] : [shapeOf(each.text), shapeOf(each.label)]),
    ]),
  );
});

/** How much two pages are the same page, from 0 to 1. */
export const pagesAlike = (a: PageSnapshot, b: PageSnapshot): number => overlap(featuresOf(a), featuresOf(b));

const chains = new WeakMap<PageElement, Set<string>>();
function ancestorsOf({ element, page }: Spot): Set<string> {
  const parent = page.elements[element.parent];
  const chain =
    chains.get(element) ??
    new Set(
      parent
        ? [markOf(parent), ...wordsOf(parent.attributes.class ?? ''), ...ancestorsOf({ element: parent, page })]
        : [],
    );
  chains.set(element, chain);
  return chain;
}

/** How much two rows or cards show the same, whatever their markup and order. */
const sharedContent = (a: Spot, b: Spot): number =>
  isComposite(a) && isComposite(b) ? overlap(contentOf(a), contentOf(b)) : 0;

/** A picture keeps its name when it is drawn in another way, and a control with no text of its own its label. */
const isNamedAlike = (a: PageElement, b: PageElement) =>
  (!!nameOf(a) && nameOf(a)?.text === nameOf(b)?.text) ||
  (a.tag !== b.tag && a.label !== '' && a.label === b.label && [a, b].every((each) => isControl(each) && !each.text));

/**
 * True where an element shows what an old one did, in one of its `texts`. A control's name may have other capitals, or
 * be its label now.
 */
const showsText = (old: PageElement, now: PageElement, texts: string[]) =>
  (now.text !== '' && (texts.includes(now.text) || isSplitFrom(old, now))) ||
  (old.text !== '' &&
    isControl(old) &&
    isControl(now) &&
    [now.text, now.attributes['aria-label']].some((name) => name?.toLowerCase() === old.text.toLowerCase()));

/** How sure it is that two elements are one, by name, label, neighbours and text. */
function likeness(old: Spot, now: Spot, texts: string[]): number {
  const [a, b] = [old.element, now.element];
  // What stands before a cell is another cell, so its column names it.
  const [before, after] = [columnOf(old), columnOf(now)];
  const key = (x = '', y = '', weight = 1) => (x === y ? Number(x !== '') : alike(x, y) / 2) * weight;
  const around = ({ element, page }: Spot) =>
    (page.elements[element.parent]?.text ?? '').replace(element.text, '').slice(0, 120);
  const text = showsText(a, b, texts)
    ? 4
    : shapeOf(a.text) === shapeOf(b.text)
      ? Number(b.text !== '') * 2.5
      : Math.max(alike(a.text, b.text) * 2, sharedContent(old, now) * 4);
  return (
    text +
    key(testIdOf(a), testIdOf(b), 4) +
    key(a.attributes.id, b.attributes.id, 3) +
    key(a.attributes.name ?? a.attributes.href, b.attributes.name ?? b.attributes.href, 2) +
    key(a.attributes.role, b.attributes.role) +
    key(a.value, b.value, 2) +
    Number(isNamedAlike(a, b)) * 4 +
    (before && after ? alike(before, after) * 4 : alike(labelOf(old), labelOf(now)) * 2.5) +
    Math.max(alike(a.attributes.class ?? '', b.attributes.class ?? ''), Number(shareAHook(old, now)) * 0.6) +
    Number(a.tag === b.tag) +
    Number(a.path === b.path) +
    Number(a.visible === b.visible) +
    overlap(ancestorsOf(old), ancestorsOf(now)) * 2 +
    alike(around(old), around(now)) * 1.5 +
    pagesAlike(old.page, now.page) * 2
  );
}

/** Those of the candidates that stand where this one does, each in a row of its own. */
function twinsOf<T extends Spot>(spot: T, candidates: T[]): T[] {
  const twins = itemOf(spot)?.twins;
  return candidates.filter(({ element }) => twins?.has(element) && markOf(element) === markOf(spot.element));
}

export interface Search {
  /** The snapshots of the sealed run, and the element in them. */
  sealed: PageSnapshot[];
  sighting: Sighting;
  /** The snapshots of the run on the target. */
  now: PageSnapshot[];
  changes: IntendedChange[];
  /** The part of the element's text that the fault is about. */
  part?: string;
  /** Breaks a tie between two moments of the same element. It cannot outweigh any evidence. */
  moment?: PageSnapshot;
  /** The sealed check picked the element by its position, so what its row shows does not name it. */
  byPosition?: boolean;
}

/**
 * Finds a sealed element on the target. The patch has no say in this: an element that is more like another sealed
 * element is that other element, whatever text it shows.
 */
export function findElement(search: Search): ElementPlace {
  const { moment } = search;
  const place = findAtAnyMoment(search);
  if (place.state !== 'found' || !moment || place.page === moment || place.page.url !== moment.url) return place;
  // A page may shuffle its elements, so the place that counts is the one at the moment of the look.
  const then = findAtAnyMoment({ ...search, now: [moment] });
  return then.state === 'found' && then.element.text === place.element.text && place.element.text ? then : place;
}

function findAtAnyMoment({ sealed, sighting, now, changes, part, moment, byPosition }: Search): ElementPlace {
  const page = sealed[sighting.snapshot];
  const element = page?.elements[sighting.elements[0] ?? -1];
  if (!page || !element) return { state: 'lost', reason: 'the bundle does not hold its element' };
  const old = { element, page };
  const texts = [element.text, withChanges(element.text, changes)];
  const parts = part ? [part, withChanges(part, changes)] : [];
  const related = (a: PageElement, b: PageElement) =>
    (a.text !== '' && shapeOf(a.text) === shapeOf(b.text)) ||
    isNamedAlike(a, b) ||
    (testIdOf(a) !== undefined && testIdOf(a) === testIdOf(b)) ||
    (a.attributes.id !== undefined && a.attributes.id === b.attributes.id) ||
    (a.tag === b.tag && (a.path === b.path || a.label === b.label || a.text === '' || alike(a.text, b.text) > 0.3));
  const holdsPart = (each: PageElement) =>
    parts.some((text) => each.text.includes(text)) && each.text.length < element.text.length * 2 + 20;
  const showsSame = (spot: Spot) => showsText(element, spot.element, texts) || sharedContent(old, spot) >= 0.6;
  const isItself = (other: Spot) => nested(other.element, element) && other.element.text === element.text;
  const others = sealed
    .flatMap((each) => each.elements.map((other) => ({ element: other, page: each })))
    .filter((other) => !isItself(other));

  const ranked = now
    .flatMap((each) => each.elements.map((other): Spot => ({ element: other, page: each })))
    .filter((spot) => related(element, spot.element) || showsSame(spot) || holdsPart(spot.element))
    .map((spot) => ({
      ...spot,
      score: likeness(old, spot, texts) + Number(holdsPart(spot.element)) * 2 + Number(spot.page === moment) / 50,
    }))
    .sort((a, b) => b.score - a.score);
  const inOtherItems = (!byPosition && itemOf(old)?.twins) || new Set();
  // The same cell of another row has a claim only where that row is at least as like this one.
  const yields = (other: Spot, spot: Spot) =>
    inOtherItems.has(other.element) && surroundingsFit(other, spot) < surroundingsFit(old, spot);
  // Pairs are one to one, so an element that is found better elsewhere on the page claims nothing here.
  const isElsewhere = (other: Spot, spot: Spot) =>
    ranked.some(
      (each) =>
        each.page === spot.page &&
        each.element.text === other.element.text &&
        !nested(each.element, spot.element) &&
        likeness(other, each, [other.element.text]) > likeness(other, spot, [other.element.text]) + 0.3,
    );
  const isAnother = (spot: Spot) =>
    others.some(
      (other) =>
        related(other.element, spot.element) &&
        !sameKey(other.element, element, spot.element) &&
        likeness(other, spot, [other.element.text]) > likeness(old, spot, texts) + 0.3 &&
        !yields(other, spot) &&
        !isElsewhere(other, spot),
    );

  const free = ranked.slice(0, 60).filter((spot) => showsSame(spot) || spot.score >= 6.5);
  const likeliest = free.find((spot) => !isAnother(spot));
  if (likeliest) {
    const twins = byPosition ? [] : twinsOf(likeliest, ranked);
    const fitting = bestFitting(old, twins);
    const best = fitting[0] ?? likeliest;
    const isClose = (spot: (typeof ranked)[number]) =>
      fitting.length > 0 && twins.includes(spot)
        ? fitting.includes(spot) && best.score - spot.score < 0.25
        : !nested(spot.element, likeliest.element) && likeliest.score - spot.score < 0.25;
    const rivals = free.filter(
      (spot) => spot.page === best.page && !nested(spot.element, best.element) && isClose(spot) && !isAnother(spot),
    );
    const tied = [best, ...rivals].map((spot) => spot.element);
    return rivals.length > 0
      ? { state: 'lost', reason: 'several elements on the target could be it', tied }
      : { state: 'found', element: best.element, page: best.page };
  }
  const home = now.toSorted((a, b) => pagesAlike(page, b) - pagesAlike(page, a))[0];
  if (!home || pagesAlike(page, home) < 0.5)
    return { state: 'lost', reason: 'the patched check did not reach a page like the one that held it' };
  // Only its classes tell one icon from another.
  const kindOf = (each: PageElement) => `${markOf(each)} ${element.text || each.text ? '' : each.attributes.class}`;
  const known = new Set(sealed.flatMap((each) => each.elements.map(kindOf)));
  const novel = home.elements.some(
    (each) =>
      each.visible &&
      !known.has(kindOf(each)) &&
      (each.tag === element.tag ||
        shapeOf(each.text) === shapeOf(element.text) ||
        overlap(contentOf(old), contentOf({ element: each, page: home })) >= 0.5),
  );
  return novel ? { state: 'lost', reason: 'no element on the target is clearly it' } : { state: 'missing' };
}

/** One element at two moments is not its own rival, where it now shows what it showed at neither. */
function sameKey(other: PageElement, element: PageElement, found: PageElement): boolean {
  const key = (each: PageElement) => testIdOf(each) ?? each.attributes.id;
  return (
    key(element) !== undefined &&
    key(other) === key(element) &&
    other.path === element.path &&
    (other.text !== found.text || other.text === element.text)
  );
}

/** The outermost element that shows nothing but what this one shows. */
export function outermost({ element, page }: Spot): PageElement {
  const parent = page.elements[element.parent];
  const alone = parent && parent.text === element.text && element.text !== '' && !/^(body|main|html)$/.test(parent.tag);
  return alone && page.elements.filter((each) => each.parent === element.parent).length === 1
    ? outermost({ element: parent, page })
    : element;
}
