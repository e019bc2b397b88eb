// Faults for a selector that now matches more: it has lost a class or a state, or gained a branch. Or its wait is gone.
import { type PageElement, sighted } from '../../model/page.js';
import { branchesOf, partsOf } from '../../model/selector.js';
import { same } from '../../support/collections.js';
import { findElement } from '../find/elements.js';
import { type Found, type Ground, tentative } from '../ground.js';
import { type Insertion, insertionsFor } from './absent.js';
import { type ElementEffect, onElement } from './fault.js';
import { type ChangedLook, changedLooks } from './looks.js';

/** What the last link of a selector says of the element itself: its tag or role, classes, attributes and states. */
function marksOf(selector: string | undefined): string[] {
  const link = partsOf(selector).findLast((part) => !/^(nth=|visible=|internal:has)/.test(part)) ?? '';
  const own = link.match(/(?:\[(?:"(?:\\.|[^"\\])*"|[^\]])*\]|[^\s>+~[])+$/)?.[0] ?? '';
  return own.match(/^internal:[\w-]+=\w*|\[(?:"(?:\\.|[^"\\])*"|[^\]])*\]|[.#:]?[\w-]+/g) ?? [];
}

/** What takes one mark off an element, if the element has it. */
function without(mark: string, { attributes }: PageElement): ElementEffect[] {
  if (mark.startsWith('.'))
    return attributes.class?.split(/\s+/).includes(mark.slice(1))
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
    const [element] = place?.state === 'found' ? [place.element] : sighted(run.snapshots, now?.sighting);
    if (!element) return [];
    const effects: ElementEffect[] = isGone
      ? [{ type: 'hide' }]
      : [...lostMarks(look, element), ...standIns(look, element)];
    return effects.map((effect) =>
      tentative(onElement(element, effect), { ...required, fault: onElement(before, effect) }),
    );
  });
