import fs from 'node:fs';
import path from 'node:path';

/** In the order in which Checkly looks for them. */
export const CONFIG_FILES = ['ts', 'mts', 'cts', 'js', 'mjs', 'cjs'].map((extension) => `checkly.config.${extension}`);

/** Holds the settings of a check that was sealed without a project. */
export const SERVICE_COPY = 'checkly.service.json';

export const CHECKLY_MISSING =
  'The project has a checkly.config, but the package "checkly" is not installed for it. ' +
  'Install its dependencies (npm install --save-dev checkly), or name a folder that has them with --project.';

/** The folder of the `checkly` package that code in `dir` would import. */
export function findChecklyPackage(dir: string): string | undefined {
  const home = path.join(dir, 'node_modules', 'checkly');
  if (fs.existsSync(path.join(home, 'package.json'))) return fs.realpathSync(home);
  return path.dirname(dir) === dir ? undefined : findChecklyPackage(path.dirname(dir));
}
