// A field may hold a text in Base64, as an API does with a file. A check that decodes it asserts on that text.
import type { Json } from '../../model/common.js';

const ENCODINGS = ['base64', 'base64url'] as const;

export interface Encoded {
  text: string;
  /** Writes another text as the field has this one. */
  encode(text: string): string;
}

/** The text that a value holds, where only decoding it brings out what an assertion read. */
export function encodedIn(value: Json, read: Json | undefined): Encoded | undefined {
  if (typeof value !== 'string' || typeof read !== 'string' || value.includes(read)) return undefined;
  const text = Buffer.from(value, 'base64').toString();
  const encoding = ENCODINGS.find((each) => Buffer.from(text).toString(each) === value.replaceAll('\n', ''));
  return encoding && text.includes(read)
    ? { text, encode: (other) => Buffer.from(other).toString(encoding) }
    : undefined;
}
