// Faults for a selector that now matches more: it has lost a class or a state, or gained a branch. Or its wait is gone.
import { classesOf, isInside, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import { branchesOf, findsAnew, partsOf, textConditions } from '../../model/selector.js';
import { same } from '../../support/collections.js';
import { findElement } from '../find/elements.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { type ElementEffect, onElement } from './fault.js';
import { type Insertion, insertionsFor } from './insertions.js';
import { toHide } from './lists.js';
import { type ChangedLook, changedLooks } from './looks.js';

/** What the last link of a selector says of the element itself: its tag or role, classes, attributes and states. */
function marksOf(selector: string | undefined): string[] {
  const link = partsOf(selector).findLast(findsAnew) ?? '';
  const own = link.match(/(?:\[(?:"(?:\\.|[^"\\])*"|[^\]])*\]|[^\s>+~[])+$/)?.[0] ?? '';
  return own.match(/^internal:[\w-]+=\w*|\[(?:"(?:\\.|[^"\\])*"|[^\]])*\]|[.#:]?[\w-]+/g) ?? [];
}

/** What takes one mark off an element, if the element has it. */
function without(mark: string, element: PageElement): ElementEffect[] {
  const { attributes } = element;
  if (mark.startsWith('.'))
    return classesOf(element).includes(mark.slice(1))
      ? [{ type: 'attribute', name: 'class', nudge: 'next', part: mark.slice(1) }]
      : [];
  const [, state = '', value] = /^[[:]([\w-]+)(?:\W?=["']?([^"'\]]*))?/.exec(mark) ?? [];
  const name = [`aria-${state}`, state].find((each) => each in attributes);
  if (state === 'checked' && name !== 'aria-checked') return [{ type: 'toggle', to: value === 'false' }];
  if (!name || value === undefined || state === 'name') return [];
  return [{ type: 'attribute', name, nudge: 'scramble', to: { true: 'false', false: 'true' }[value] }];
}

/** A mark that gives way to another is a new way to find the element. One that only goes was part of what was asked. */
function lostMarks({ old, now, isBare }: ChangedLook, element: PageElement): ElementEffect[] {
  const [before, after] = [marksOf(old.selector), marksOf(now?.selector)];
  const isWidened = isBare && after.length > 0 && after.every((mark) => before.includes(mark));
  return isWidened ? before.filter((mark) => !after.includes(mark)).flatMap((mark) => without(mark, element)) : [];
}

/** A class with one of these words may say how things went, and not which element is meant. */
const OUTCOME = /(?<![a-z])(success|error|danger|warning|(in)?valid|failed|done|active|selected|current)(?![a-z])/i;

/**
 * Such a class is tried where the target still has it, and no new selector names it. A role or a test id may take its
 * place where the element's text is asserted too.
 */
function lostOutcomes({ old, now, before, isBare, required }: ChangedLook, { run, baseline }: Ground): Found[] {
  const [element] = sighted(run.snapshots, now?.sighting);
  const { selector = '' } = now ?? {};
  const isNamed = isBare
    ? textConditions(selector).length > 0
    : /^(internal:|\[data-test)/.test(partsOf(selector).at(-1) ?? '');
  const bearerOf = (name: string, near: PageElement, page?: PageSnapshot) =>
    page?.elements.findLast((each) => isInside(near, each.path) && classesOf(each).includes(name)) ??
    page?.elements.find((each) => isInside(each, near.path) && classesOf(each).includes(name));
  if (!element || isNamed) return [];
  return [...(old.selector ?? '').matchAll(/\.([\w-]+)/g)].flatMap(([, name = '']) => {
    const word = OUTCOME.exec(name)?.[0];
    const was = bearerOf(name, before, baseline.snapshots[old.sighting?.snapshot ?? -1]);
    const is = bearerOf(name, element, run.snapshots[now?.sighting?.snapshot ?? -1]);
    if (!word || selector.includes(word) || !was || !is) return [];
    const effect = { type: 'attribute', name: 'class', nudge: 'next', part: name } as const;
    return tentative(onElement(is, effect), { ...required, fault: onElement(was, effect) });
  });
}

/** Where the old selector still finds its element, a further branch lets something else stand in for it. */
function standIns({ old, now, before }: ChangedLook, element: PageElement): ElementEffect[] {
  const known = branchesOf(old.selector);
  const branches = branchesOf(now?.selector);
  const isUnchanged =
    before.tag === element.tag && before.text === element.text && same(before.attributes, element.attributes);
  if (!isUnchanged || !known.every((branch) => branches.includes(branch))) return [];
  const isItself = ({ attributes: { role: _role, ...attributes }, text }: Insertion) =>
    element.text.toLowerCase().includes(text.toLowerCase()) ||
    Object.entries(attributes).some(([name, value]) => element.attributes[name]?.includes(value));
  return branches
    .filter((branch) => !known.includes(branch))
    .flatMap(insertionsFor)
    .filter((each) => !isItself(each));
}

export const widenedSelectors = (ground: Ground): Found[] =>
  changedLooks(ground).flatMap((look) => {
    const { old, now, before, isWait, required } = look;
    const { pages, run, changes } = ground;
    const isGone = isWait && !now;
    const place =
      isGone && old.sighting
        ? findElement({ sealed: pages, sighting: old.sighting, now: run.snapshots, changes })
        : undefined;
    const [element] =
      place?.state === 'found' ? [toHide(place, old.selector, ground)] : sighted(run.snapshots, now?.sighting);
    if (!element) return [];
    const effects: ElementEffect[] = isGone
      ? [{ type: 'hide' }]
      : [...lostMarks(look, element), ...standIns(look, element)];
    const faults = effects.map((effect) =>
      tentative(onElement(element, effect), { ...required, fault: onElement(before, effect) }),
    );
    return faults.length > 0 ? faults : lostOutcomes(look, ground);
  });
