import type { Json } from '../../model/common.js';
import type { Nudge } from '../../model/fault.js';
import type { Beginning } from '../../model/instruments.js';
import { type PageElement, type PageSnapshot, testIdAttribute } from '../../model/page.js';
import { shapeOf } from '../../support/likeness.js';

export interface Markup {
  tag: string;
  attributes: Record<string, string>;
  text: string;
  children?: Markup[];
}

/** A copy stands in whenever its model, which `shows` a text at this path, is gone. Holders that are gone too come with it. */
interface Copy {
  path: string;
  shows: string;
  holders: (Markup & { path: string })[];
}

export type ElementEffect =
  /** Only the first `part` of a text changes, unless it is `everywhere`. */
  | { type: 'text' | 'value' | 'url'; nudge: Nudge; part?: string; to?: string; everywhere?: boolean }
  | { type: 'attribute'; name: string; nudge: Nudge; part?: string; to?: string }
  /** An attribute, a style or a property is held at this value. Null takes an attribute away. */
  | { type: 'set' | 'style' | 'property'; name: string; to: Json }
  /** It has these classes too. */
  | { type: 'classify'; to: string }
  | { type: 'append'; text: string }
  /** Of items that are only `counted`, another will do where a run shows other texts. */
  | { type: 'remove' | 'double'; counted?: true }
  | {
      type: 'hide' | 'swap' | 'disable' | 'block' | 'inert' | 'enable' | 'restyle' | 'blur' | 'lock' | 'displace';
    }
  /** With `stays`, it is also put back where the page takes it away. */
  | { type: 'show'; stays?: boolean }
  /** A second copy in which another word stands for this one, or for every one. */
  | { type: 'stray'; without?: string }
  /** Of the element and its later siblings of the same tag, only so many stay. */
  | { type: 'cut'; length: number }
  /** It goes into the element at this path. */
  | { type: 'move'; into: string }
  /** The words leave the element, and stand beside it. */
  | { type: 'misplace'; words: string }
  /** An attribute that marks it among its neighbours goes to one of them. */
  | { type: 'pass'; attribute: string }
  | { type: 'toggle'; to: boolean }
  /** It takes the place of the fault's element, or goes into what the first selector of `within` that fits finds. */
  | ({ type: 'insert'; within?: string[]; copy?: Copy } & Markup)
  | { type: 'script-error'; error?: 'ReferenceError' | 'TypeError' };

export interface ElementFault {
  kind: 'element';
  effect: ElementEffect;
  /** Absent for an effect on the whole page. */
  element?: {
    path: string;
    /** What it shows when healthy. Where that is `volatile`, each run makes up the numbers in it. */
    text: string;
    name: string;
    volatile?: boolean;
    /** Most of its text will do, since some of it may tell the time: "just now" becomes "a minute ago". */
    roughly?: boolean;
    /** Its text and the tags above it are enough, since what stands before it may come and go. */
    anywhere?: boolean;
    /** The texts of rows that show the same in its place, and are not its own. */
    spared?: string[];
    /** The addresses of pages that show the same before it is saved. */
    notAt?: string[];
    /** An attribute by which it is known before it has its text. */
    mark?: [name: string, value: string];
  };
  /** It begins as the check takes this step, so that an earlier look at the same element does not meet it. */
  from?: Beginning;
  /** The healthy address, for a `url` effect. */
  url?: string;
}

declare module '../../model/fault.js' {
  interface FaultKinds {
    element: ElementFault;
  }
}

export function elementAt(element: PageElement, volatile?: boolean): NonNullable<ElementFault['element']> {
  const { tag, path, text, attributes } = element;
  const { id, role } = attributes;
  const testId = testIdAttribute(element);
  const label = [testId && `"${testId[1]}"`, id && `#${id}`, role, text && `"${text.slice(0, 30)}"`].find(Boolean);
  const mark = testId ?? (id ? (['id', id] as [string, string]) : undefined);
  return {
    path,
    text,
    name: label ? `<${tag}> ${label}` : `<${tag}>`,
    ...(volatile ? { volatile } : {}),
    ...(mark ? { mark } : {}),
  };
}

type Placed = Pick<PageElement, 'path' | 'text'>;

export const tagsOf = (path: string) => path.replace(/:\d+/g, '');
export const showsAlike = (a: Placed, b: Placed) =>
  shapeOf(a.text) === shapeOf(b.text) && tagsOf(a.path) === tagsOf(b.path);

/** True where no look at the page showed this text under the same tags in another place. */
export function hasNoTwin(aim: Placed, snapshots: PageSnapshot[]): boolean {
  const isTwin = (each: PageElement) => each.path !== aim.path && showsAlike(each, aim);
  return aim.text !== '' && !snapshots.some(({ elements }) => elements.some(isTwin));
}

const SPARED_ROWS = 5;

/** The texts of the rows beside an element's own in which the same place shows the same, whatever its numbers. */
export function otherRows(element: PageElement, { elements }: PageSnapshot): string[] {
  const own = element.path.split('/');
  const textAt = (steps: string[]) => elements.find(({ path }) => path === steps.join('/'))?.text;
  const rows = elements.flatMap(({ tag, text, path }) => {
    if (tag !== element.tag || shapeOf(text) !== shapeOf(element.text)) return [];
    const steps = path.split('/');
    const [at, ...more] = steps.flatMap((step, i) => (step === own[i] ? [] : i + 1));
    const row = at && more.length === 0 && steps.length === own.length ? textAt(steps.slice(0, at)) : undefined;
    return row && row !== textAt(own.slice(0, at)) ? row : [];
  });
  return rows.slice(0, SPARED_ROWS);
}

export const onElement = (element: PageElement, effect: ElementEffect): ElementFault => ({
  kind: 'element',
  effect,
  element: elementAt(element),
});
