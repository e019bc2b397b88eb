// The app's own source shows a change to be deliberate: it replaces a text or drops one, and a test follows.

import { diffArrays } from 'diff';
import type { IntendedChange, Location } from '../../model/common.js';
import { specNameOf } from '../../project/imports/graph.js';
import { isDependencyFile } from '../../project/slices/inputs.js';
import { distinct } from '../../support/collections.js';
import { escapeRegExp } from '../../support/regexp.cjs';

export interface Replacement extends IntendedChange {
  /** Where the app's source has the new text. */
  location: Location;
}

/** What stands between texts: quotes other than an apostrophe, markup, placeholders, and the key of a message file. */
const BOUNDARY = /\$?\{|[<>}`"]|(?<!\p{L})'|'(?!\p{L})|^\s*[\w.-]+\s*[:=]\s/u;
const COMMENT = /\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->|(?<=^|\s)(\/\/|#\s).*/gm;
const NOT_THE_APP = /\.(test|spec|stories)\.\w+$|\.snap$|(^|\/)(readme|changelog|contributing)[^/]*$|(^|\/)\.github\//i;
/** A bare number or truth value is the result of logic, however it is written. */
const NOT_TEXT = /^([-+]?[\d.,_]*|true|false|null|undefined)$/;
const MAX_EDITS = 2000;

function piecesOf(source: string): { text: string; line: number }[] {
  const code = source.replace(COMMENT, (comment) => comment.replace(/.+/g, ''));
  return code.split('\n').flatMap((line, i) =>
    line
      .replaceAll("\\'", "'")
      .split(BOUNDARY)
      .map((text) => ({ text: text.trim(), line: i + 1 }))
      .filter(({ text }) => text !== ''),
  );
}

/** Two texts without the words that they share at both ends. */
function differingWords({ from, to }: IntendedChange): IntendedChange {
  const [old, now] = [from.split(' '), to.split(' ')];
  for (const end of [0, -1]) {
    while (old.length > 1 && now.length > 1 && old.at(end) === now.at(end))
      for (const words of [old, now]) words.splice(end, 1);
  }
  return { from: old.join(' '), to: now.join(' ') };
}

/** The texts that stand in a file where others stood. Two texts that only swap places are no replacement. */
export function replacementsIn(file: string, before: string, after: string): Replacement[] {
  const [old, now] = [piecesOf(before), piecesOf(after)];
  const count = (pieces: typeof old, text: string) => pieces.filter((piece) => piece.text === text).length;
  const runs = diffArrays(old, now, { comparator: (a, b) => a.text === b.text, maxEditLength: MAX_EDITS }) ?? [];
  return runs.flatMap((run, i) => {
    const next = runs[i + 1];
    if (!run.removed || !next?.added) return [];
    const removed = run.value.filter(({ text }) => count(now, text) < count(old, text));
    const added = next.value.filter(({ text }) => count(now, text) > count(old, text));
    return removed.flatMap(({ text: from }, k) =>
      (removed.length === added.length ? added.slice(k, k + 1) : added).flatMap(({ text: to, line }) =>
        [{ from, to }, differingWords({ from, to })]
          .filter((each) => !NOT_TEXT.test(each.from) && !NOT_TEXT.test(each.to))
          .map((each) => ({ ...each, location: { file, line } })),
      ),
    );
  });
}

type Edited = Map<string, [Buffer, Buffer]>;

/** `ofTests` are the files that a test loads or reads. What they say is no word of the app's. */
const appSources = (edited: Edited, ofTests: ReadonlySet<string>) =>
  [...edited].flatMap(([file, [old, now]]) => {
    const isApp = !ofTests.has(file) && !NOT_THE_APP.test(file) && !isDependencyFile(file) && !specNameOf(file);
    return isApp && !old.includes(0) && !now.includes(0) ? { file, old: old.toString(), now: now.toString() } : [];
  });

export const appReplacements = (edited: Edited, ofTests: ReadonlySet<string>): Replacement[] =>
  appSources(edited, ofTests).flatMap(({ file, old, now }) => replacementsIn(file, old, now));

/** The texts that the app's changed files had, and that none of them has now. */
export function appRemovals(edited: Edited, ofTests: ReadonlySet<string>): string[] {
  const sources = appSources(edited, ofTests);
  const textsIn = (side: 'old' | 'now') =>
    new Set(sources.flatMap((each) => piecesOf(each[side]).map(({ text }) => text)));
  const kept = textsIn('now');
  return [...textsIn('old')].filter((text) => !kept.has(text) && !NOT_TEXT.test(text));
}

const holds = (text: string, part: string) =>
  text.includes(part) && new RegExp(`(?<![\\p{L}\\d])${escapeRegExp(part)}(?![\\p{L}\\d])`, 'u').test(text);

/** The texts that a test gives up, and the app's source with it. */
export const droppedWith = (removals: string[], before: ReadonlySet<string>, after: ReadonlySet<string>): string[] =>
  [...before].filter((text) => text.trim() !== '' && !after.has(text) && removals.some((each) => holds(each, text)));

/** Those replacements that a test followed: it lost a text that holds the old one, and gained one with the new. */
export function followed(all: Replacement[], before: ReadonlySet<string>, after: ReadonlySet<string>): Replacement[] {
  const lost = [...before].filter((text) => !after.has(text));
  const gained = [...after].filter((text) => !before.has(text));
  const used = all.filter(
    ({ from, to }) => lost.some((text) => holds(text, from)) && gained.some((text) => holds(text, to)),
  );
  const isPartOfAnother = (part: Replacement) =>
    used.some(({ from, to }) => from !== part.from && from.includes(part.from) && to.includes(part.to));
  return distinct(
    used.filter((each) => !isPartOfAnother(each)),
    ({ from, to }) => `${from}\0${to}`,
  );
}
