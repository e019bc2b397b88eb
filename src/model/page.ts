import { overlap, shapeOf, wordsOf } from '../support/likeness.js';
import { SHOWN } from '../support/swap.cjs';

/** One element of a page, with what is needed to recognise it after a redesign. */
export interface PageElement {
  tag: string;
  /** Index of the parent in the snapshot, or -1. */
  parent: number;
  /** Steps from the document: `tag:n` is the n-th child with that tag, and `#shadow` enters a shadow root. */
  path: string;
  attributes: Record<string, string>;
  /** Its whole text with white space folded, cut to a fixed length. */
  text: string;
  /** Its label, or else the text just before it. */
  label: string;
  /** The value of a form control. */
  value?: string;
  visible: boolean;
  /** All of it is clipped away, as a text for screen readers is. */
  clipped?: boolean;
}

/** How much a snapshot keeps of an attribute, unless the check looks at that very element. */
export const ATTRIBUTE_SHOWN = 200;

/** True for a text of which a snapshot has kept only the start. */
export const isCut = (text: string): boolean => text.length >= SHOWN;

/** One frame at one moment. */
export interface PageSnapshot {
  url: string;
  elements: PageElement[];
}

/** True where one of these steps or assertions found an element by this selector, or within it. */
export const hasFound = (uses: { selector?: string; sighting?: Sighting }[], selector = ''): boolean =>
  uses.some((each) => !!each.sighting?.elements.length && each.selector?.startsWith(selector));

/** The elements that an assertion or a read resolved to, as indexes into one of the run's snapshots. */
export interface Sighting {
  snapshot: number;
  elements: number[];
}

export const sighted = (snapshots: PageSnapshot[], sighting: Sighting | undefined): PageElement[] =>
  sighting?.elements.flatMap((index) => snapshots[sighting.snapshot]?.elements[index] ?? []) ?? [];

export const classesOf = ({ attributes }: PageElement): string[] => attributes.class?.split(/\s+/) ?? [];

export const testIdAttribute = ({ attributes }: PageElement): [name: string, value: string] | undefined =>
  Object.entries(attributes).find(([name]) => /^data-(test-?id|test|qa|cy|pw|e2e)$/.test(name));

export const testIdOf = (element: PageElement): string | undefined => testIdAttribute(element)?.[1];

/** A control's text is its name, which may be reworded. Any other text is something that the page says. */
export const isControl = (element: PageElement | undefined): boolean =>
  /^(a|button|label|input|select|textarea|summary|option)$/.test(element?.tag ?? '') ||
  /^(button|link|tab|menuitem)$/.test(element?.attributes.role ?? '');

/** True for the element at this path, and for all that it holds. */
export const isInside = (inner: PageElement, path: string): boolean => `${inner.path}/`.startsWith(`${path}/`);

/** True where one of two elements is, or holds, the other. */
export const nested = (a: PageElement, b: PageElement): boolean => isInside(a, b.path) || isInside(b, a.path);

const isLabelOf = ({ tag, attributes }: PageElement, { attributes: { id } }: PageElement) =>
  tag === 'label' && !!id && attributes.for === id;

/** True where a click on one element works the other. */
export const isSameControl = (a: PageElement, b: PageElement): boolean =>
  isLabelOf(a, b) || isLabelOf(b, a) || (nested(a, b) && (a.text.includes(b.text) || b.text.includes(a.text)));

/** True where one of these pages shows an element of the same kind with the same words. */
export const isOn = (pages: PageSnapshot[], { tag, text, label }: PageElement): boolean =>
  pages.some(({ elements }) =>
    elements.some(
      (each) => each.visible && each.tag === tag && shapeOf(each.text || each.label) === shapeOf(text || label),
    ),
  );

/** The attribute that names an element with no text, such as a picture. */
export function nameOf({ text, attributes }: PageElement): { attribute: string; text: string } | undefined {
  const attribute = text ? undefined : ['alt', 'aria-label', 'title'].find((each) => attributes[each]);
  return attribute ? { attribute, text: attributes[attribute] ?? '' } : undefined;
}

/** True where an element shows the end of an old text, and its label the start: "Due: 42" as a term and its value. */
export const isSplitFrom = (old: PageElement, { label, text }: PageElement): boolean =>
  text !== '' &&
  old.text.endsWith(` ${text}`) &&
  overlap(wordsOf(old.text.slice(0, -text.length)), wordsOf(label)) === 1;

/** True where an element has only gained text that nobody sees, such as a heading for screen readers. */
export function looksAsItDid(old: PageElement, now: PageElement, { elements }: PageSnapshot): boolean {
  const isUnseen = (each?: PageElement) => !!each && (!each.visible || !!each.clipped);
  const unseen = elements.filter(
    (each) => each.path.startsWith(`${now.path}/`) && isUnseen(each) && !isUnseen(elements[each.parent]),
  );
  const seen = unseen.reduce((text, each) => text.replace(each.text, ' '), now.text);
  return now.text !== old.text && seen.replace(/\s+/g, ' ').trim() === old.text;
}
