import fs from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from './errors.js';
import { refuseLarger } from './limits.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a folder, not a file',
  EACCES: 'may not be read by this user',
};

/** Words a failure of the file system for the person who named the file. */
export function unreadable(what: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? `cannot be read: ${messageOf(error)}`;
  return new InputError(`${what} ${cause}.`);
}

/** Reads a file or a pipe that the user named. `what` begins each message: "The env file x". */
export function readInput(what: string, file: string, limit: number): Buffer {
  let fd: number | undefined;
  try {
    fd = fs.openSync(file, 'r');
    refuseLarger(what, fs.fstatSync(fd).size, limit);
    const chunks: Buffer[] = [];
    for (let total = 0; ; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      const length = fs.readSync(fd, chunk);
      if (length === 0) return Buffer.concat(chunks);
      total += length;
      refuseLarger(what, total, limit);
      chunks.push(chunk.subarray(0, length));
    }
  } catch (error) {
    throw unreadable(what, error);
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

/** UTF-8, or what a byte order mark says: Windows PowerShell redirects output as UTF-16. Other bytes become U+FFFD. */
export const decodeText = (content: Buffer): string => legacyHookDecode(content, 'utf-8');

export type Fields = Record<string, unknown>;

/** The fields of a JSON object, and none for anything else. */
export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};

export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Undefined where the content is absent or not JSON. */
export function tryJson(content: Buffer | undefined): unknown {
  try {
    return content && JSON.parse(decodeText(content));
  } catch {
    return undefined;
  }
}
