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

interface Manifest {
  version?: string;
  bin?: string | Record<string, string>;
  engines?: { node?: string };
}

const manifestIn = (home: string): Manifest => JSON.parse(fs.readFileSync(path.join(home, 'package.json'), 'utf8'));

/** The script that the command `checkly` starts. */
export function checklyCommand(home: string): string {
  const { bin } = manifestIn(home);
  const script = typeof bin === 'string' ? bin : bin?.checkly;
  if (!script) throw new Error('The package "checkly" names no command in its package.json.');
  return path.join(home, script);
}

/** Why the `checkly` that code in `dir` would import cannot run on this Node, if it cannot. */
export function checklyNodeProblem(dir: string, node = process.versions.node): string | undefined {
  const home = findChecklyPackage(dir);
  const { version, engines } = home ? manifestIn(home) : {};
  // A range of engines starts with the oldest.
  const [oldest] = /\d+(\.\d+)*/.exec(engines?.node ?? '') ?? [];
  if (!oldest || node.localeCompare(oldest, 'en', { numeric: true }) >= 0) return undefined;
  return `checkly ${version} needs Node ${oldest} or newer, and this is Node ${node}. Run verify-fix with a newer Node.`;
}
