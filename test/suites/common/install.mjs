// Installs one release of an application into the checkout's ignored cache, unless it is there.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../../.tools/apps', import.meta.url));

/** The cache's folder of this name, which `make(dir)` fills the first time. */
export function cached(name, make) {
  const dir = path.join(CACHE, name);
  if (fs.existsSync(dir)) return dir;
  console.error(`Installing ${name}.`);
  // Several starts may install at once. Each has a folder of its own, and the first to finish is linked to.
  const own = `${dir}.${randomUUID()}`;
  make(own);
  try {
    fs.symlinkSync(path.basename(own), dir);
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
    fs.rmSync(own, { recursive: true });
  }
  return dir;
}

// Standard output is kept for the app's URL.
const install = (name, version, command, argsFor) =>
  cached(`${name}-${version}`, (dir) => execFileSync(command, argsFor(dir), { stdio: ['ignore', 2, 2] }));

/** The path of a program that a conda-forge package holds. `beside` pins packages that it needs. */
export function fromConda(name, version, { program = name, beside = [] } = {}) {
  const args = (dir) => ['create', '--quiet', '-y', '-p', dir, '-c', 'conda-forge', `${name}=${version}`, ...beside];
  return path.join(install(name, version, 'micromamba', args), 'bin', program);
}

/** The path of the script that an npm package of the same name holds. `beside` names packages that it needs. */
export function fromNpm(name, version, beside = []) {
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel', 'error'];
  const args = (dir) => ['install', '--prefix', dir, ...quiet, `${name}@${version}`, ...beside];
  return path.join(install(name, version, 'npm', args), 'node_modules/.bin', name);
}
