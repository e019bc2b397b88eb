import { isAlphanumeric, type Likeness, Pieces, RUN } from './pieces.js';
import { partPrefix } from './placeholders.js';
import { isPronounceable, isRandom, isToken } from './random.js';

export interface Owner {
  /** The secret as it was given or found, whichever of its spellings matched. */
  value: string;
  placeholder: string;
  /** The user gave it as a secret. Otherwise we found it, and it may hold prose, an address or an id. */
  isGiven: boolean;
}

/**
 * - `ours` is text that we made: a message, a report, a fault. It may hold any piece of a secret.
 * - `theirs` is traffic and files, which are replayed. A word there is the app's own, even if a password holds it too.
 */
export type Author = 'ours' | 'theirs';

/** What many values share with a secret of the same kind: a scheme, a host, a mail domain, the header of a JWT. */
const COMMON_PARTS = /^\w+:\/\/(?:[\w.-]+(?::\d+)?(?:\/|$))?|@[\w.-]+(?::\d+)?(?:\/|$)|^eyJ[\w-]+\.eyJ/g;

/** A whole word of the text, perhaps with the punctuation around it, and not one that was cut short. */
function isPlainWord(bytes: Buffer, { start, end }: Likeness<Owner>): boolean {
  const [, lead, word = '', trail] =
    /^([ -/:-@_]?)([a-z]+)([ -/:-@_]?)$/i.exec(bytes.toString('utf8', start, end)) ?? [];
  const isCut = [start - 3, end].some((at) => bytes.toString('utf8', at, at + 3) === '…');
  const isWhole = (lead || !isAlphanumeric(bytes[start - 1])) && (trail || !isAlphanumeric(bytes[end]));
  return isPronounceable(word) && !!isWhole && !isCut;
}

/** A secret that we found cannot be put back, so it takes more to hide a piece of one. */
function isTelling(text: string, { owner, secret, pieces, isNearCopy, standsAlone }: Likeness<Owner>, author: Author) {
  if (owner.isGiven) return author === 'ours' || isNearCopy || isRandom(text);
  // Ids of one series share their first characters.
  if (author === 'theirs') return standsAlone && isRandom(text);
  if (isNearCopy || !isToken(owner.value)) return isNearCopy || isRandom(text);
  // A token may begin with words, as in `refresh_token_…`.
  const words = /^[a-z]+([_.-][a-z]+)*[_.-]/i.exec(secret.toString())?.[0] ?? '';
  return isRandom(words) || pieces.some(({ start, end, offset }) => offset + end - start > words.length + 2);
}

/** Hides the values that were made from secrets, and leaves the harmless text that a secret happens to share. */
export class Derived {
  private readonly pieces = new Pieces<Owner>();
  private readonly paths = new Set<string>();
  private readonly verdicts = new Map<string, boolean>();
  private published?: string[];

  /** `publicTexts` gives what is written in clear anyway. It is read only once a piece is found. */
  constructor(private readonly publicTexts: () => string[]) {}

  add(text: string, owner: Owner): void {
    this.pieces.add(text, owner);
  }

  /** A token may hold an id that routes use too. */
  addPath(path: string): void {
    this.paths.add(path.toLowerCase());
  }

  private isPublic(text: string): boolean {
    this.published ??= this.publicTexts().map((each) => each.toLowerCase());
    const verdict = this.verdicts.get(text) ?? this.published.some((each) => each.includes(text));
    this.verdicts.set(text, verdict);
    return verdict;
  }

  private isShared(text: string, { owner, isNearCopy }: Likeness<Owner>): boolean {
    const core = text.toLowerCase().replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, '');
    const common = owner.value.match(COMMON_PARTS) ?? [];
    const shared = [owner.placeholder, ...common, ...(owner.isGiven || isNearCopy ? [] : this.paths)];
    const isCommon = core !== '' && shared.some((each) => each.toLowerCase().includes(core));
    return isCommon || /^[0\W]*0[0\W]*$/.test(text) || this.isPublic(text.toLowerCase());
  }

  private givesAway(bytes: Buffer, likeness: Likeness<Owner>, author: Author): boolean {
    const { owner, pieces, isNearCopy } = likeness;
    const textOf = ({ start, end }: { start: number; end: number }) => bytes.toString('utf8', start, end);
    const text = textOf(likeness);
    if (!isTelling(text, likeness, author)) return false;
    const isNearlyAll = author === 'ours' && owner.isGiven && isNearCopy && text.length >= RUN;
    if (isPlainWord(bytes, likeness) && !isNearlyAll) return false;
    const runs = isNearCopy ? [text] : pieces.map(textOf).filter((piece) => piece.length >= RUN);
    return runs.some((run) => !this.isShared(run, likeness));
  }

  /** Returns the same buffer where there is nothing to hide. */
  hide(bytes: Buffer, author: Author): Buffer {
    const parts: Buffer[] = [];
    let done = 0;
    for (const { owner, secret, pieces } of this.pieces.find(bytes, (each) => this.givesAway(bytes, each, author))) {
      for (const { start, end, offset } of pieces) {
        const prefix = partPrefix(bytes.subarray(start, end), secret, offset);
        parts.push(bytes.subarray(done, start), Buffer.from(prefix + owner.placeholder));
        done = end;
      }
    }
    return parts.length === 0 ? bytes : Buffer.concat([...parts, bytes.subarray(done)]);
  }
}
