// CommonJS, so that the harness can load it.
import { escapeRegExp } from './regexp.cjs';

/** A way to write a text, such as in a URL. */
export type Spelling = (text: string) => string;

export const asItIs: Spelling = (text) => text;
export const inJson: Spelling = (text) => JSON.stringify(text).slice(1, -1);
export const onPage: Spelling = (text) => text.replace(/\s+/g, ' ').trim();
/** A page's snapshot keeps only so much of a text. */
export const SHOWN = 400;
export const inSnapshot: Spelling = (text) => onPage(text).slice(0, SHOWN);

/** Gives the function that puts each text of a pair in the other's place, in all of these spellings at once. */
export function swapping(pairs: [string, string][], spellings: Spelling[]): (text: string) => string {
  const others = new Map(
    spellings.toReversed().flatMap((spell) =>
      pairs.flatMap(([a, b]): [string, string][] => [
        [spell(b), spell(a)],
        [spell(a), spell(b)],
      ]),
    ),
  );
  if (others.size === 0) return asItIs;
  const longestFirst = [...others.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegExp).join('|'), 'g');
  return (text) => text.replace(pattern, (found) => others.get(found) ?? found);
}
