// Rows, cards and other repeated items of a page, which only their content tells apart.
import { isControl, type PageElement, type PageSnapshot, testIdOf } from '../../model/page.js';
import { groupBy } from '../../support/collections.js';
import { wordsOf } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';

/** An element with the page that it is on. */
export interface Spot {
  element: PageElement;
  page: PageSnapshot;
}

const childrenIn = memo((page: PageSnapshot) => {
  const children = new Map(page.elements.map((each) => [each, [] as PageElement[]]));
  for (const each of page.elements) {
    const parent = page.elements[each.parent];
    if (parent) children.get(parent)?.push(each);
  }
  return children;
});

const textPartsOf = ({ element, page }: Spot) => (childrenIn(page).get(element) ?? []).filter(({ text }) => text);

const contents = new WeakMap<PageElement, Set<string>>();

/** The words inside an element. Its text alone would run the words of two cells together. */
export function contentOf({ element, page }: Spot): Set<string> {
  const known = contents.get(element);
  if (known) return known;
  const parts = textPartsOf({ element, page });
  const own = parts.reduce((text, part) => text.replace(part.text, ' '), element.text);
  const words = new Set([...wordsOf(own), ...parts.flatMap((part) => [...contentOf({ element: part, page })])]);
  contents.set(element, words);
  return words;
}

/** True for an element that is made of several texts, as a row is. */
export const isComposite = (spot: Spot): boolean => textPartsOf(spot).length > 1;

/** An element's label. In a row of buttons, the text before one is only its neighbour's name. */
export function labelOf({ element, page }: Spot): string {
  const parent = element.text && isControl(element) ? page.elements[element.parent] : undefined;
  const beside = (parent && childrenIn(page).get(parent)) ?? [];
  return beside.some((each) => isControl(each) && each.text === element.label) ? '' : element.label;
}

const hooksOf = (element: PageElement) => {
  const { class: classes, id, name } = element.attributes;
  return wordsOf([classes, id, name, testIdOf(element)].join(' '));
};

const ownHooksIn = memo((page: PageSnapshot) => {
  const own = new Map<PageElement, string[]>();
  for (const children of childrenIn(page).values()) {
    const words = children.map((each) => [...hooksOf(each)].filter((word) => /^\p{L}{3}/u.test(word)));
    const uses = groupBy(words.flat(), String);
    for (const [i, each] of children.entries())
      own.set(each, children.length > 1 ? (words[i] ?? []).filter((word) => uses.get(word)?.length === 1) : []);
  }
  return own;
});

/** True where one word sets each of two elements apart from its neighbours, be it in a class, an id or a test id. */
export const shareAHook = (a: Spot, b: Spot): boolean =>
  !!ownHooksIn(a.page)
    .get(a.element)
    ?.some((word) => ownHooksIn(b.page).get(b.element)?.includes(word));

const isCell = ({ tag, attributes }: PageElement) => tag === 'td' || /^(grid)?cell$/.test(attributes.role ?? '');
const isHeading = ({ tag, attributes }: PageElement) => tag === 'th' || attributes.role === 'columnheader';

const columnsIn = memo((page: PageSnapshot) => {
  const columns = new Map<PageElement, string>();
  let headings: PageElement[] = [];
  for (const element of page.elements) {
    const cells = childrenIn(page).get(element) ?? [];
    const inherited = columns.get(element);
    if (element.tag === 'table') headings = [];
    if (cells.length > 1 && cells.every(isHeading)) headings = cells;
    for (const [i, cell] of cells.entries()) {
      const heading = isCell(cell) && cells.length === headings.length ? headings[i]?.text : inherited;
      if (heading) columns.set(cell, heading);
    }
  }
  return columns;
});

/** The heading of the table column that holds an element. */
export const columnOf = ({ element, page }: Spot): string | undefined => columnsIn(page).get(element);

const kindOf = ({ tag, attributes }: PageElement) => `${tag} ${attributes.class} ${attributes.role}`;

interface Item {
  item: PageElement;
  /** The element itself, and those that stand where it does in the items beside its own. */
  twins: Set<PageElement>;
}

const byPath = memo((page: PageSnapshot) => new Map(page.elements.map((each) => [each.path, each])));

/** The innermost repeated item that holds an element. */
export function itemOf({ element, page }: Spot): Item | undefined {
  for (let item: PageElement | undefined = element; item; item = page.elements[item.parent]) {
    const parent = page.elements[item.parent];
    if (!parent || !isComposite({ element: item, page })) continue;
    const [kind, inside] = [kindOf(item), element.path.slice(item.path.length)];
    const beside = (childrenIn(page).get(parent) ?? []).filter((each) => kindOf(each) === kind);
    const twins = new Set(beside.flatMap((each) => byPath(page).get(each.path + inside) ?? []));
    if (twins.size > 1) return { item, twins };
  }
  return undefined;
}

const surroundingsIn = memo((page: PageSnapshot) =>
  memo((element: PageElement) => {
    const body = () => page.elements.find(({ tag }) => tag === 'body');
    const around = itemOf({ element, page })?.item ?? body() ?? element;
    const own = around === element ? new Set() : contentOf({ element, page });
    return [...contentOf({ element: around, page })].filter((word) => !own.has(word));
  }),
);

/** How much of what stands around an element, in its item or else on its page, stood around a sealed one. From 0 to 1. */
export function surroundingsFit(old: Spot, now: Spot): number {
  const before = new Set(surroundingsIn(old.page)(old.element));
  const words = surroundingsIn(now.page)(now.element);
  return words.filter((word) => before.has(word)).length / (words.length || 1);
}

/** Those of some twins whose item is most like the sealed element's, and is not more like another sealed item. */
export function bestFitting<T extends Spot>(old: Spot, twins: T[]): T[] {
  const most = Math.max(0.5, ...twins.map((spot) => surroundingsFit(old, spot)));
  const rivals = [...(itemOf(old)?.twins ?? [])].map((element) => ({ element, page: old.page }));
  return twins.filter(
    (spot) => surroundingsFit(old, spot) >= most && !rivals.some((rival) => surroundingsFit(rival, spot) > most),
  );
}
