// The text in an answer. A file that is packed with gzip is read as the check reads it, unpacked.
import { gunzipSync, gzipSync } from 'node:zlib';
import { LIMITS } from '../support/limits.js';

function unpacked(body: Buffer): Buffer | undefined {
  if (body[0] !== 0x1f || body[1] !== 0x8b) return undefined;
  try {
    return gunzipSync(body, { maxOutputLength: LIMITS.bodyBytes });
  } catch {
    return undefined;
  }
}

export const textIn = (body: Buffer | null): string => (body ? String(unpacked(body) ?? body) : '');

/** The same body with one text for another. Bytes that are no text stay as they are. */
export function withText(body: Buffer, from: string, to: string, everywhere = false): Buffer {
  const inner = unpacked(body);
  const bytewise = (each: Buffer | string) => Buffer.from(each).toString('latin1');
  const replaced = bytewise(inner ?? body)[everywhere ? 'replaceAll' : 'replace'](bytewise(from), () => bytewise(to));
  const changed = Buffer.from(replaced, 'latin1');
  return inner ? gzipSync(changed) : changed;
}
