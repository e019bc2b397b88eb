/** Finds what was made from a secret: a piece that was cut from it, or a copy with one letter or the case changed. */

/** No text may hold this many characters of a secret in a row. */
export const RUN = 10;
const SEED = 4;
/** Any `RUN` bytes of a secret hold a whole seed, where seeds are this far apart. */
const STRIDE = RUN - SEED + 1;

interface Seed<T> {
  owner: T;
  secret: Buffer;
  offset: number;
}

/** The bytes from `start` to `end` of a text, which are those of a secret from `offset` on, in some letter case. */
export interface Piece {
  start: number;
  end: number;
  offset: number;
}

export interface Likeness<T> {
  owner: T;
  secret: Buffer;
  /** One piece, or several with one other byte between them. */
  pieces: Piece[];
  start: number;
  end: number;
  /** It is the whole secret, but for one character that is changed or missing. */
  isNearCopy: boolean;
  /** At each of its ends, either the secret or the text's word ends too. */
  standsAlone: boolean;
}

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));
const fold = (byte = 0) => FOLDED[byte] ?? 0;
const isDigit = (byte = 0) => byte >= 48 && byte <= 57;
const isLetter = (byte = 0) => fold(byte) >= 97 && fold(byte) <= 122;
export const isAlphanumeric = (byte?: number): boolean => isDigit(byte) || isLetter(byte);
const continuesCharacter = (byte = 0) => byte >> 6 === 2;

/** The last four bytes that were read, as one number. */
const roll = (key: number, byte?: number) => (key << 8) | fold(byte);
const slotOf = (key: number) => Math.imul(key, 0x9e3779b1) >>> 12;

/** Grows a seed that stands at `at` in both directions, but not to before `from`. */
function align<T>(text: Buffer, at: number, from: number, { owner, secret, offset }: Seed<T>): Likeness<T> {
  const shift = at - offset;
  const [low, high] = [Math.max(from, shift), Math.min(text.length, shift + secret.length)];
  const isInside = (i: number) => i >= low && i < high;
  const agrees = (i: number) => isInside(i) && fold(text[i]) === fold(secret[i - shift]);
  const isSwapped = (i: number) =>
    isInside(i) && [isDigit, isLetter].some((isKind) => isKind(text[i]) && isKind(secret[i - shift]));
  const changed: number[] = [];
  function grow(step: 1 | -1): number {
    let i = at;
    for (let spare = 1; ; i += step) {
      if (agrees(i)) continue;
      const goesOn = agrees(i + step) || !isInside(i + step) || !isAlphanumeric(text[i + step]);
      if (spare-- === 0 || !isSwapped(i) || !goesOn) return i;
      changed.push(i);
    }
  }
  let [start, end] = [grow(-1) + 1, grow(1)];
  while (start < end && continuesCharacter(text[start])) start++;
  while (end > start && continuesCharacter(text[end])) end--;
  const edges = [start - 1, ...changed.sort((a, b) => a - b), end];
  const pieces = edges
    .slice(1)
    .map((edge, i) => ({ start: (edges[i] ?? 0) + 1, end: edge, offset: (edges[i] ?? 0) + 1 - shift }))
    .filter((piece) => piece.end > piece.start);
  const [opens, closes] = [!isAlphanumeric(text[start - 1]), !isAlphanumeric(text[end])];
  return {
    owner,
    secret,
    pieces,
    start,
    end,
    isNearCopy: opens && closes && secret.length - (end - start) + changed.length <= 1,
    standsAlone: (opens || start === shift) && (closes || end === shift + secret.length),
  };
}

export class Pieces<T> {
  private readonly seeds = new Map<number, Seed<T>[]>();
  /** Marks the hashes of the seeds, so that most places cost one look-up. */
  private slots?: Uint8Array;

  /** A secret needs eight bytes, so that one changed letter leaves its first or its last seed whole. */
  add(text: string, owner: T): void {
    const secret = Buffer.from(text);
    const last = secret.length - SEED;
    if (last < SEED) return;
    this.slots ??= new Uint8Array(1 << 20);
    for (let next = 0; next < last + STRIDE; next += STRIDE) {
      const offset = Math.min(next, last);
      const key = secret.subarray(offset, offset + SEED).reduce(roll, 0);
      this.slots[slotOf(key)] = 1;
      if (!this.seeds.get(key)?.push({ owner, secret, offset })) this.seeds.set(key, [{ owner, secret, offset }]);
    }
  }

  /** The near copies and the long pieces that `counts` accepts, from left to right. The longest at a place wins. */
  find(text: Buffer, counts: (likeness: Likeness<T>) => boolean): Likeness<T>[] {
    const { slots } = this;
    const found: Likeness<T>[] = [];
    let [key, from] = [0, 0];
    for (let i = 0; slots && i < text.length; i++) {
      key = roll(key, text[i]);
      const at = i - SEED + 1;
      if (!slots[slotOf(key)] || at < from) continue;
      const best = this.seeds
        .get(key)
        ?.map((seed) => align(text, at, from, seed))
        .filter(({ isNearCopy, pieces }) => isNearCopy || pieces.some(({ start, end }) => end - start >= RUN))
        .sort((a, b) => b.end - b.start - (a.end - a.start))
        .find(counts);
      if (!best) continue;
      found.push(best);
      from = best.end;
    }
    return found;
  }
}
