import fs from 'node:fs';
import path from 'node:path';
import { MANIFEST } from '../model/bundle-layout.js';
import { pathProblem } from '../project/sources/paths.js';
import { InputError, messageOf } from '../support/errors.js';
import { unreadable } from '../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../support/limits.js';

/** What file managers leave in a folder that was looked at. None of it is ever read. */
const LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|\._[^/]*)$/;

/** Admits the files of a bundle, within the limits, before their content is read. */
function admission(what: string): (name: string, size: number, isFile: boolean) => void {
  let [count, bytes] = [0, 0];
  return (name, size, isFile) => {
    const problem = name.startsWith('../') ? 'leads out of its folder' : pathProblem(name);
    if (problem || !isFile) {
      throw new InputError(`${what} holds ${JSON.stringify(name)}, which ${problem ?? 'is a link or a special file'}.`);
    }
    bytes += size;
    refuseMore(what, 'files', ++count, LIMITS.bundleFiles);
    refuseLarger(what, bytes, LIMITS.bundleBytes);
  };
}

function readFolder(dir: string, what: string): Map<string, Buffer> {
  const top = fs.readdirSync(dir);
  if (!top.includes(MANIFEST)) {
    const below = top.find((name) => fs.existsSync(path.join(dir, name, MANIFEST)));
    throw new InputError(
      `${what} is not whole, or is no bundle: ${MANIFEST} is missing.${below ? ` There is one in ${below}.` : ''}`,
    );
  }
  const admit = admission(what);
  const files = new Map<string, Buffer>();
  const names = [...top];
  for (const name of names) {
    const full = path.join(dir, name);
    const stats = fs.lstatSync(full);
    admit(name, stats.size, stats.isFile() || stats.isDirectory());
    if (stats.isDirectory()) for (const inner of fs.readdirSync(full)) names.push(`${name}/${inner}`);
    else files.set(name, fs.readFileSync(full));
  }
  return files;
}

/** Nothing is unpacked to disk, so no name or link in an archive can reach it. */
async function readTar(file: string, what: string): Promise<Map<string, Buffer>> {
  const { Parser } = await import('tar/parse');
  const admit = admission(what);
  const parts = new Map<string, Buffer[]>();
  let failure: unknown;
  const parser = new Parser({ strict: true });
  parser.on('error', (error) => {
    failure ??= error;
  });
  parser.on('entry', (entry: import('tar').ReadEntry) => {
    const name = entry.path.replace(/^(\.\/)+/, '');
    const chunks: Buffer[] = [];
    entry.on('data', (chunk) => chunks.push(chunk));
    try {
      if (entry.type === 'Directory') return admit('folder', 0, true);
      admit(name, entry.size, entry.type === 'File');
      if (parts.has(name)) throw new InputError(`${what} holds ${JSON.stringify(name)} twice.`);
      parts.set(name, chunks);
    } catch (error) {
      failure ??= error;
    }
  });
  const { createGunzip } = await import('node:zlib');
  const { pipeline } = await import('node:stream/promises');
  let bytes = 0;
  await pipeline(fs.createReadStream(file), createGunzip(), async (chunks) => {
    for await (const chunk of chunks) {
      if (bytes === 0 && chunk[0] === 0x1f) throw new Error('it is compressed twice');
      bytes += chunk.length;
      refuseLarger(what, bytes, LIMITS.bundleBytes + LIMITS.bundleFiles * 2048);
      parser.write(chunk);
      if (failure) throw failure;
    }
    parser.end();
  }).catch((error) => {
    failure ??= error;
  });
  if (failure instanceof InputError) throw failure;
  if (failure) throw new InputError(`${what} is damaged or cut short: ${messageOf(failure)}.`);
  return new Map([...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]));
}

async function readZip(file: string, what: string): Promise<Map<string, Buffer>> {
  const zip = await (await import('../support/zip.js')).openZip(file, what);
  try {
    const admit = admission(what);
    const files = new Map<string, Buffer>();
    for (const { name, size } of zip.entries.values()) admit(name, size, true);
    for (const entry of zip.entries.values()) files.set(entry.name, await entry.read(LIMITS.bundleBytes));
    return files;
  } finally {
    zip.close();
  }
}

/** An archive that someone made of the folder has the folder's name before each path. */
function withoutTopFolder(files: Map<string, Buffer>): Map<string, Buffer> {
  const top = /^[^/]+\//.exec([...files.keys()][0] ?? '')?.[0];
  if (!top || [...files.keys()].some((name) => !name.startsWith(top))) return files;
  return new Map([...files].map(([name, content]) => [name.slice(top.length), content]));
}

async function readArchive(file: string, what: string): Promise<Map<string, Buffer>> {
  const handle = await fs.promises.open(file);
  const { buffer } = await handle.read(Buffer.alloc(64), 0, 64, 0).finally(() => handle.close());
  const start = buffer.toString('latin1');
  if (start.startsWith('\x1f\x8b')) return readTar(file, what);
  if (start.startsWith('PK')) return readZip(file, what);
  const cause = start.includes('git-lfs')
    ? 'a Git LFS pointer. Run: git lfs pull'
    : 'neither a folder nor a .tar.gz archive.';
  throw new InputError(`${what} is ${cause}`);
}

/** Every file of a bundle's folder or archive, unchecked. */
export async function readBundleFiles(place: string, what: string): Promise<Map<string, Buffer>> {
  try {
    const files = fs.statSync(place).isDirectory() ? readFolder(place, what) : await readArchive(place, what);
    return withoutTopFolder(new Map([...files].filter(([name]) => !LITTER.test(name))));
  } catch (error) {
    throw unreadable(what, error);
  }
}
