import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import {
  BASELINE,
  CHECKSUMS,
  checksumList,
  digestOf,
  FAILING,
  MANIFEST,
  PASSING,
  PATHS,
  storedName,
} from '../model/bundle-layout.js';
import type { Recording } from '../model/recording.js';
import { isBundleArchive } from '../project/sources/exclusions.js';
import { tempDirIn } from '../support/cleanup.js';
import { InputError, messageOf } from '../support/errors.js';
import { LIMITS, refuseLarger, refuseMore } from '../support/limits.js';
import { listed } from '../support/schema.js';
import { HAR_HEAD, toHarEntry } from '../traffic/har.js';
import { pathsOf, type StoredIncident } from './paths.js';
import { timeless } from './timeless.js';
import { baselineProblems, manifestProblems, pathsProblems } from './validate.js';

export interface WriteOptions {
  /** Replace a bundle that is already there. */
  force?: boolean;
  /** Sees all content before it is written, a large file in pieces. It throws to stop the writing. */
  scan?: (name: string, content: Buffer) => void;
}

export interface WrittenBundle {
  bundle: string;
  archive: string;
  digest: string;
}

const OWN_NAMES = new Set([
  MANIFEST,
  BASELINE,
  FAILING,
  PASSING,
  PATHS,
  CHECKSUMS,
  'sources',
  'attachments',
  '.DS_Store',
]);

const cannotWrite = (out: string, error: unknown) =>
  new InputError(`The bundle cannot be written to ${out}: ${messageOf(error)}`);

function placesOf(out: string): { bundle: string; archive: string } {
  if (out === '') throw new InputError('--out needs a path.');
  const bundle = path.resolve(out).replace(/(?<=[^/\\])\.tar\.gz$/, '');
  return { bundle, archive: `${bundle}.tar.gz` };
}

function isBundle(place: string, stats: fs.Stats): boolean {
  if (stats.isFile()) return stats.size <= LIMITS.bundleBytes && isBundleArchive(fs.readFileSync(place));
  const names = stats.isDirectory() ? fs.readdirSync(place) : [];
  return names.includes(MANIFEST) && names.includes(CHECKSUMS) && names.every((name) => OWN_NAMES.has(name));
}

/** Throws unless a bundle can go to `out`. Call it before the long work too. An empty folder is free to use. */
export function assertWritable(out: string, force = false): void {
  const { bundle, archive } = placesOf(out);
  try {
    for (const place of [bundle, archive]) {
      const stats = fs.lstatSync(place, { throwIfNoEntry: false });
      if (!stats || (place === bundle && stats.isDirectory() && fs.readdirSync(place).length === 0)) continue;
      if (!isBundle(place, stats)) {
        throw new InputError(`${place} already exists and holds something other than a bundle. Choose another --out.`);
      }
      if (!force) throw new InputError(`${place} already exists. Choose another --out, or add --force to replace it.`);
    }
    fs.accessSync(nearestFolder(bundle), fs.constants.W_OK);
  } catch (error) {
    throw error instanceof InputError ? error : cannotWrite(out, error);
  }
}

function nearestFolder(place: string): string {
  const parent = path.dirname(place);
  return fs.existsSync(parent) ? parent : nearestFolder(parent);
}

const jsonFile = (value: unknown) => [Buffer.from(`${JSON.stringify(value, null, 2)}\n`)];

/** One entry a line, so that a large recording is never one string. */
function* harFile(recording: Recording): Iterable<Buffer> {
  yield Buffer.from(`{"log":${JSON.stringify(HAR_HEAD).slice(0, -1)},"entries":[`);
  let separator = '\n';
  for (const exchange of timeless(recording)) {
    yield Buffer.from(separator + JSON.stringify(toHarEntry(exchange)));
    separator = ',\n';
  }
  yield Buffer.from('\n]}}\n');
}

/** Each file's stored name, the name to show for it, and its content. */
function contentsOf(incident: StoredIncident): [stored: string, shown: string, pieces: Iterable<Buffer>][] {
  const paths = pathsOf(incident);
  const manifest = JSON.parse(JSON.stringify(incident.manifest));
  const problems = [...manifestProblems(manifest), ...baselineProblems(incident.baseline), ...pathsProblems(paths)];
  if (problems.length > 0) throw new InputError(`The incident cannot be sealed:${listed(problems)}`);
  const { formatVersion } = manifest;
  const files: ReturnType<typeof contentsOf> = [
    [MANIFEST, MANIFEST, jsonFile({ formatVersion, ...manifest })],
    [BASELINE, BASELINE, jsonFile(incident.baseline)],
    [PATHS, PATHS, jsonFile(paths)],
    [FAILING, FAILING, harFile(incident.failing)],
  ];
  if (incident.passing) files.push([PASSING, PASSING, harFile(incident.passing)]);
  for (const shelf of ['sources', 'attachments'] as const) {
    for (const [file, content] of incident[shelf]) files.push([storedName(shelf, file), file, [content]]);
  }
  refuseMore('The bundle', 'files', files.length + 1, LIMITS.bundleFiles);
  return files;
}

/** Returns each file's hash. */
function writeFolder(dir: string, incident: StoredIncident, scan: WriteOptions['scan']): Map<string, string> {
  const hashes = new Map<string, string>();
  let bytes = 0;
  function write(stored: string, shown: string, pieces: Iterable<Buffer>): string {
    fs.mkdirSync(path.dirname(path.join(dir, stored)), { recursive: true });
    const fd = fs.openSync(path.join(dir, stored), 'wx');
    const hash = createHash('sha256');
    try {
      // The archive records the mode, which must not depend on the umask.
      fs.fchmodSync(fd, 0o644);
      for (const piece of pieces) {
        if (stored !== CHECKSUMS) scan?.(shown, piece);
        bytes += piece.length;
        refuseLarger('The bundle', bytes, LIMITS.bundleBytes);
        fs.writeFileSync(fd, piece);
        hash.update(piece);
      }
    } finally {
      fs.closeSync(fd);
    }
    return hash.digest('hex');
  }
  for (const [stored, shown, pieces] of contentsOf(incident)) hashes.set(stored, write(stored, shown, pieces));
  write(CHECKSUMS, CHECKSUMS, [Buffer.from(checksumList(hashes))]);
  return hashes;
}

/** Makes the renames in order, and undoes them all if one fails. They are synchronous, so Ctrl-C cannot come between. */
function renameAll(moves: [from: string, to: string][]): void {
  const done: typeof moves = [];
  try {
    for (const move of moves) {
      fs.renameSync(...move);
      done.unshift(move);
    }
  } catch (error) {
    for (const [from, to] of done) fs.renameSync(to, from);
    throw error;
  }
}

/** Writes the folder `out` and the archive `out.tar.gz`: both whole, or neither. */
export async function writeBundle(
  incident: StoredIncident,
  out: string,
  options: WriteOptions = {},
): Promise<WrittenBundle> {
  const tar = await import('tar');
  assertWritable(out, options.force);
  const { bundle, archive } = placesOf(out);
  let remove = () => {};
  try {
    const temp = tempDirIn(nearestFolder(bundle), '.vf-');
    remove = temp.remove;
    const staged = (name: string) => path.join(temp.path, name);
    const hashes = writeFolder(staged('folder'), incident, options.scan);
    const names = new Set([MANIFEST, CHECKSUMS, ...[...hashes.keys()].sort()]);
    const settings = { gzip: true, portable: true, noMtime: true, maxReadSize: 1 << 16 };
    await tar.create({ ...settings, cwd: staged('folder'), file: staged('archive') }, [...names]);
    // Something may have been put there in the meantime.
    assertWritable(out, options.force);
    fs.mkdirSync(path.dirname(bundle), { recursive: true });
    const replaced = [bundle, archive].filter((place) => fs.existsSync(place));
    renameAll([
      ...replaced.map((place, index): [string, string] => [place, staged(`replaced-${index}`)]),
      [staged('folder'), bundle],
      [staged('archive'), archive],
    ]);
    return { bundle, archive, digest: digestOf(hashes) };
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? cannotWrite(out, error) : error;
  } finally {
    remove();
  }
}
