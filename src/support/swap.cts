// CommonJS, so that the harness can load it.
import { escapeRegExp } from './regexp.cjs';

/** A way to write a text, such as in a URL. */
export type Spelling = (text: string) => string;

export const asItIs: Spelling = (text) => text;
export const inJson: Spelling = (text) => JSON.stringify(text).slice(1, -1);
export const fold: Spelling = (text) => text.replace(/\s+/g, ' ').trim();
/** A page's snapshot keeps only so much of a text. */
export const SHOWN = 400;
export const inSnapshot: Spelling = (text) => fold(text).slice(0, SHOWN);

/** A short name may be part of a word, as Eve is of Event. A long text may touch the next, as the cells of a row do. */
function patternFor(text: string): string {
  const before = /^[a-z]/.test(text) ? '(?<![A-Za-z])' : '';
  return text.length < 8 ? `${before}${escapeRegExp(text)}(?![a-z])` : escapeRegExp(text);
}

type Pair = [string, string];

/** Gives the function that puts each second text in the place of the first, in one pass over all of these spellings. */
export function replacing(pairs: Pair[], spellings: Spelling[]): Spelling {
  const others = new Map(spellings.toReversed().flatMap((spell) => pairs.map(([a, b]): Pair => [spell(a), spell(b)])));
  if (others.size === 0) return asItIs;
  const longestFirst = [...others.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(patternFor).join('|'), 'g');
  return (text) => text.replace(pattern, (found) => others.get(found) ?? found);
}

/** The same in both directions. */
export const swapping = (pairs: Pair[], spellings: Spelling[]): Spelling =>
  replacing(
    pairs.flatMap(([a, b]): Pair[] => [
      [b, a],
      [a, b],
    ]),
    spellings,
  );
