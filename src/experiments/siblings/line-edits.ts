// A patch as small edits, each of which can be taken back by itself.
import { diffArrays } from 'diff';
import type { Files } from '../../model/common.js';
import type { Span } from '../../model/comparison.js';
import { textOf } from '../../project/imports/parse.js';
import { groupBy } from '../../support/collections.js';
import { alike } from '../../support/likeness.js';

/** Some lines of a file that have given way to others. */
export interface Edit {
  file: string;
  was: string[];
  is: string[];
  /** How many of the patched file's lines come before it. */
  at: number;
}

const linesOf = (files: Files, file: string) => textOf(files, file).split('\n');

/** Some lines without their layout. A space between quotes is none of that. */
const bare = (lines: string[]) => lines.map((line) => line.replace(/((["'`]).*?\2)|\s/g, '$1')).join('');

type Comparator = (a: string, b: string) => boolean;

/** Cuts an edit in pieces at the lines that match. Such a line is a piece too, unless it is the same in both. */
function split({ file, was, is, at }: Edit, comparator: Comparator): Edit[] {
  const pieces: Edit[] = [];
  let [old, now] = [0, 0];
  const take = (olds: number, news: number) => {
    pieces.push({ file, was: was.slice(old, old + olds), is: is.slice(now, now + news), at: at + now });
    old += olds;
    now += news;
  };
  const parts = diffArrays(was, is, { comparator });
  for (const [i, { added, removed, count }] of parts.entries()) {
    if (removed) take(count, parts[i + 1]?.added ? (parts[i + 1]?.count ?? 0) : 0);
    else if (!added) for (let line = 0; line < count; line += 1) take(1, 1);
    else if (!parts[i - 1]?.removed) take(0, count);
  }
  return pieces.filter((piece) => bare(piece.was) !== bare(piece.is));
}

/** How much of their words two lines share, where one is taken for the other. The closest are paired first. */
const LIKENESS = [0.8, 0.65, 0.5];

/** The edits to one file, in order. A line that is much like an old one is an edit of its own. */
export function editsOf(before: Files, after: Files, file: string): Edit[] {
  const whole = { file, was: linesOf(before, file), is: linesOf(after, file), at: 0 };
  return LIKENESS.reduce(
    (edits, least) =>
      edits.flatMap((edit) => split(edit, (a, b) => edit.was.length === edit.is.length || alike(a, b) > least)),
    split(whole, (a, b) => a.trim() === b.trim()),
  );
}

/** The patched files with these edits taken back. */
export function without(after: Files, edits: Edit[]): Files {
  const files = new Map(after);
  for (const [file, own] of groupBy(edits, (edit) => edit.file)) {
    const lines = linesOf(after, file);
    for (const { at, is, was } of own.toSorted((a, b) => b.at - a.at || b.is.length - a.is.length))
      lines.splice(at, is.length, ...was);
    files.set(file, Buffer.from(lines.join('\n')));
  }
  return files;
}

const growthOf = (edits: Edit[]) => edits.reduce((sum, { was, is }) => sum + was.length - is.length, 0);

/** Where an edit's lines are in the version that lacks `undone`. */
export function spanIn(undone: Edit[], edit: Edit): Span {
  const above = undone.filter(
    (each) => each !== edit && each.file === edit.file && each.at + each.is.length <= edit.at,
  );
  const line = edit.at + growthOf(above) + 1;
  return { file: edit.file, line, lastLine: line + (undone.includes(edit) ? edit.was : edit.is).length - 1 };
}

/** The line of the version that lacks `to`, for one of the version that lacks `from`. */
export function sameLine({ file, line }: Pick<Span, 'file' | 'line'>, from: Edit[], to: Edit[]): number {
  const above = (edits: Edit[]) => edits.filter((edit) => edit.file === file && spanIn(from, edit).lastLine < line);
  return line - growthOf(above(from)) + growthOf(above(to));
}
