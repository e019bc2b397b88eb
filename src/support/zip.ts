import yauzl from 'yauzl';
import { InputError, messageOf } from './errors.js';
import { LIMITS, refuseLarger, refuseMore } from './limits.js';

export interface ZipEntry {
  name: string;
  /** Unpacked. Reading fails if the entry turns out to be larger. */
  size: number;
  chunks(): AsyncIterable<Buffer>;
  read(limit?: number): Promise<Buffer>;
}

/** A ZIP file that is only ever read into memory, so that no name in it can lead anywhere on disk. */
export interface Zip {
  entries: ReadonlyMap<string, ZipEntry>;
  close(): void;
}

export const isZip = (start: Buffer): boolean => ['PK\x03\x04', 'PK\x05\x06'].includes(start.toString('latin1', 0, 4));

function open(source: string | Buffer): Promise<yauzl.ZipFile> {
  return new Promise((resolve, reject) => {
    const options = { lazyEntries: true, autoClose: false };
    const done = (error: Error | null, zip: yauzl.ZipFile) => (error ? reject(error) : resolve(zip));
    if (typeof source === 'string') yauzl.open(source, options, done);
    else yauzl.fromBuffer(source, options, done);
  });
}

function list(zip: yauzl.ZipFile): Promise<yauzl.Entry[]> {
  return new Promise((resolve, reject) => {
    const entries: yauzl.Entry[] = [];
    zip.on('entry', (entry) => {
      entries.push(entry);
      // Reading from a buffer calls back at once, and a long list would overflow the stack.
      queueMicrotask(() => zip.readEntry());
    });
    zip.on('error', reject).once('end', () => resolve(entries));
    zip.readEntry();
  });
}

/** Opens a path or a buffer. `what` begins each message. All that is read from it counts towards one limit. */
export async function openZip(source: string | Buffer, what = 'The ZIP file'): Promise<Zip> {
  const damaged = (error: unknown) =>
    error instanceof InputError ? error : new InputError(`${what} is damaged or cut short: ${messageOf(error)}`);
  const zip = await open(source).catch((error) => Promise.reject(damaged(error)));
  let unpacked = 0;

  async function* chunks(entry: yauzl.Entry): AsyncIterable<Buffer> {
    if (entry.isEncrypted()) throw new InputError(`${what} is protected by a password. Unpack it first.`);
    unpacked += entry.uncompressedSize;
    refuseLarger(`${what}, unpacked,`, unpacked, LIMITS.evidenceBytes);
    try {
      yield* await new Promise<AsyncIterable<Buffer>>((resolve, reject) =>
        zip.openReadStream(entry, (error, stream) => (error ? reject(error) : resolve(stream))),
      );
    } catch (error) {
      throw damaged(error);
    }
  }

  function wrap(entry: yauzl.Entry): ZipEntry {
    async function read(limit: number = LIMITS.entryBytes): Promise<Buffer> {
      refuseLarger(`${what}: ${entry.fileName}`, entry.uncompressedSize, limit);
      const parts: Buffer[] = [];
      for await (const chunk of chunks(entry)) parts.push(chunk);
      return Buffer.concat(parts);
    }
    return { name: entry.fileName, size: entry.uncompressedSize, chunks: () => chunks(entry), read };
  }

  try {
    refuseMore(what, 'entries', zip.entryCount, LIMITS.zipEntries);
    const files = (await list(zip)).filter(
      ({ fileName }) => !fileName.endsWith('/') && !fileName.startsWith('__MACOSX/'),
    );
    return { entries: new Map(files.map((entry) => [entry.fileName, wrap(entry)])), close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw damaged(error);
  }
}
