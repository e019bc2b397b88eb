// Faults for the lines of an aria snapshot.
import { type AriaLine, ariaLinesOf, fitsAria, lostLines } from '../../model/aria.js';
import { isInside, type PageElement, type PageSnapshot, sighted } from '../../model/page.js';
import { caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { rewordings, TRIED } from '../rewordings.js';
import { type ElementEffect, onElement } from './fault.js';
import { relocateElement } from './relocate.js';

/** The roles whose element is not simply called by the role's name. */
const TAGS: Record<string, RegExp> = {
  link: /^a$/,
  heading: /^h\d$/,
  list: /^[uo]l$/,
  listitem: /^li$/,
  paragraph: /^p$/,
  row: /^tr$/,
  cell: /^td$/,
  columnheader: /^th$/,
  rowgroup: /^t(head|body|foot)$/,
  navigation: /^nav$/,
  banner: /^header$/,
  contentinfo: /^footer$/,
  region: /^section$/,
  textbox: /^(input|textarea)$/,
  combobox: /^select$/,
};

/** The element that a line stands for. Of several that fit, the last is the one that no earlier line can take. */
export function elementOfLine(
  { role, texts, states }: AriaLine,
  page: PageSnapshot,
  root: PageElement | undefined,
): PageElement | undefined {
  const inside = page.elements.filter((each) => each.visible && (!root || isInside(each, root.path)));
  const level = /\[level=(\d)/.exec(states.join())?.[1];
  const hasRole = ({ tag, attributes }: PageElement) =>
    ((attributes.role ?? tag) === role || !!TAGS[role]?.test(tag)) &&
    (!level || !/^h\d$/.test(tag) || (attributes['aria-level'] ?? tag[1]) === level);
  const namesOf = ({ tag, text, label, value, attributes }: PageElement) => [
    text,
    // For any other element, this is only the text before it.
    (/^(input|select|textarea)$/.test(tag) || attributes['aria-label'] || attributes['aria-labelledby']) && label,
    value,
    attributes.alt,
    attributes.placeholder,
  ];
  const [wanted] = texts;
  const isNamed = (each: PageElement) =>
    wanted === undefined || namesOf(each).some((name) => name && fitsAria(wanted, name));
  return (
    inside.findLast((each) => hasRole(each) && isNamed(each)) ??
    inside.findLast(
      (each) => wanted !== undefined && !role.startsWith('/') && each.text !== '' && fitsAria(wanted, each.text),
    )
  );
}

export const lineKey = (index: number, { source }: AriaLine): string => `line ${index} ${source}`;

/** Other texts for a line's element: a near miss, and those that the line refuses and a later pattern takes. */
function wrongTexts(line: AriaLine, { text }: PageElement, after: AriaLine[]): ElementEffect[] {
  const takes = ({ texts }: AriaLine, shown: string) => texts.some((wanted) => fitsAria(wanted, shown));
  const successors = after.filter((each) => takes(each, text));
  const leaks = rewordings(text, text, [])
    .filter(({ wrong }) => takes(line, text) && !takes(line, wrong) && successors.some((each) => takes(each, wrong)))
    .slice(0, TRIED)
    .map(({ part, to }) => ({ part, to }));
  return [...(line.texts.includes(text) ? [{}] : []), ...leaks].map((how) => ({ type: 'text', nudge: 'next', ...how }));
}

/** Each line that the patched check no longer has: its element is removed, and given other text. */
export function lostAriaLines(ground: Ground): Relocated[] {
  const { baseline, pairing } = ground;
  return pairing.pairs.flatMap(({ sealed, now, match }, index) => {
    const [before, after] = [ariaLinesOf(sealed), ariaLinesOf(now)];
    const { sighting } = sealed;
    const page = baseline.snapshots[sighting?.snapshot ?? -1];
    if (!before || !page || !sighting || (!after && match === 'same')) return [];
    const [root] = sealed.subject === 'page' ? [] : sighted(baseline.snapshots, sighting);
    return lostLines(before, after ?? []).flatMap((line) => {
      const element = elementOfLine(line, page, root);
      if (!element) return [];
      return [{ type: 'remove' } as const, ...wrongTexts(line, element, after ?? [])].map((effect) => {
        const fault = onElement(element, effect);
        const { required } = tentative(fault, {
          ...caughtBy(sealed, index),
          about: lineKey(index, line),
          sighting: { snapshot: sighting.snapshot, elements: [page.elements.indexOf(element)] },
        });
        return relocateElement(required, fault, ground);
      });
    });
  });
}
