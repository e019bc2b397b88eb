import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { current, projectDir } from './state.cjs';

const { existsSync, mkdirSync, copyFileSync, readdirSync, statSync } = fs;

type Use = 'read' | 'write' | 'open' | 'remove';

/** How each function uses its path arguments. */
const USES: Record<string, Use[]> = {
  readFile: ['read'],
  createReadStream: ['read'],
  exists: ['read'],
  access: ['read'],
  stat: ['read'],
  lstat: ['read'],
  writeFile: ['write'],
  appendFile: ['write'],
  createWriteStream: ['write'],
  open: ['open'],
  copyFile: ['read', 'write'],
  rename: ['remove', 'write'],
  unlink: ['remove'],
  rm: ['remove'],
};

export const overlayOf = (folder: string): string => path.join(folder, 'written');

let inside = false;

/** A path in the project, as it is, from the project, and in the run's own folder. */
function placeOf(given: unknown): { real: string; file: string; own: string } | undefined {
  const name = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : given;
  if (inside || typeof name !== 'string' || !current.settings || name.includes('node_modules')) return undefined;
  const real = path.resolve(name);
  if (!`${real}/`.startsWith(`${projectDir}/`)) return undefined;
  const file = path.relative(projectDir, real);
  return { real, file, own: path.join(overlayOf(current.settings.folder), file) };
}

/** A command or argument with each file that this run wrote named by where it really is, so that a program finds it. */
export const withWrittenFiles = (text: string, cwd = '.'): string =>
  text.replace(/[\w./-]+/g, (word) => {
    const own = placeOf(path.resolve(cwd, word))?.own;
    return own && existsSync(own) && statSync(own).isFile() ? own : word;
  });

type Listing = (string | Buffer | fs.Dirent)[];

/** A folder's listing, with what this run wrote into it. */
function withWritten(listing: Listing, folder: unknown, options: unknown): Listing {
  const { own, file } = placeOf(folder) ?? {};
  if (file !== undefined) current.opened?.add(`${file}/`);
  if (!own || !existsSync(own)) return listing;
  const nameOf = (entry: Listing[number]) => String(entry instanceof fs.Dirent ? entry.name : entry);
  const known = new Set(listing.map(nameOf));
  const written: Listing = readdirSync(own, options as null);
  const all = [...listing, ...written.filter((entry) => !known.has(nameOf(entry)))];
  return all.sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
}

function overlayListings(): void {
  const { readdir } = fs.promises;
  Object.assign(fs, {
    readdirSync: (folder: string, options: null) => withWritten(readdirSync(folder, options), folder, options),
  });
  Object.assign(fs.promises, {
    readdir: async (folder: string, options: null) => withWritten(await readdir(folder, options), folder, options),
  });
}

function redirect(given: unknown, use: Use, flags: unknown): unknown {
  const place = placeOf(given);
  if (!place) return given;
  const { real, file, own } = place;
  current.opened?.add(file);
  if (use === 'read' || (use === 'open' && !/[wa+]/.test(typeof flags === 'string' ? flags : 'r'))) {
    return statSync(own, { throwIfNoEntry: false })?.isFile() ? own : given;
  }
  inside = true;
  try {
    const original = statSync(real, { throwIfNoEntry: false });
    mkdirSync(original?.isDirectory() ? own : path.dirname(own), { recursive: true });
    if (original?.isFile() && !existsSync(own)) {
      copyFileSync(real, own);
      current.seen.steps.push({ call: 'File.overwrite', detail: file, stack: [], at: Date.now() });
    }
  } finally {
    inside = false;
  }
  return own;
}

/**
 * Gives each run its own view of the project folder: what it writes there goes to a folder of the run.
 * Runs can then share one workspace, and a saved sign-in or a counter never reaches another run.
 */
export function overlayWrites(): void {
  overlayListings();
  for (const [name, uses] of Object.entries(USES)) {
    for (const [owner, key] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ] as [Record<string, unknown>, string][]) {
      const real = owner[key];
      if (typeof real !== 'function') continue;
      const redirected = (...args: unknown[]) =>
        real.apply(
          owner,
          args.map((arg, i) => (uses[i] ? redirect(arg, uses[i], args[1]) : arg)),
        );
      owner[key] = Object.defineProperties(redirected, Object.getOwnPropertyDescriptors(real));
    }
  }
}
