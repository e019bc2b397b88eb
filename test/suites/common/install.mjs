// Installs one release of an application into the checkout's ignored cache, unless it is there.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../../.tools/apps', import.meta.url));

function install(name, version, command, argsFor) {
  const dir = path.join(CACHE, `${name}-${version}`);
  const done = path.join(dir, '.installed');
  if (fs.existsSync(done)) return dir;
  console.error(`Installing ${name} ${version} with ${command}.`);
  fs.rmSync(dir, { recursive: true, force: true });
  // Standard output is kept for the app's URL.
  execFileSync(command, argsFor(dir), { stdio: ['ignore', process.stderr, process.stderr] });
  fs.writeFileSync(done, '');
  return dir;
}

/** The path of the program that a conda-forge package of the same name holds. */
export function fromConda(name, version) {
  const args = (dir) => ['create', '--quiet', '-y', '-p', dir, '-c', 'conda-forge', `${name}=${version}`];
  return path.join(install(name, version, 'micromamba', args), 'bin', name);
}

/** The path of the script that an npm package of the same name holds. */
export function fromNpm(name, version) {
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel', 'error'];
  const args = (dir) => ['install', '--prefix', dir, ...quiet, `${name}@${version}`];
  return path.join(install(name, version, 'npm', args), 'node_modules/.bin', name);
}
