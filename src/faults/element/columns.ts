// The texts that a check reads from a page, each with those that stand in the same place of other rows.
import type { SealedStep } from '../../model/incident.js';
import { isInside, type PageElement, type PageSnapshot, type Sighting, testIdOf } from '../../model/page.js';
import { runsScript } from '../../model/steps.js';
import { distinct } from '../../support/collections.js';

export interface Cell {
  element: PageElement;
  sighting: Sighting;
  /** The texts and attributes of its row, by which a patch could single it out. */
  row: string;
}

export interface Column {
  cells: Cell[];
  /** What its markup calls it. */
  name: string;
}

const MAX_COLUMNS = 12;

const marksOf = (element: PageElement): string[] =>
  [element.attributes.id, testIdOf(element), element.attributes.class].flatMap((each) => each?.split(/\s+/) ?? []);

/** A row is a list item where there is one, and else the ancestor that is repeated most often. */
function columnOf(own: PageElement, { elements }: PageSnapshot, snapshot: number): Column {
  const steps = own.path.split('/');
  const anyAt = (path: string, at: number) => path.split('/').map((step, i) => (i === at ? step.split(':')[0] : step));
  const alike = elements.filter(({ tag, text }) => tag === own.tag && text);
  const along = (at: number) => alike.filter(({ path }) => String(anyAt(path, at)) === String(anyAt(own.path, at)));
  const item = steps.findLastIndex((step) => /^(li|tr|article):/.test(step));
  const sizes = item < 0 ? steps.map((_step, at) => along(at).length) : [];
  const at = item < 0 ? sizes.lastIndexOf(Math.max(...sizes)) : item;
  const cells = along(at).map((element) => {
    const path = element.path.split('/', at + 1).join('/');
    const facts = elements.flatMap((each) =>
      isInside(each, path) ? [each.text, ...Object.values(each.attributes)] : [],
    );
    return { element, sighting: { snapshot, elements: [elements.indexOf(element)] }, row: facts.join('\n') };
  });
  return { cells, name: marksOf(own).join(' ') };
}

/** A script that is given no element reads those whose marks it names, on the page that was last looked at. */
export function columnsRead(step: SealedStep, lastSeen: Sighting | undefined, pages: PageSnapshot[]): Column[] {
  const snapshot = (step.sighting ?? lastSeen)?.snapshot ?? -1;
  const page = pages[snapshot];
  if (!page) return [];
  const named = new Set(runsScript(step) ? step.detail?.match(/[\w-]+/g) : []);
  const roots = step.sighting
    ? step.sighting.elements.slice(-1).flatMap((index) => page.elements[index] ?? [])
    : page.elements.filter((each) => [each.tag, ...marksOf(each)].some((mark) => named.has(mark)));
  const parents = new Set(page.elements.flatMap(({ text, parent }) => (text ? parent : [])));
  const leaves = page.elements.filter(
    (each, i) => each.text && each.visible && !parents.has(i) && roots.some(({ path }) => isInside(each, path)),
  );
  const place = ({ path }: PageElement) => path.replace(/\b(li|tr|article):\d+/g, '$1');
  const columns = distinct(leaves, place)
    .slice(0, MAX_COLUMNS)
    .map((leaf) => columnOf(leaf, page, snapshot));
  return distinct(columns, ({ cells }) => cells[0]?.element.path ?? '');
}
