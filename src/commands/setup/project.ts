import fs from 'node:fs';
import path from 'node:path';

const CONFIG = /^(playwright|checkly)(?:[.-][\w.-]+)?\.config\.[cm]?[jt]s$/;

export type Runner = 'playwright' | 'checkly';

export const isConfig = (file: string): boolean => CONFIG.test(path.basename(file));

export const isFolder = (dir: string): boolean => fs.existsSync(dir) && fs.statSync(dir).isDirectory();

/** The runners that a folder has a configuration file for. */
export function runnersIn(dir: string): Runner[] {
  const names = fs.readdirSync(dir).map((name) => CONFIG.exec(name)?.[1]);
  return (['playwright', 'checkly'] as const).filter((runner) => names.includes(runner));
}

/** A folder and each one above it, nearest first, up to `top` or else the root. */
export function upwards(dir: string, top?: string): string[] {
  const parent = path.dirname(dir);
  return dir === top || parent === dir ? [dir] : [dir, ...upwards(parent, top)];
}

/** The version of a package that the project would load. None of its code is run. */
export function installedVersion(dir: string, name: string): string | undefined {
  const file = upwards(dir)
    .map((folder) => path.join(folder, 'node_modules', name, 'package.json'))
    .find((candidate) => fs.existsSync(candidate));
  try {
    return file && JSON.parse(fs.readFileSync(file, 'utf8')).version;
  } catch {
    return undefined;
  }
}

/** Only advice hangs on this, so the text of the configuration is enough. */
export const mentionsWebServer = (dir: string): boolean =>
  fs
    .readdirSync(dir)
    .some((name) => isConfig(name) && fs.readFileSync(path.join(dir, name), 'utf8').includes('webServer'));

const ignoringScripts = (command: string) => ({ command, withoutScripts: '--ignore-scripts' });

/** By a file that marks each package manager. The first that is found wins. */
const INSTALL_COMMANDS = {
  'pnpm-lock.yaml': ignoringScripts('corepack enable && pnpm install --frozen-lockfile'),
  '.yarnrc.yml': {
    command: 'corepack enable && YARN_NODE_LINKER=node-modules yarn install --immutable',
    withoutScripts: '--mode=skip-build',
  },
  'yarn.lock': ignoringScripts('yarn install --frozen-lockfile'),
  'package-lock.json': ignoringScripts('npm ci'),
  'npm-shrinkwrap.json': ignoringScripts('npm ci'),
};

/** How, and in which folder, CI installs the project's dependencies. A workspace's lock file is above the project. */
export function installStep(dir: string, repository: string): { dir: string; command: string; withoutScripts: string } {
  for (const folder of upwards(dir, repository)) {
    const found = Object.entries(INSTALL_COMMANDS).find(([marker]) => fs.existsSync(path.join(folder, marker)));
    if (found) return { dir: folder, ...found[1] };
  }
  return { dir, ...ignoringScripts('npm install') };
}
