import { createHash } from 'node:crypto';

export const FORMAT_VERSION = 1;

export const MANIFEST = 'manifest.json';
export const BASELINE = 'baseline.json';
export const FAILING = 'failing.har';
export const PASSING = 'passing.har';
/** The real paths of the sources and attachments. */
export const PATHS = 'paths.json';
/** Every other file with its SHA-256, sorted by path, as `sha256sum` prints them. */
export const CHECKSUMS = 'checksums.txt';

export type Shelf = 'sources' | 'attachments';

export const sha256 = (content: Buffer | string): string => createHash('sha256').update(content).digest('hex');

/**
 * Where a source or an attachment is kept. The name is flat, plain ASCII and of no known type, so that no test
 * runner, compiler or ignore rule takes it for its own, and no file system or CI artifact alters it.
 */
export function storedName(shelf: Shelf, file: string): string {
  const name = file
    .slice(file.lastIndexOf('/') + 1)
    .replace(/[^\w.-]/g, '_')
    .slice(-60);
  const isViewable = shelf === 'attachments' && /\.(png|jpe?g|txt)$/.test(name);
  return `${shelf}/${sha256(file).slice(0, 12)}-${name}${isViewable ? '' : '.sealed'}`;
}

export function checksumList(hashes: ReadonlyMap<string, string>): string {
  return [...hashes.keys()]
    .sort()
    .map((name) => `${hashes.get(name)}  ${name}\n`)
    .join('');
}

export const digestOf = (hashes: ReadonlyMap<string, string>): string => `sha256:${sha256(checksumList(hashes))}`;
