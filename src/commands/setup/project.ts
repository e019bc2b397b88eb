import fs from 'node:fs';
import path from 'node:path';
import { simpleGit } from 'simple-git';
import { namedConfig, playwrightConfigIn, playwrightConfigsIn } from '../../project/playwright-config.js';
import { InputError } from '../../support/errors.js';

const CONFIG = /^(playwright|checkly)(?:[.-][\w.-]+)?\.config\.[cm]?[jt]s$/;

export type Runner = 'playwright' | 'checkly';

const isConfig = (file: string): boolean => CONFIG.test(path.basename(file));

export const isFolder = (dir: string): boolean => fs.existsSync(dir) && fs.statSync(dir).isDirectory();

/** The runners that a folder has a configuration file for. That of Playwright may be a named one. */
export function runnersIn(dir: string, config?: string): Runner[] {
  const names = [...fs.readdirSync(dir).map((name) => CONFIG.exec(name)?.[1]), config && 'playwright'];
  return (['playwright', 'checkly'] as const).filter((runner) => names.includes(runner));
}

/** The files in and below a folder that git does not ignore, without packages and bundles. */
async function filesIn(dir: string): Promise<string[]> {
  const listed = await simpleGit(dir).raw('ls-files', '-z', '--cached', '--others', '--exclude-standard');
  const isOwn = (file: string) => !/(^|\/)(node_modules|\.verify-fix)\//.test(file);
  return listed.split('\0').filter((file) => file && isOwn(file) && fs.existsSync(path.join(dir, file)));
}

/** The folder itself where it holds a configuration, else the only folder below it that does. */
export async function findProject(dir: string): Promise<string> {
  if (runnersIn(dir).length > 0) return dir;
  const folders = [...new Set((await filesIn(dir)).filter(isConfig).map((file) => path.dirname(file)))];
  const [only, ...others] = folders;
  if (!only)
    throw new InputError(`No playwright.config or checkly.config is in ${dir} or below. Name it with --project.`);
  if (others.length > 0) throw new InputError(`Choose a project with --project: ${folders.join(', ')}.`);
  return path.join(dir, only);
}

/** The config that `review` must be told, as a path in the project. None where it finds the one by itself. */
export async function configFor(dir: string, given: string | undefined): Promise<string | undefined> {
  const files = new Set(await filesIn(dir));
  const configs = playwrightConfigsIn(files);
  if (!given && configs.length > 1 && !playwrightConfigIn(files) && !runnersIn(dir).includes('checkly'))
    throw new InputError(`Choose a config with --config: ${configs.join(', ')}.`);
  return namedConfig(given, dir, files);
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
export const mentionsWebServer = (dir: string, config?: string): boolean =>
  (config ? [config] : fs.readdirSync(dir).filter(isConfig)).some((name) =>
    fs.readFileSync(path.join(dir, name), 'utf8').includes('webServer'),
  );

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
