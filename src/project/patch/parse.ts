import { InputError } from '../../support/errors.js';
import { decodeText } from '../../support/input.js';

/** Text is held as Latin-1, one character a byte, so that the lines of a file that no hunk touches keep their bytes. */
export interface HunkLine {
  sign: ' ' | '+' | '-';
  text: string;
  /** True for a last line that has no newline. */
  bare?: boolean;
}

export interface Hunk {
  /** The line number in the header. Absent for a bare `@@`. */
  start?: number;
  /** The ways to read the hunk, best first. There are two where it is unclear whether prose follows it. */
  readings: HunkLine[][];
}

export interface BinaryPatch {
  /** The ids of the old and the new blob, as `OLD..NEW`. */
  index: string;
  lines: string[];
}

export interface FilePatch {
  /** Null for a new file. */
  from: string | null;
  /** Null for a deleted file. */
  to: string | null;
  move?: 'rename' | 'copy';
  isGit: boolean;
  isLink?: boolean;
  /** Absent where the patch leaves the mode as it is. */
  executable?: boolean;
  hunks: Hunk[];
  binary?: BinaryPatch | 'absent';
  /** Its commit's place in a series. */
  commit: number;
}

const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };

function nameOf(field: string): string {
  const quoted = /^"((?:[^"\\]|\\.){0,4096})"/.exec(field)?.[1];
  const bytes =
    quoted?.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    ) ?? (field.split(/\t| \d{4}-\d\d-\d\d \d\d:/)[0] ?? '').replaceAll('\\', '/');
  return Buffer.from(bytes, 'latin1').toString().trim();
}

/** `diff -N` marks an absent file by the time zero. */
const sideOf = (field: string): string | null =>
  /^\/dev\/null\b|\s(1970-01-01|1969-12-31) \d\d:\d\d:00(\.0+)? [+-]\d{4}$/.test(field) ? null : nameOf(field);

/** Unquoted names may hold spaces. They are equal but for a rename, which names them again. */
function gitNames(rest: string): [string, string] {
  const quoted = /^("(?:[^"\\]|\\.){0,4096}") (.*)$/.exec(rest);
  if (quoted) return [nameOf(quoted[1] ?? ''), nameOf(quoted[2] ?? '')];
  const middle = (rest.length - 1) / 2;
  const at = rest[middle] === ' ' ? middle : Math.max(rest.indexOf(' b/'), rest.indexOf(' "'), rest.indexOf(' '));
  return [nameOf(rest.slice(0, at)), nameOf(rest.slice(at + 1))];
}

function linesOf(patch: Buffer): string[] {
  const text = Buffer.from(decodeText(patch)).toString('latin1');
  let lines = text.split(text.includes('\n') ? '\n' : '\r');
  const first =
    lines.find((line) => /^(diff --git |\+\+\+ )/.test(line)) ?? lines.find((line) => /^ +\+\+\+ /.test(line));
  // A carriage return on a header shows that the whole patch was converted, and not only the file in it.
  if (first?.endsWith('\r')) lines = lines.map((line) => (line.endsWith('\r') ? line.slice(0, -1) : line));
  const indent = /^ */.exec(first ?? '')?.[0];
  return indent ? lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)) : lines;
}

const isBlank = (line: string) => line === '' || line === '\r';
const isChange = (line: string) => /^[+-]/.test(line);

function hunkLines(body: string[]): HunkLine[] {
  const lines: HunkLine[] = [];
  for (const line of body) {
    const [sign, last] = [line[0], lines.at(-1)];
    if (sign !== '\\')
      lines.push({ sign: sign === '+' || sign === '-' ? sign : ' ', text: isBlank(line) ? line : line.slice(1) });
    else if (last) last.bare = true;
  }
  return lines;
}

class Parser {
  private at = 0;
  private commit = 0;
  private readonly files: FilePatch[] = [];

  constructor(private readonly lines: string[]) {}

  private line(at = this.at): string {
    return this.lines[at] ?? '';
  }

  private isFileHeader(at: number): boolean {
    return (
      this.line(at).startsWith('--- ') && this.line(at + 1).startsWith('+++ ') && this.line(at + 2).startsWith('@@')
    );
  }

  private isBody(at: number): boolean {
    return (
      at < this.lines.length && (isBlank(this.line(at)) || /^[ +\\-]/.test(this.line(at))) && !this.isFileHeader(at)
    );
  }

  private fail(cause: string): never {
    throw new InputError(`The patch, line ${this.at + 1}: ${cause}.`);
  }

  parse(): FilePatch[] {
    while (this.at < this.lines.length) {
      const line = this.line();
      const current = this.files.at(-1);
      if (line.startsWith('diff --git ')) this.gitFile();
      else if (this.isFileHeader(this.at)) this.plainFile();
      else if (/^(diff --(cc|combined) |@@@ )/.test(line)) this.fail('the combined diff of a merge cannot be applied');
      else if (/^@@( -\d| @@|$)/.test(line)) {
        if (!current) this.fail('a hunk comes before any "---" and "+++" lines that name its file');
        current.hunks.push(this.hunk());
      } else if (/^Only in [^:]+: /.test(line))
        this.fail('it names a file without its content. Make it with diff -ruN');
      else if (/^Binary files .* differ$/.test(line)) this.fail('a binary change is left out. Use git diff --binary');
      else {
        if (/^From [0-9a-f]{40}/.test(line)) this.commit++;
        this.at++;
      }
    }
    return this.files;
  }

  private plainFile(): void {
    const [from, to] = [sideOf(this.line().slice(4)), sideOf(this.line(this.at + 1).slice(4))];
    this.at += 2;
    this.files.push({ from, to, isGit: false, hunks: this.hunks(), commit: this.commit });
  }

  private gitFile(): void {
    let [from, to] = gitNames(this.line().slice('diff --git '.length));
    const hasPrefixes = /^[a-z12]\//.test(from) && /^[a-z12]\//.test(to) && from[0] !== to[0];
    if (hasPrefixes) [from, to] = [from.slice(2), to.slice(2)];
    const file: FilePatch = { from, to, isGit: true, hunks: [], commit: this.commit };
    const start = this.at;
    for (this.at++; this.extendedHeader(file, this.line()); ) this.at++;
    if (this.line().startsWith('--- ') && this.line(this.at + 1).startsWith('+++ ')) {
      if (sideOf(this.line().slice(4)) === null) file.from = null;
      if (sideOf(this.line(this.at + 1).slice(4)) === null) file.to = null;
      this.at += 2;
      while (this.at < this.lines.length && isBlank(this.line())) this.at++;
      if (!this.line().startsWith('@@')) this.fail(`no hunk follows the header of ${to}. Is the patch cut short?`);
    }
    if (this.line() === 'GIT binary patch') file.binary = this.binary(start);
    file.hunks = this.hunks();
    const isEmpty = file.hunks.length === 0 && !file.binary && !file.move && file.from !== null && file.to !== null;
    if (isEmpty && !this.line(start + 1).startsWith('old mode')) this.fail(`no change follows the header of ${to}`);
    this.files.push(file);
  }

  private extendedHeader(file: FilePatch, line: string): boolean {
    const [, move, side, name = ''] = /^(rename|copy) (from|to) (.*)$/.exec(line) ?? [];
    if (move) {
      file.move = move === 'copy' ? 'copy' : 'rename';
      file[side === 'from' ? 'from' : 'to'] = nameOf(name);
      return true;
    }
    if (line.startsWith('Binary files ')) file.binary = 'absent';
    else if (!/^((old|new|new file|deleted file) mode|(dis)?similarity index|index) /.test(line)) return false;
    if (line.startsWith('new file')) file.from = null;
    if (line.startsWith('deleted file')) file.to = null;
    if (/ 1[26]0000$/.test(line)) file.isLink = true;
    if (/^new (file )?mode /.test(line)) file.executable = line.trimEnd().endsWith('755');
    return true;
  }

  private binary(header: number): BinaryPatch {
    const index = /^index ([0-9a-f]+\.\.[0-9a-f]+)/m.exec(this.lines.slice(header, this.at).join('\n'))?.[1];
    if (!index) this.fail('a binary patch has no "index" line');
    const start = ++this.at;
    while (/^((literal|delta) \d+|[A-Za-z]\S+)$/.test(this.line())) this.at++;
    return { index, lines: this.lines.slice(start, this.at) };
  }

  private hunks(): Hunk[] {
    const hunks: Hunk[] = [];
    while (/^@@(?!@)/.test(this.line())) hunks.push(this.hunk());
    return hunks;
  }

  /** Where the hunk ends if the counts in its header are right. */
  private countedEnd(start: number, oldCount: number, newCount: number): number | undefined {
    let at = start;
    for (let [old, now] = [oldCount, newCount]; old > 0 || now > 0; at++) {
      const line = this.line(at);
      if (at >= this.lines.length - 1 && line === '') return undefined;
      if (!this.isBody(at) && !(old === 1 && now === 1 && this.isFileHeader(at) && !/^--- (a\/|\/dev)/.test(line)))
        return undefined;
      if (!/^[+\\]/.test(line)) old--;
      if (!/^[-\\]/.test(line)) now--;
      if (old < 0 || now < 0) return undefined;
    }
    return this.line(at).startsWith('\\') ? at + 1 : at;
  }

  /** Agents often get the counts wrong, so the lines themselves say where a hunk ends. */
  private hunk(): Hunk {
    const header = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(this.line());
    const start = header ? Number(header[1]) : undefined;
    const first = ++this.at;
    const counted = header ? this.countedEnd(first, Number(header[2] ?? 1), Number(header[3] ?? 1)) : undefined;
    let end = counted ?? first;
    const isSignature = (at: number) => /^-- ?$/.test(this.line(at)) && /^\d+\.\d/.test(this.line(at + 1));
    while (this.isBody(end) && !isSignature(end)) end++;
    this.at = end;
    while (end > (counted ?? first) && isBlank(this.line(end - 1))) end--;
    const upTo = (last: number) => hunkLines(this.lines.slice(first, last));

    if (counted !== undefined && !this.lines.slice(counted, end).some(isChange))
      return { start, readings: [upTo(counted)] };
    if (counted !== undefined && isBlank(this.line(counted))) return { start, readings: [upTo(end), upTo(counted)] };
    if (end === this.at) this.refuseBrokenHunk();
    if (!this.lines.slice(first, end).some(isChange)) this.fail('the hunk before this line changes nothing');
    return { start, readings: [upTo(end)] };
  }

  /** Taking a stray line for the end of a hunk would silently drop the changes after it. */
  private refuseBrokenHunk(): void {
    for (
      let at = this.at;
      !/^(\r?$|@@|diff |Index: |```|~~~|-- ?$)/.test(this.line(at)) && !this.isFileHeader(at);
      at++
    ) {
      if (isChange(this.line(at))) this.fail('a line inside a hunk starts with neither a space, "+" nor "-"');
    }
  }
}

/** The changes in a text that holds unified diffs, with or without prose around them. */
export const parsePatch = (patch: Buffer): FilePatch[] => new Parser(linesOf(patch)).parse();
