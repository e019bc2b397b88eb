import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { DecodeStream } from 'encoding-sniffer';
import type { Recording } from '../model/recording.js';
import { tempDir } from '../support/cleanup.js';
import { InputError } from '../support/errors.js';
import { unreadable } from '../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../support/limits.js';
import { isZip, openZip, type Zip, type ZipEntry } from '../support/zip.js';
import { type Attached, Exchanges } from '../traffic/exchanges.js';
import { HarEntries } from '../traffic/har-entries.js';
import { readFailure, readTraffic } from './trace.js';

export interface FileEvidence {
  recording: Recording;
  /** The failure, where the file is a trace of one. */
  message?: string;
}

/** Which attempt to take from an archive of several: the first that ended so. */
export type Attempt = 'failing' | 'passing';

async function readHar(chunks: AsyncIterable<Buffer>, what: string): Promise<Exchanges> {
  const exchanges = new Exchanges(what);
  const entries = new HarEntries(what, (entry, number) => exchanges.add(entry, number));
  // A byte order mark outranks this label.
  const texts = new DecodeStream({ transportLayerEncodingLabel: 'utf-8' });
  // A failure of the source ends the loop below with that same error.
  pipeline(chunks, texts).catch(() => {});
  for await (const text of texts) entries.write(Buffer.from(text));
  entries.end();
  return exchanges;
}

/** Reads each file once, however many exchanges share it. `read` gives null for one that is too large. */
async function fillBodies(
  wanted: Attached[],
  read: (file: string, limit: number) => Promise<Buffer | null | undefined>,
) {
  const byFile = new Map<string, Attached[]>();
  for (const each of wanted) if (!byFile.get(each.file)?.push(each)) byFile.set(each.file, [each]);
  for (const [file, users] of byFile) {
    const body = await read(
      file,
      users.reduce((most, { limit }) => Math.max(most, limit), 0),
    );
    for (const user of users) if (body !== undefined) user.set(body);
  }
}

async function withBodies(exchanges: Exchanges, zip: Zip, folder: string): Promise<Recording> {
  await fillBodies(exchanges.attached, async (file, limit) => {
    const entry =
      zip.entries.get(path.posix.join(folder, file)) ?? zip.entries.get(path.posix.join(folder, 'resources', file));
    return entry && (entry.size <= limit ? entry.read() : null);
  });
  return exchanges.recording();
}

async function readTrace(zip: Zip, folder: string, what: string): Promise<FileEvidence> {
  const files = [...zip.entries.values()].filter(({ name }) => path.posix.dirname(name) === folder);
  const exchanges = new Exchanges(what);
  await readTraffic(files, exchanges, what);
  const message = await readFailure(files, what);
  return { recording: await withBodies(exchanges, zip, folder), ...(message ? { message } : {}) };
}

async function readNested(entry: ZipEntry, what: string, attempt: Attempt, depth: number): Promise<FileEvidence> {
  if (depth >= LIMITS.nestedZips)
    throw new InputError(`${what} nests ZIP files deeper than the limit of ${LIMITS.nestedZips}.`);
  const temp = tempDir();
  try {
    const file = path.join(temp.path, 'trace.zip');
    await pipeline(entry.chunks(), fs.createWriteStream(file));
    return await readZip(file, `${what}: ${entry.name}`, attempt, depth + 1);
  } finally {
    temp.remove();
  }
}

/** Playwright names an attempt's folder after the test, with `-retry1` and so on at the end. */
function inOrder(names: string[], what: string): string[] {
  const test = (name: string) => name.replace(/[-_.]?(retry|repeat|attempt)[-_]?\d+/gi, '');
  const retry = (name: string) => Number(/(?:retry|attempt)[-_]?(\d+)/i.exec(name)?.[1] ?? 0);
  if (new Set(names.map(test)).size > 1) {
    throw new InputError(
      `${what} holds several recordings. Unpack it and name one of: ${names.slice(0, 10).join(', ')}`,
    );
  }
  refuseMore(what, 'attempts', names.length, LIMITS.attempts);
  return names.toSorted((a, b) => retry(a) - retry(b));
}

async function readZip(file: string, what: string, attempt: Attempt, depth: number): Promise<FileEvidence> {
  const zip = await openZip(file, what);
  try {
    const named = (pattern: RegExp) =>
      [...zip.entries.keys()].filter((name) => pattern.test(name) && !/(^|\/)resources\//.test(name));
    const folders = [...new Set(named(/\.(network|trace)$/).map((name) => path.posix.dirname(name)))];
    const found = [folders, named(/(^|\/)trace[^/]*\.zip$/), named(/\.har$/i), named(/\.zip$/)].find(
      (names) => names.length > 0,
    );
    async function read(name: string): Promise<FileEvidence> {
      const entry = zip.entries.get(name);
      if (!entry || found === folders) return readTrace(zip, name, what);
      if (name.endsWith('.zip')) return readNested(entry, what, attempt, depth);
      return { recording: await withBodies(await readHar(entry.chunks(), what), zip, path.posix.dirname(name)) };
    }
    let first: FileEvidence | undefined;
    for (const name of inOrder(found ?? [], what)) {
      const evidence = await read(name);
      if ((evidence.message !== undefined) === (attempt === 'failing')) return evidence;
      first ??= evidence;
    }
    if (!first) throw new InputError(`${what} is a ZIP file with neither a Playwright trace nor a HAR file in it.`);
    return first;
  } finally {
    zip.close();
  }
}

/** Playwright can keep a HAR's bodies beside it, each named by its hash. No other file is ever read. */
async function readHarFile(file: string, what: string): Promise<FileEvidence> {
  const exchanges = await readHar(fs.createReadStream(file), what);
  await fillBodies(exchanges.attached, async (name, limit) => {
    if (!/^(\w[\w.-]{0,100}\/)?[0-9a-f]{40}(\.\w{1,20})?$/.test(name)) return undefined;
    const beside = path.join(path.dirname(file), name);
    const stats = fs.lstatSync(beside, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    return stats.size <= limit ? fs.readFileSync(beside) : null;
  });
  return { recording: exchanges.recording() };
}

function firstBytes(file: string, what: string): Buffer {
  try {
    const fd = fs.openSync(file, 'r');
    try {
      refuseLarger(what, fs.fstatSync(fd).size, LIMITS.evidenceBytes);
      const start = Buffer.alloc(4);
      return start.subarray(0, fs.readSync(fd, start, 0, 4, 0));
    } finally {
      fs.closeSync(fd);
    }
  } catch (error) {
    throw unreadable(what, error);
  }
}

/** Reads a HAR file, Playwright's zipped HAR, a trace.zip or an archive of one test's traces, whatever its name. */
export async function readEvidenceFile(file: string, attempt: Attempt = 'failing'): Promise<FileEvidence> {
  const what = `The evidence ${file}`;
  const start = firstBytes(file, what);
  if (start.length === 0) throw new InputError(`${what} is empty.`);
  if (start[0] === 0x1f && start[1] === 0x8b) throw new InputError(`${what} is compressed with gzip. Unpack it first.`);
  const evidence = isZip(start) ? await readZip(file, what, attempt, 0) : await readHarFile(file, what);
  if (evidence.recording.length === 0) {
    throw new InputError(`${what} holds no HTTP request. A trace has them only when it is recorded with snapshots on.`);
  }
  return evidence;
}
