/** Applies one change of bytes to all that a value, a recording or a set of files holds. */
import type { Files } from '../model/common.js';
import { withMode } from '../model/content.js';
import type { Header, Recording } from '../model/recording.js';

/** Returns the same buffer where nothing changes. `isName` marks a key, a file's name or one of our fixed words. */
export type Change = (bytes: Buffer, isName: boolean) => Buffer;

/** Fields of our own models whose values are fixed words, which a short password could happen to equal. */
const VOCABULARY = new Set([
  ...['kind', 'type', 'in', 'nudge', 'change', 'matcher', 'subject', 'call', 'tag', 'status', 'expectedStatus'],
  ...['outcome', 'verdict', 'mode', 'rule', 'source', 'direction', 'key', 'id', 'executor', 'isolation', 'path'],
  ...['by', 'purpose', 'patched', 'code'],
]);

export function rewriteText(text: string, change: Change, isName = false): string {
  if (text.length < 2) return text;
  const bytes = Buffer.from(text);
  const changed = change(bytes, isName);
  return changed === bytes ? text : changed.toString();
}

/** In a picture's base64, a short password turns up by chance. */
const holdsNoProse = (field: string, text: string) =>
  field === 'screenshot' ? /^[\w+/=]+$/.test(text) : VOCABULARY.has(field) && /^[A-Za-z.-]{1,24}$/.test(text);

export function rewriteJson(value: unknown, change: Change, field = ''): unknown {
  if (typeof value === 'string') return rewriteText(value, change, holdsNoProse(field, value));
  if (Array.isArray(value)) return value.map((item) => rewriteJson(item, change, field));
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || value instanceof Map) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rewriteText(key, change, true), rewriteJson(item, change, key)]),
  );
}

export function rewriteRecording(recording: Recording, change: Change): Recording {
  const bodies = new Map<Buffer, Buffer>();
  function body(bytes: Buffer): Buffer {
    const replaced = bodies.get(bytes) ?? change(bytes, false);
    bodies.set(bytes, replaced);
    return replaced;
  }
  const headers = (all: Header[], before: Buffer | null, after: Buffer | null) =>
    all.map((header): Header => {
      const [name, old] = header;
      const value = name === 'content-length' && after !== before ? String(after?.length) : rewriteText(old, change);
      return value === old ? header : [name, value];
    });
  return recording.map((exchange) => {
    const requestBody = body(exchange.requestBody);
    const responseBody = exchange.responseBody && body(exchange.responseBody);
    return {
      ...exchange,
      url: rewriteText(exchange.url, change),
      requestHeaders: headers(exchange.requestHeaders, exchange.requestBody, requestBody),
      requestBody,
      responseHeaders: headers(exchange.responseHeaders, exchange.responseBody, responseBody),
      responseBody,
      ...(exchange.error === undefined ? {} : { error: rewriteText(exchange.error, change) }),
    };
  });
}

export const rewriteFiles = (files: Files, change: Change): Files =>
  new Map(
    [...files].map(([file, content]) => [
      rewriteText(file, change, true),
      withMode(change(content, false), content.executable),
    ]),
  );
