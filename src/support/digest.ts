import { createHash } from 'node:crypto';

/** A short, stable name for any JSON values. */
export const digestOf = (...values: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 16);
