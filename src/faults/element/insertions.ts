// What an element must be like for a selector to find it.
import { classesOf, type PageElement } from '../../model/page.js';
import { quotedIn, samplesOf } from '../../model/predicate.js';
import { branchesOf, findsAnew, partsOf, textConditions } from '../../model/selector.js';
import type { ElementEffect } from './fault.js';

export type Insertion = Extract<ElementEffect, { type: 'insert' }>;

const ROLE_TAGS: Record<string, string> = { button: 'button', heading: 'h2', listitem: 'li', row: 'tr' };
/** The tags that have a role without saying so, for those that hold other things. */
const HOLDERS: Record<string, string> = {
  ...{ banner: 'header', contentinfo: 'footer', complementary: 'aside', navigation: 'nav', region: 'section' },
  ...{ list: 'ul, ol', listitem: 'li', row: 'tr', cell: 'td', rowgroup: 'tbody', group: 'fieldset' },
};
/** These take their name from a label, and never from their text. */
const LABELLED = /^internal:(label=|role=(alert|article|dialog|alertdialog|img|list|listitem|region|status)\[.*name=)/;

const isPlain = (link: string) => !/^(internal:|\w+=|\/\/)|[:+~](?![^[]*\])/.test(link);
const stepsOf = (css: string) => css.split(/\s+(?![^[]*\])/);
const isFilter = (part: string) => part.startsWith('internal:has-text=');

/** What one link of a selector asks of an element's tag and attributes. */
function marksOf(link: string): Pick<Insertion, 'attributes'> & { tag?: string } {
  const role = /^internal:role=(\w+)/.exec(link)?.[1];
  const css = link.startsWith('internal:') ? '' : (stepsOf(link).at(-1) ?? '');
  const attributes: Record<string, string> = role ? { role } : {};
  for (const [, name = '', value = ''] of (role ? '' : css || link).matchAll(/\[([\w-]+)=["']?([^"'\]]*)/g))
    attributes[name] = value;
  const bare = css.replace(/\[.*?\]/g, '');
  const classes = [...bare.matchAll(/\.([\w-]+)/g)].map(([, name]) => name).join(' ');
  const id = /#([\w-]+)/.exec(bare)?.[1];
  Object.assign(attributes, classes ? { class: classes } : {}, id ? { id } : {});
  return { tag: /^[a-z][\w-]*(?!=)/.exec(bare)?.[0] ?? ROLE_TAGS[role ?? ''], attributes };
}

/** A role may go without saying, and a name may come from elsewhere, so only the other attributes are compared. */
export function hasMarks(element: PageElement, { attributes }: Pick<Insertion, 'attributes'>): boolean {
  const { role: _role, 'aria-label': _label, class: classes, ...others } = attributes;
  return (
    Object.entries(others).every(([name, value]) => element.attributes[name]?.includes(value)) &&
    (classes?.split(' ') ?? []).every((name) => classesOf(element).includes(name))
  );
}

/** True for an element of the kind that the last link of a selector finds, whatever it asks of texts and positions. */
export function isHolder(element: PageElement, selector: string): boolean {
  const marks = marksOf(partsOf(selector).findLast(findsAnew) ?? '');
  const { role } = marks.attributes;
  const tags = role ? (HOLDERS[role] ?? role).split(', ') : [marks.tag ?? element.tag];
  return (tags.includes(element.tag) || (!!role && element.attributes.role === role)) && hasMarks(element, marks);
}

/** A CSS selector for what an outer link finds, whatever it asks of texts. */
function holderFor(link: string): string {
  if (/^internal:(has|and|or)/.test(link)) return '';
  const { tag = '', attributes } = marksOf(link);
  const { role, ...others } = attributes;
  if (role) return `:is([role=${role}], ${HOLDERS[role] ?? role})`;
  const words = Object.entries(others).flatMap(([name, value]) =>
    name === 'class' ? value.split(' ').map((each) => `[class~="${each}"]`) : `[${name}=${JSON.stringify(value)}]`,
  );
  const label = LABELLED.test(link) ? `[aria-label*=${JSON.stringify(quotedIn(link)[0] ?? '')} i]` : '';
  return tag + words.join('') + label;
}

function textsOf(link: string): (string | undefined)[] {
  const pattern = /(?:name|text|label)=\/(.*)\/\w*\]?$/.exec(link)?.[1];
  return pattern ? samplesOf(pattern) : [(textConditions(link)[0]?.args[0] ?? quotedIn(link)[0])?.toString()];
}

/** One element for each thing that a selector would match: each `.or()`, selector of a list and branch of a pattern. */
export const insertionsFor = (selector = ''): Insertion[] =>
  branchesOf(selector).flatMap((branch) => {
    const inFrame = branch.replace(/^.*internal:control=enter-frame >> /, '');
    const parts = partsOf(inFrame).filter((part) => !/^(nth|visible)=/.test(part));
    const at = parts.findLastIndex((part) => !isFilter(part));
    const [link = '', ...filters] = parts.slice(Math.max(at, 0));
    const { tag = 'div', attributes } = marksOf(link);
    const outer = [...parts.slice(0, Math.max(at, 0)), ...(isPlain(link) ? stepsOf(link).slice(0, -1) : [])];
    const within = outer.map(holderFor).filter(Boolean).join(' ');
    const filtered = filters.map(textsOf);
    return textsOf(link).flatMap((own) =>
      (filtered[0] ?? [undefined]).flatMap((first): Insertion | [] => {
        const label = own && LABELLED.test(link) ? { 'aria-label': own } : undefined;
        const text = [own, first, ...filtered.slice(1).map(([each]) => each)].filter(Boolean).join(' ');
        if (!text && Object.keys(attributes).length === 0) return [];
        const made = { tag, attributes: { ...attributes, ...label }, text: text || 'Unexpected' };
        return { type: 'insert', ...made, ...(within ? { within: [within] } : {}) };
      }),
    );
  });
