import { InputError } from './errors.js';

const MB = 1024 * 1024;

/** Each is set well above real use. docs/inputs.md lists them. */
export const LIMITS = {
  smallFileBytes: MB,
  patchBytes: 64 * MB,
  patchCommits: 1000,
  /** Lines of one file, times its hunks that are not where they say. */
  patchSearch: 50_000_000,
  sourceFileBytes: 10 * MB,
  sourceBytes: 256 * MB,
  sourceFiles: 50_000,
  pathDepth: 64,
  bundleBytes: 1024 * MB,
  bundleFiles: 60_000,
  evidenceBytes: 2048 * MB,
  zipEntries: 200_000,
  exchanges: 100_000,
  entryBytes: 128 * MB,
  bodyBytes: 32 * MB,
  mediaBodyBytes: MB / 4,
  /** What the proxy takes from a server for one answer, packed or unpacked. */
  liveBodyBytes: 512 * MB,
  keptBodyBytes: 512 * MB,
  harLogFields: 1000,
  nestedZips: 2,
  attempts: 20,
  jsonDepth: 500,
  /** How much of the patch a report shows. All of it is graded. */
  shownPatchLines: 5000,
  shownFileLines: 1000,
  shownLineLength: 500,
} as const;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MB)} MB`;

export function refuseLarger(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new InputError(`${what} is larger than the limit of ${megabytes(limit)}.`);
}

export function refuseMore(what: string, things: string, count: number, limit: number): void {
  if (count > limit) throw new InputError(`${what} holds more than the limit of ${limit} ${things}.`);
}
