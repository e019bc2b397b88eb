// A field may hold a text in Base64, as an API does with a file, and a signed token with its claims. A check that
// decodes it asserts on that text.
import type { Json } from '../../model/common.js';

const ENCODINGS = ['base64', 'base64url'] as const;
const SIGNED_TOKEN = /^(eyJ[\w-]+\.)([\w-]+)(\.[\w-]*)$/;

export interface Encoded {
  text: string;
  /** Writes another text as the field has this one. A token keeps its signature. */
  encode(text: string): string;
}

export function encodedIn(value: Json): Encoded | undefined {
  if (typeof value !== 'string') return undefined;
  const [, head = '', body = value, signature = ''] = SIGNED_TOKEN.exec(value) ?? [];
  const text = Buffer.from(body, 'base64').toString();
  const encodings = head ? ENCODINGS.slice(1) : ENCODINGS;
  const encoding = encodings.find((each) => Buffer.from(text).toString(each) === body.replaceAll('\n', ''));
  return encoding && { text, encode: (other) => head + Buffer.from(other).toString(encoding) + signature };
}
