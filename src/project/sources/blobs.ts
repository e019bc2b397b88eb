import { createHash } from 'node:crypto';
import { git } from './run-git.js';

/** The id that git gives these bytes. */
export const blobId = (bytes: Buffer, algorithm = 'sha1'): string =>
  createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** Those of the blobs that the repository around `dir` holds, by id. */
export async function readBlobs(dir: string, ids: string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const { output } = await git(dir, ['cat-file', '--batch'], `${ids.join('\n')}\n`);
  for (let at = 0, end = output.indexOf('\n'); end >= 0; end = output.indexOf('\n', at)) {
    const [id = '', type, size] = output.toString('latin1', at, end).split(' ');
    at = size === undefined ? end + 1 : end + Number(size) + 2;
    if (type === 'blob') blobs.set(id, output.subarray(end + 1, at - 1));
  }
  return blobs;
}
