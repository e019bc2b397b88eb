export interface Pattern {
  text: string;
  replacement: string;
  /** It matches only as a whole word. */
  isWord?: boolean;
}

interface Replacing {
  /** False leaves the patterns that match only as whole words. */
  withWords?: boolean;
  /** Changes the text between the matches. */
  between?(gap: Buffer): Buffer;
  /** Puts a replacement after the text that comes before it. */
  join?(before: Buffer, replacement: Buffer): Buffer[];
}

/** A node of a radix tree, whose edge is the bytes of `key` up to `depth`. */
interface Node {
  key: Buffer;
  depth: number;
  children?: Map<number | undefined, Node>;
  pattern?: Pattern;
}

const isWordByte = (byte = 0) => /\w/.test(String.fromCharCode(byte));
const slotOf = (bytes: Buffer, at: number) =>
  (((bytes[at] ?? 0) << 12) ^ ((bytes[at + 1] ?? 0) << 6) ^ (bytes[at + 2] ?? 0) ^ ((bytes[at + 3] ?? 0) << 9)) &
  0xfffff;

/** Finds any number of strings, each of four bytes or more, in one pass. The leftmost wins, then the longest. */
export class Matcher {
  private readonly root: Node = { key: Buffer.alloc(0), depth: 0 };
  /** Marks the hashes of the patterns' first bytes, so that most places cost one look-up. */
  private starts?: Uint8Array;

  /** The first pattern for a text stands. */
  add(pattern: Pattern): void {
    const key = Buffer.from(pattern.text);
    if (key.length < 4) return;
    this.starts ??= new Uint8Array(0x100000);
    this.starts[slotOf(key, 0)] = 1;
    let node = this.root;
    while (node.depth < key.length) {
      node.children ??= new Map();
      let child = node.children.get(key[node.depth]) ?? { key, depth: key.length };
      let shared = node.depth;
      while (shared < child.depth && key[shared] === child.key[shared]) shared++;
      if (shared < child.depth) child = { key, depth: shared, children: new Map([[child.key[shared], child]]) };
      node.children.set(key[node.depth], child);
      node = child;
    }
    node.pattern ??= pattern;
  }

  private longestAt(bytes: Buffer, start: number): Node | undefined {
    let best: Node | undefined;
    let at = start;
    for (let node = this.root.children?.get(bytes[at]); node; node = node.children?.get(bytes[at])) {
      while (at - start < node.depth && bytes[at] === node.key[at - start]) at++;
      if (at - start < node.depth) break;
      if (node.pattern && !(node.pattern.isWord && (isWordByte(bytes[start - 1]) || isWordByte(bytes[at]))))
        best = node;
    }
    return best;
  }

  /** With `overlapping`, a match that begins inside another is reported too. */
  scan(bytes: Buffer, found: (pattern: Pattern, start: number, end: number) => void, overlapping = false): void {
    const { starts } = this;
    for (let at = 0; starts && at <= bytes.length - 4; at++) {
      const node = starts[slotOf(bytes, at)] ? this.longestAt(bytes, at) : undefined;
      if (!node?.pattern) continue;
      found(node.pattern, at, at + node.depth);
      if (!overlapping) at += node.depth - 1;
    }
  }

  /** Returns the same buffer where nothing changes. */
  replace(bytes: Buffer, { withWords = true, between = (gap) => gap, join }: Replacing = {}): Buffer {
    const parts: Buffer[] = [];
    let done = 0;
    this.scan(bytes, ({ replacement, isWord }, start, end) => {
      if (isWord && !withWords) return;
      const pair = [between(bytes.subarray(done, start)), Buffer.from(replacement)] as const;
      parts.push(...(join?.(...pair) ?? pair));
      done = end;
    });
    return parts.length === 0 ? between(bytes) : Buffer.concat([...parts, between(bytes.subarray(done))]);
  }
}
