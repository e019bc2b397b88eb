import type { Files } from '../../model/common.js';
import type { CodeChange } from '../../model/comparison.js';
import { escapeRegExp } from '../../support/regexp.cjs';

/** A quoted text, a number, a name or an operator. */
const WORD = /(["'])((?:\\.|(?!\1).)*)\1|\d+(?:\.\d+)?|[\p{L}_$][\p{L}\d_$]*|[<>=!&|?*+^-]+/gu;

const tokensIn = (files: Files, names: string[]): string[] =>
  names.flatMap((name) => [...String(files.get(name) ?? '').matchAll(WORD)].map(([word, , text]) => text ?? word));

/** How often a text holds a name or a value as a word of its own. */
export const timesIn = (text: string, word: string, flags = 'g'): number =>
  text.match(new RegExp(`(?<![\\w.-])${escapeRegExp(word)}(?![\\w.-])`, flags))?.length ?? 0;

/** The same for some files. */
export const timesSpelled = (word: string, files: Files, names: string[], flags?: string): number =>
  names.reduce((sum, name) => sum + timesIn(String(files.get(name) ?? ''), word, flags), 0);

/** The words that one list holds more often than another. */
export function surplus(words: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const word of others) counts.set(word, (counts.get(word) ?? 0) - 1);
  return [...counts].flatMap(([word, count]) => (count > 0 ? word : []));
}

/** It reads code and data files alike, so that a schema in a JSON file counts as one in a spec does. */
export function changedWords(before: Files, after: Files, files: string[]): CodeChange['words'] {
  const [was, is] = [tokensIn(before, files), tokensIn(after, files)];
  const [lost, gained] = [surplus(was, is), surplus(is, was)];
  const source = files.map((name) => after.get(name)).join('\n');
  const texts = gained.filter((word) => source.includes(`'${word}'`) || source.includes(`"${word}"`));
  return { known: [...new Set(was)], lost, gained, texts };
}

/** The words that a patch takes out or puts in. */
export const editedWords = ({ words }: CodeChange): string[] => [...words.lost, ...words.gained];
