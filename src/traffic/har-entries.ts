import { InputError } from '../support/errors.js';
import { fieldsOf, tryJson } from '../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../support/limits.js';

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\{}[]');
const STAND_IN = Buffer.from(' 0 ');
/** Inside the root, `log` and a list. */
const ENTRY_DEPTH = 3;

/**
 * Cuts a HAR file into its entries as its bytes arrive, so that the whole text is never in memory.
 * It only counts brackets. `JSON.parse` reads each entry, and at the end what was around them.
 */
export class HarEntries {
  private readonly outline: Buffer[] = [];
  private outlineBytes = 0;
  private entry: Buffer[] | null = null;
  private entryBytes = 0;
  private count = 0;
  private fields = 0;
  private depth = 0;
  private inString = false;
  private isEscaped = false;
  private inEntries = false;

  constructor(
    private readonly what: string,
    private readonly onEntry: (entry: unknown, number: number) => void,
  ) {}

  /** The place just after the closing quote, or the end of the chunk. */
  private endOfString(chunk: Buffer, start: number): number {
    let from = this.isEscaped ? start + 1 : start;
    for (;;) {
      const quote = chunk.indexOf(0x22, from);
      const end = quote < 0 ? chunk.length : quote;
      let backslashes = 0;
      while (end - backslashes > from && chunk[end - backslashes - 1] === BACKSLASH) backslashes++;
      this.isEscaped = quote < 0 && backslashes % 2 === 1;
      if (quote < 0) return chunk.length;
      from = quote + 1;
      if (backslashes % 2 === 1) continue;
      this.inString = false;
      return from;
    }
  }

  private keep(bytes: Buffer): void {
    if (this.entry) {
      this.entry.push(bytes);
      this.entryBytes += bytes.length;
      refuseLarger(`${this.what}: entry ${this.count + 1}`, this.entryBytes, LIMITS.entryBytes);
    } else {
      this.outline.push(Buffer.from(bytes));
      this.outlineBytes += bytes.length;
      refuseLarger(`${this.what}, outside its entries,`, this.outlineBytes, LIMITS.entryBytes);
    }
  }

  private finishEntry(): void {
    const entry = tryJson(Buffer.concat(this.entry ?? []));
    refuseMore(this.what, 'requests', ++this.count, LIMITS.exchanges);
    if (entry === undefined) throw new InputError(`${this.what}: entry ${this.count} is not valid JSON.`);
    [this.entry, this.entryBytes] = [null, 0];
    this.outline.push(STAND_IN);
    this.onEntry(entry, this.count);
  }

  private followsEntriesKey(): boolean {
    return /"entries"\s*:\s*$/.test(
      Buffer.concat(this.outline.slice(-64).map((part) => part.subarray(-64))).toString(),
    );
  }

  write(chunk: Buffer): void {
    let kept = 0;
    const keepUpTo = (end: number) => {
      this.keep(chunk.subarray(kept, end));
      kept = end;
    };
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.inString) at = this.endOfString(chunk, at) - 1;
      else if (byte === QUOTE) this.inString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (this.depth === ENTRY_DEPTH - 1) {
          keepUpTo(at);
          refuseMore(this.what, 'fields beside its entries', ++this.fields, LIMITS.harLogFields);
          this.inEntries = byte === OPEN_LIST && this.followsEntriesKey();
        } else if (this.depth === ENTRY_DEPTH && this.inEntries) {
          keepUpTo(at);
          this.entry = [];
        }
        if (++this.depth > LIMITS.jsonDepth) {
          throw new InputError(`${this.what} is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`);
        }
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --this.depth === ENTRY_DEPTH && this.entry) {
        keepUpTo(at + 1);
        this.finishEntry();
      }
    }
    keepUpTo(chunk.length);
  }

  end(): void {
    const outline = Buffer.concat(this.outline);
    const root = tryJson(outline);
    if (root === undefined && outline.subarray(0, 2).includes(0) && outline.subarray(0, 2).includes('{'))
      throw new InputError(`${this.what} is UTF-16 without a byte order mark. Save it as UTF-8.`);
    if (root === undefined && /^\s*\{/.test(outline.toString('latin1', 0, 1024))) {
      const isCut = this.depth > 0 || this.inString;
      throw new InputError(`${this.what} ${isCut ? `is cut short after ${this.count} entries` : 'is not valid JSON'}.`);
    }
    const { entries } = fieldsOf(fieldsOf(root).log);
    if (!Array.isArray(entries)) {
      throw new InputError(`${this.what} is neither a ZIP file nor a HAR file, which is JSON with "log.entries".`);
    }
    if (entries.length !== this.count) throw new InputError(`${this.what}: "log.entries" must be one list of objects.`);
  }
}
