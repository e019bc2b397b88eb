import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { current, projectDir } from './state.cjs';

const { existsSync, mkdirSync, copyFileSync, statSync } = fs;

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

function redirect(given: unknown, use: Use, flags: unknown): unknown {
  const name = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : given;
  if (inside || typeof name !== 'string' || !current.settings || name.includes('node_modules')) return given;
  const real = path.resolve(name);
  if (!real.startsWith(`${projectDir}/`)) return given;
  const file = path.relative(projectDir, real);
  const own = path.join(overlayOf(current.settings.folder), file);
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
