// A component that takes a native control's place says the same things where ARIA has a place for them.
import type { RequiredFault } from '../../model/fault.js';
import type { SealedAssertion } from '../../model/incident.js';
import { isInside, type PageElement, sighted } from '../../model/page.js';
import { alikeChoice } from '../../model/steps.js';
import { type Found, type Ground, momentOf, pairOf } from '../ground.js';
import { type ElementEffect, onElement } from './fault.js';

interface Sides {
  /** The sealed assertion with its element and fault, and the element that the patched one reads. */
  sealed: SealedAssertion;
  old: PageElement;
  effect: ElementEffect;
  element: PageElement;
  /** The roles of that element and of those around it. */
  roles: (string | undefined)[];
}

/** The fault in the new place, with what was said before and what is said there. */
type Restating = (sides: Sides, ground: Ground) => [ElementEffect, from: string, to: string] | undefined;

const REWORDED = { type: 'text', nudge: 'next' } as const;

/** The elements of the target that show what an old one did. */
const showing = (old: PageElement, { run }: Ground) =>
  run.snapshots.flatMap(({ elements }) => elements.filter(({ text }) => text === old.text));

/** A list that draws only the rows in view states how many it has. */
const asRowCount: Restating = ({ sealed, old, element }, ground) => {
  const size = element.attributes['aria-rowcount'];
  return sealed.matcher === 'toHaveCount' &&
    size &&
    showing(old, ground).some((row) => row !== element && isInside(row, element.path))
    ? [{ type: 'attribute', name: 'aria-rowcount', nudge: 'previous' }, String(sealed.args[0]), size]
    : undefined;
};

const asTooltip: Restating = ({ old, effect, element, roles }, ground) => {
  const title = effect.type === 'attribute' && effect.name === 'title' && old.attributes.title;
  if (!title || !roles.includes('tooltip')) return undefined;
  const alike = showing(old, ground);
  const isGone = alike.length > 0 && alike.every(({ attributes }) => !attributes.title);
  return isGone ? [REWORDED, title, element.text] : undefined;
};

/** A select's value is shown as its option's label. Any select beside it is a copy for the form, which no user sees. */
const asChoice: Restating = ({ sealed, old, effect, element, roles }, { baseline }) => {
  const { tag, value = '', label } = old;
  const isItsBox = roles.includes('combobox') && element.label !== '' && label.startsWith(element.label);
  if (tag !== 'select' || effect.type !== 'value' || element.value !== undefined || !isItsBox) return undefined;
  const { chosen = value } =
    baseline.steps.findLast(({ selector, detail }) => selector === sealed.selector && detail?.includes(`"${value}"`)) ??
    {};
  return [REWORDED, chosen && alikeChoice(chosen, element.text) ? element.text : chosen, element.text];
};

/** Aims a fault at what the patched assertion reads, where that is one of these places. */
export function restated(required: RequiredFault, effect: ElementEffect, ground: Ground): Found | undefined {
  const { sealed, now } = pairOf(required, ground) ?? {};
  const [[old], [element]] = [sighted(ground.pages, sealed?.sighting), sighted(ground.run.snapshots, now?.sighting)];
  if (!sealed || sealed.negated || !old || !element) return undefined;
  const around = momentOf(required, ground)?.elements.filter(({ path }) => isInside(element, path)) ?? [];
  const sides = { sealed, old, effect, element, roles: around.map(({ attributes }) => attributes.role) };
  const place = asRowCount(sides, ground) ?? asTooltip(sides, ground) ?? asChoice(sides, ground);
  if (!place) return undefined;
  const [change, from, to] = place;
  const changed = from === to ? undefined : { from, to };
  return { required, state: 'found', fault: onElement(element, change), changed, restated: true };
}
