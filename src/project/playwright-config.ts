// Which file configures a project's Playwright.
import path from 'node:path';
import { InputError } from '../support/errors.js';
import { CONFIG_FILES } from './checkly/config.js';

/** The paths of a project's files, from its folder. */
type Paths = Pick<Set<string>, 'has' | 'keys'>;

/** The names that Playwright looks for, in its order. */
export const USUAL_CONFIGS = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((ending) => `playwright.config.${ending}`);

/** Every file below the project's folder that is named like a config for tests, but not for those of components. */
export const playwrightConfigsIn = (files: Paths): string[] =>
  [...files.keys()].filter((file) => /^(?!\.\.\/)(.*\/)?playwright(?![.-]ct\.)[\w.-]*\.config\.[cm]?[jt]s$/.test(file));

/** The only config, unless it lies in a package of its own or may be one that Checkly runs. */
function loneConfig(files: Paths): string | undefined {
  const [only, ...others] = playwrightConfigsIn(files);
  const folders = only?.split('/').slice(0, -1) ?? [];
  const isApart = folders.some((_, i) => files.has(`${folders.slice(0, i + 1).join('/')}/package.json`));
  return others.length > 0 || isApart || CONFIG_FILES.some((name) => files.has(name)) ? undefined : only;
}

/** The named config, else the usual one. Where none is named, the only one will do. */
export const playwrightConfigIn = (files: Paths, named?: string): string | null =>
  [named ?? [], USUAL_CONFIGS].flat().find((file) => files.has(file)) ?? ((!named && loneConfig(files)) || null);

/** The path in the project of the file that `--config` names, from the project's folder or the working one. */
export function namedConfig(given: string | undefined, dir: string, ...versions: Paths[]): string | undefined {
  if (!given) return undefined;
  const found = [dir, '.']
    .map((from) => path.relative(dir, path.resolve(from, given.replaceAll('\\', '/'))))
    .find((file) => versions.some((files) => files.has(file)));
  if (found && !found.startsWith('../')) return found;
  const known = [...new Set(versions.flatMap(playwrightConfigsIn))].join(', ');
  throw new InputError(`--config ${given} is no file of the project in ${dir}.${known && ` It has ${known}.`}`);
}
