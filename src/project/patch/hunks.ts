import { InputError } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import type { Hunk, HunkLine } from './parse.js';

const BOM = '\xef\xbb\xbf';

const withoutBom = (line: string) => (line.startsWith(BOM) ? line.slice(BOM.length) : line);
const withoutEnding = (line: string) => line.replace(/\r?\n?$/, '');
const spelled = ({ text, bare }: HunkLine) => (bare ? text : `${text}\n`);
const shown = (line: string) => JSON.stringify(Buffer.from(line.slice(0, 100), 'latin1').toString());

/** Editors and chat windows change line endings, the BOM and trailing blanks. None of them moves a line. */
function keyOf(line: string): string {
  let end = line.length;
  while (end > 0 && ' \t\r\n'.includes(line.charAt(end - 1))) end--;
  return withoutBom(line.slice(0, end));
}

/** Every place where `wanted` stands in `keys`, by Knuth, Morris and Pratt. */
function occurrences(keys: string[], wanted: string[]): number[] {
  const fallback = [0];
  const advance = (matched: number, key: string | undefined) => {
    let length = matched;
    while (length > 0 && key !== wanted[length]) length = fallback[length - 1] ?? 0;
    return key === wanted[length] ? length + 1 : 0;
  };
  for (let at = 1; at < wanted.length; at++) fallback.push(advance(fallback[at - 1] ?? 0, wanted[at]));
  const found: number[] = [];
  let matched = 0;
  keys.forEach((key, at) => {
    matched = advance(matched, key);
    if (matched === wanted.length) found.push(at + 1 - matched);
  });
  return found;
}

interface Edit {
  at: number;
  length: number;
  lines: HunkLine[];
}

const sideOf = (lines: HunkLine[], without: '+' | '-') =>
  lines.filter(({ sign }) => sign !== without).map(({ text }) => keyOf(text));

function whyNot(keys: string[], lines: HunkLine[], near: number): string {
  const [old, now] = [sideOf(lines, '+'), sideOf(lines, '-')];
  if (now.length > 0 && occurrences(keys, now).length > 0) return 'the file already has this change';
  const known = new Set(keys);
  const absent = old.find((key) => !known.has(key));
  if (absent !== undefined) return `the file has no line ${shown(absent)}`;
  return `its lines are not together and in that order, near line ${near + 1} or elsewhere`;
}

function place(name: string, keys: string[], hunk: Hunk, number: number, drift: number): Edit {
  const refuse = (cause: string) => new InputError(`The patch does not apply to ${name}: hunk ${number}: ${cause}.`);
  const near = Math.max(0, (hunk.start ?? 1) - 1 + drift);
  for (const lines of hunk.readings) {
    const wanted = sideOf(lines, '+');
    const edit = (at: number) => ({ at, length: wanted.length, lines });
    if (wanted.length === 0) {
      const at = (hunk.start ?? (keys.length === 0 ? 0 : Number.NaN)) + drift;
      if (at >= 0 && at <= keys.length) return edit(at);
      throw refuse('it has no context, and no line number inside the file');
    }
    if (hunk.start !== undefined && wanted.every((key, index) => keys[near + index] === key)) return edit(near);
    const [best, second] = occurrences(keys, wanted).sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
    if (best === undefined) continue;
    if (second !== undefined && (hunk.start === undefined || Math.abs(best - near) === Math.abs(second - near))) {
      throw refuse(`it fits both line ${best + 1} and line ${second + 1}. Give it more context`);
    }
    return edit(best);
  }
  throw refuse(whyNot(keys, hunk.readings.at(-1) ?? [], near));
}

/** The lines that take the place of `old`. Where the patch spells those otherwise, the file's own style is kept. */
function rewritten(old: string[], lines: HunkLine[], ending: string): string[] {
  const expected = lines.filter(({ sign }) => sign !== '+');
  const isExact = expected.every((line, index) => spelled(line) === old[index]);
  const result: string[] = [];
  let index = 0;
  for (const line of lines) {
    if (line.sign === ' ') result.push(old[index] ?? '');
    if (line.sign !== '+') index++;
    else result.push(isExact ? spelled(line) : withoutEnding(line.text) + (line.bare ? '' : ending));
  }
  const [first] = result;
  const lostBom = !isExact && old[0]?.startsWith(BOM) && !expected[0]?.text.startsWith(BOM);
  if (lostBom && first !== undefined) return result.map((line, at) => (at === 0 ? BOM : '') + withoutBom(line));
  return result;
}

/** Applies one file's hunks. They may have moved, but every line of their context must be there. */
export function applyHunks(name: string, content: Buffer, hunks: Hunk[]): Buffer {
  const lines: string[] = content.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];
  const keys = lines.map(keyOf);
  const ending = lines[0]?.endsWith('\r\n') ? '\r\n' : '\n';
  let drift = 0;
  let searched = 0;
  const edits = hunks.map((hunk, index) => {
    const edit = place(name, keys, hunk, index + 1, drift);
    const isInPlace = hunk.start !== undefined && edit.at === hunk.start - 1 + drift && hunk.readings.length === 1;
    if (edit.length > 0 && !isInPlace) searched += keys.length;
    if (searched > LIMITS.patchSearch) {
      throw new InputError(`The patch does not apply to ${name}: too many of its hunks have wrong line numbers.`);
    }
    if (hunk.start !== undefined && edit.length > 0) drift = edit.at - (hunk.start - 1);
    return edit;
  });
  const parts: string[][] = [];
  let done = 0;
  for (const { at, length, lines: changes } of edits.sort((a, b) => a.at - b.at)) {
    if (at < done) throw new InputError(`The patch does not apply to ${name}: two hunks overlap at line ${at + 1}.`);
    parts.push(lines.slice(done, at), rewritten(lines.slice(at, at + length), changes, ending));
    done = at + length;
  }
  const all = [...parts.flat(), ...lines.slice(done)];
  const whole = all.map((line, at) => (at < all.length - 1 && !line.endsWith('\n') ? line + ending : line));
  return Buffer.from(whole.join(''), 'latin1');
}
