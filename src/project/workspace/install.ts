import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Files } from '../../model/common.js';
import { onExit, tempDir } from '../../support/cleanup.js';
import { Unevaluable } from '../../support/errors.js';
import { type Fields, fieldsOf, stringOf, tryJson } from '../../support/input.js';
import { rangesOf } from './ranges.js';

const NAME = /^(@[\w~-][\w.~-]*\/)?[\w~][\w.~-]*$/;
/** A version range or a tag. Addresses, paths, git shorthands and aliases all hold a colon or a slash, or end as a file. */
const RANGE = /^(?!\.)(?!.*\.(tgz|tar|gz)$)[\w.^~<>=|*+ -]*$/i;
const TIME_LIMIT_MS = 300_000;

function refuse(cause: string): never {
  throw new Unevaluable(
    `The candidate's dependencies were not installed: ${cause}. Land the dependency change on its own, then seal the incident again.`,
  );
}

function checkRange(name: string, range: unknown): void {
  if (typeof range !== 'string' || !RANGE.test(range)) refuse(`${name} is not a version range of the registry`);
}

function checkOverrides(overrides: unknown, depth = 0): void {
  for (const [name, value] of Object.entries(fieldsOf(overrides))) {
    if (typeof value === 'object' && depth < 10) checkOverrides(value, depth + 1);
    else if (!/^\$[\w@/.-]+$/.test(stringOf(value))) checkRange(`the override of ${name}`, value);
  }
}

/** The folder, from the project, of each package.json that governs it: the project's and those above, nearest first. */
function governing(files: Files): string[] {
  const manifests = [...files.keys()].filter((file) => /^(\.\.\/)*package\.json$/.test(file));
  return manifests.map((file) => file.slice(0, -'package.json'.length)).sort((a, b) => a.length - b.length);
}

/** One package.json that asks for all that the project and its workspace packages do. */
function mergedManifest(files: Files): Fields {
  const read = (file: string) => fieldsOf(tryJson(files.get(file)));
  const manifests = governing(files).map((folder) => `${folder}package.json`);
  if (manifests.length === 0) refuse('the project has no package.json');
  const members = new Map<string, string>();
  for (const file of files.keys()) if (file.endsWith('/package.json')) members.set(stringOf(read(file).name), file);

  const dependencies = new Map<string, unknown>();
  const optional = new Set<string>();
  let overrides: unknown;
  for (const file of manifests) {
    if (tryJson(files.get(file)) === undefined) refuse(`${file} is not valid JSON`);
    const manifest = read(file);
    if (manifest.resolutions || manifest.pnpm) refuse(`${file} has settings that only Yarn or pnpm can apply`);
    overrides = manifest.overrides ?? overrides;
    for (const name of Object.keys(fieldsOf(manifest.optionalDependencies))) optional.add(name);
    for (const [name, range] of Object.entries(rangesOf(manifest))) {
      const member = members.get(name);
      if (member && !manifests.includes(member)) manifests.push(member);
      if (member || dependencies.has(name) || stringOf(range).startsWith('workspace:')) continue;
      if (!NAME.test(name)) refuse(`${JSON.stringify(name)} is not the name of a package`);
      checkRange(name, range);
      dependencies.set(name, range);
    }
  }
  checkOverrides(overrides);
  const only = (isOptional: boolean) =>
    Object.fromEntries([...dependencies].filter(([name]) => optional.has(name) === isOptional));
  return { private: true, dependencies: only(false), optionalDependencies: only(true), overrides };
}

/** The candidate's lock file with its versions and hashes but without its addresses, so that it cannot name a host. */
function pinnedVersions(files: Files): Fields | null {
  const inReach = (names: string[]) =>
    governing(files)
      .flatMap((folder) => names.map((name) => folder + name))
      .find((file) => files.has(file));
  const file = inReach(['npm-shrinkwrap.json', 'package-lock.json']);
  const foreign = inReach(['pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb']);
  if (!file) return foreign ? refuse(`npm cannot install the versions that ${foreign} pins`) : null;
  const lock = fieldsOf(tryJson(files.get(file)));
  if (!lock.packages) refuse(`${file} is not a lock file of npm 7 or later`);
  const packages: Fields = {};
  for (const [folder, value] of Object.entries(fieldsOf(lock.packages))) {
    const { resolved, ...entry } = fieldsOf(value);
    if (!folder.startsWith('node_modules/') || entry.link) continue;
    const names = folder.slice('node_modules/'.length).split('/node_modules/');
    const installedAs = names.at(-1) ?? '';
    const name = stringOf(entry.name) || installedAs;
    if (![...names, name].every((each) => NAME.test(each)))
      refuse(`${file} lists the folder ${JSON.stringify(folder)}`);
    checkRange(`${name} in ${file}`, entry.version);
    // Packages such as string-width-cjs are aliases by design. Any other alias puts one package in another's place.
    const isItself = installedAs === name || installedAs === `${name}-cjs`;
    const tarball = `${name}/-/${name.split('/').at(-1)}-${entry.version}.tgz`;
    const isFromRegistry =
      resolved === undefined ||
      (/^https?:/.test(stringOf(resolved)) && stringOf(resolved).replace(/%2f/gi, '/').endsWith(`/${tarball}`));
    if (!isItself || !isFromRegistry) refuse(`${file} does not take ${installedAs} from the registry under that name`);
    for (const [needed, range] of Object.entries(rangesOf(entry))) {
      const alias = /^npm:(.+)@([^@]*)$/.exec(stringOf(range));
      checkRange(`${needed}, which ${name} needs,`, alias && needed === `${alias[1]}-cjs` ? alias[2] : range);
    }
    packages[folder] = entry;
  }
  return { lockfileVersion: 3, requires: true, packages: { '': {}, ...packages } };
}

function runNpm(cwd: string): Promise<void> {
  const args = ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--include=dev', '--loglevel=error'];
  // A git dependency of a dependency would run its prepare script, so npm gets no git.
  args.push(`--git=${path.join(cwd, 'no-git')}`, '--prefix', cwd);
  return new Promise((resolve, reject) => {
    const child = execFile('npm', args, { cwd, timeout: TIME_LIMIT_MS }, (error, _, stderr) => {
      stop();
      if (!error) return resolve();
      const said = stderr.split('\n').filter((line) => line.trim() && !/_logs|complete log/.test(line));
      const cause =
        said
          .slice(0, 6)
          .join('\n')
          .replace(/\/\/[^/@\s]+@/g, '//') || error.message;
      reject(new Unevaluable(`npm could not install the candidate's dependencies:\n${cause}`));
    });
    const stop = onExit(() => child.kill('SIGKILL'));
  });
}

/** Only a package.json and a lock file of our own making reach npm. The candidate's .npmrc never does. */
export async function install(files: Files): Promise<string> {
  const [manifest, lock] = [mergedManifest(files), pinnedVersions(files)];
  const temp = tempDir();
  fs.writeFileSync(path.join(temp.path, 'package.json'), JSON.stringify(manifest));
  if (lock) fs.writeFileSync(path.join(temp.path, 'package-lock.json'), JSON.stringify(lock));
  try {
    await runNpm(temp.path);
  } catch (error) {
    temp.remove();
    throw error;
  }
  const modules = path.join(temp.path, 'node_modules');
  fs.mkdirSync(modules, { recursive: true });
  return modules;
}
