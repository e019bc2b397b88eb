import fs from 'node:fs';
import path from 'node:path';
import { type Content, withMode } from '../../model/content.js';
import { unreadable } from '../../support/input.js';
import { LIMITS, refuseMore } from '../../support/limits.js';
import { git, records } from './run-git.js';

export interface Entry {
  /** A file's bytes, or the path that a link points to. */
  bytes: Content;
  isLink: boolean;
}

/** A repository at one moment: its work tree, or a commit. Paths are relative to its root. */
export interface Tree {
  paths: ReadonlySet<string>;
  isTracked(file: string): boolean;
  /** Leaves out what is gone or too large. */
  read(files: string[]): Promise<Map<string, Entry>>;
}

export interface WorkTree extends Tree {
  readOne(file: string): Entry | undefined;
}

/** Lists a folder that git does not, by the same rules. */
async function walk(root: string, start: string): Promise<string[]> {
  const { default: ignore } = await import('ignore');
  const found: string[] = [];
  type Rules = { base: string; rules: ReturnType<typeof ignore> }[];
  function visit(folder: string, inherited: Rules): void {
    const entries = fs.readdirSync(path.join(root, folder), { withFileTypes: true });
    const own = entries.some((entry) => entry.name === '.gitignore' && entry.isFile())
      ? fs.readFileSync(path.join(root, folder, '.gitignore'), 'utf8')
      : '';
    const all = own
      ? [...inherited, { base: folder, rules: ignore({ allowRelativePaths: true }).add(own) }]
      : inherited;
    for (const entry of entries) {
      if (entry.name === 'node_modules' || entry.name === '.git') continue;
      const file = folder + entry.name + (entry.isDirectory() ? '/' : '');
      const verdicts = all.map(({ base, rules }) => rules.test(file.slice(base.length)));
      if (verdicts.findLast((verdict) => verdict.ignored || verdict.unignored)?.ignored) continue;
      if (entry.isDirectory()) visit(file, all);
      else refuseMore(`The project ${root}`, 'files', found.push(file), LIMITS.sourceFiles);
    }
  }
  try {
    visit(start, []);
  } catch (error) {
    throw unreadable(`A folder in ${root}`, error);
  }
  return found;
}

/** `executables` takes the place of the modes on disk, where git does not trust those. */
function onDisk(root: string, paths: Set<string>, tracked: Set<string>, executables?: Set<string>): WorkTree {
  const cache = new Map<string, Entry | undefined>();
  const realFolders = new Map<string, boolean>();
  function load(file: string): Entry | undefined {
    const full = path.join(root, file);
    const folder = path.dirname(full);
    try {
      // A tracked folder may have been replaced by a link to anywhere.
      if (!realFolders.has(folder)) realFolders.set(folder, fs.realpathSync.native(folder) === folder);
      if (!realFolders.get(folder)) return undefined;
      const stats = fs.lstatSync(full);
      if (stats.isSymbolicLink()) return { bytes: fs.readlinkSync(full, 'buffer'), isLink: true };
      if (!stats.isFile() || stats.size > LIMITS.sourceFileBytes) return undefined;
      const executable = executables?.has(file) ?? (stats.mode & fs.constants.S_IXUSR) !== 0;
      return { bytes: withMode(fs.readFileSync(full), executable), isLink: false };
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw unreadable(`The file ${full}`, error);
    }
  }
  function readOne(file: string): Entry | undefined {
    if (!cache.has(file)) cache.set(file, load(file));
    return cache.get(file);
  }
  async function read(files: string[]): Promise<Map<string, Entry>> {
    const contents = new Map<string, Entry>();
    for (const file of files) {
      const content = readOne(file);
      if (content) contents.set(file, content);
    }
    return contents;
  }
  return { paths, isTracked: (file) => tracked.has(file), read, readOne };
}

/** A folder that git knows nothing of. */
export async function folderTree(root: string): Promise<WorkTree> {
  return onDisk(root, new Set(await walk(root, '')), new Set());
}

/** The tracked and the untracked, not ignored files of a checkout. */
export async function workTree(root: string): Promise<WorkTree> {
  const [listing, fileMode] = await Promise.all([
    git(root, ['ls-files', '-zstco', '--exclude-standard', '--exclude=node_modules']),
    git(root, ['config', '--type=bool', 'core.fileMode']),
  ]);
  if (!listing.ok) throw unreadable(`The checkout ${root}`, listing.complaint);
  const paths = new Set<string>();
  const tracked = new Set<string>();
  const executables = fileMode.output.includes('false') ? new Set<string>() : undefined;
  for (const record of records(listing.output)) {
    const isTracked = !record.startsWith('? ');
    const file = record.slice(isTracked ? record.indexOf('\t') + 1 : 2);
    const isSubmodule = isTracked && record.startsWith('160000', 2) && fs.existsSync(path.join(root, file));
    for (const each of isSubmodule ? await walk(root, `${file}/`) : [file]) {
      if (!each.endsWith('/')) paths.add(each);
    }
    if (isTracked) tracked.add(file);
    if (isTracked && record.startsWith('100755', 2)) executables?.add(file);
  }
  return onDisk(root, paths, tracked, executables);
}

export function realFolder(dir: string): string {
  try {
    fs.opendirSync(dir).closeSync();
    return fs.realpathSync.native(dir);
  } catch (error) {
    throw unreadable(`The project folder ${dir}`, error);
  }
}

/** The root of the checkout that holds a real path, and that path from the root: empty, or ending in a slash. */
export async function locate(dir: string): Promise<{ root: string; prefix: string } | { complaint: string }> {
  const { ok, output, complaint } = await git(dir, ['rev-parse', '--show-toplevel', '--show-prefix']);
  const [root, prefix = ''] = output.toString().split('\n');
  return ok && root ? { root: fs.realpathSync.native(root), prefix } : { complaint };
}
