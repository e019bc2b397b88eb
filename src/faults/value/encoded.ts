// A field may hold a text in Base64, as an API does with a file. A check that decodes it asserts on that text.
import type { Json } from '../../model/common.js';

const ENCODINGS = ['base64', 'base64url'] as const;

export interface Encoded {
  text: string;
  /** Writes another text as the field has this one. */
  encode(text: string): string;
}

export function encodedIn(value: Json): Encoded | undefined {
  if (typeof value !== 'string') return undefined;
  const text = Buffer.from(value, 'base64').toString();
  const encoding = ENCODINGS.find((each) => Buffer.from(text).toString(each) === value.replaceAll('\n', ''));
  return encoding && { text, encode: (other) => Buffer.from(other).toString(encoding) };
}
