import path from 'node:path';
import type { Files } from '../../model/common.js';
import { commitTree } from '../../project/sources/commit-tree.js';
import { readGitChange } from '../../project/sources/git.js';
import { changedFiles } from '../../project/sources/read.js';
import { git, records } from '../../project/sources/run-git.js';
import { realFolder, type Tree, workTree } from '../../project/sources/tree.js';
import { InputError } from '../../support/errors.js';

/** One side of a pull request. */
export interface Revision {
  name: 'base' | 'head';
  /** The checked-out commit, where the revision is the work tree. */
  commit: string;
  isWorkTree: boolean;
  /** The project's sources. */
  files: Files;
}

export interface Change {
  /** The root of the user's checkout. */
  root: string;
  /** The project's folder from the root. Empty where they are the same. */
  projectPath: string;
  base: Revision;
  head: Revision;
  /** Among the project's sources. */
  changed: ReadonlySet<string>;
  /** The commit that the head's sources are, unless they hold uncommitted edits. */
  revision?: string;
}

/** Git's output. A command that fails is wrong input, such as a damaged clone. */
export async function gitOutput(dir: string, ...args: string[]): Promise<Buffer> {
  const { ok, output, complaint } = await git(dir, args);
  if (!ok) throw new InputError(`git ${args.join(' ')} failed in ${dir}: ${complaint}`);
  return output;
}

export const gitLine = async (dir: string, ...args: string[]) => (await gitOutput(dir, ...args)).toString().trim();

export async function readChange(dir: string, base: string, head: string | undefined): Promise<Change> {
  const { before, after, projectPath, revision } = await readGitChange(dir, base, head);
  const root = path.resolve(realFolder(dir), path.relative(`/${projectPath}`, '/'));
  const [fork, tip] = await Promise.all([
    gitLine(root, 'merge-base', base, head ?? 'HEAD'),
    gitLine(root, 'rev-parse', '--verify', `${head ?? 'HEAD'}^{commit}`),
  ]);
  return {
    root,
    projectPath,
    base: { name: 'base', commit: fork, isWorkTree: false, files: before },
    head: { name: 'head', commit: tip, isWorkTree: head === undefined, files: after },
    changed: new Set(changedFiles(before, after)),
    revision: revision ?? undefined,
  };
}

/** The whole repository at a revision, where `Revision.files` is only the project. */
export function treeOf(root: string, { commit, isWorkTree }: Revision): Promise<Tree> {
  return isWorkTree ? workTree(root) : commitTree(root, commit, workTree(root));
}

export async function contentsOf(tree: Tree, files: string[]): Promise<Files> {
  const contents = await tree.read(files.filter((file) => tree.paths.has(file)));
  return new Map([...contents].map(([file, { bytes }]) => [file, bytes]));
}

/**
 * Both versions of each file that the change edits anywhere in the repository, by its path from the project. One that
 * is not there is empty.
 */
export async function editedFiles({ root, projectPath, base, head }: Change): Promise<Map<string, [Buffer, Buffer]>> {
  const compare = head.isWorkTree ? ['diff-index', base.commit] : ['diff-tree', '-r', base.commit, head.commit];
  const names = records(await gitOutput(root, ...compare, '-z', '--name-only', '--no-renames', '--'));
  const read = async (revision: Revision) => contentsOf(await treeOf(root, revision), names);
  const [before, after] = await Promise.all([read(base), read(head)]);
  const edited = new Map<string, [Buffer, Buffer]>();
  for (const file of names) {
    const [old = Buffer.of(), now = Buffer.of()] = [before.get(file), after.get(file)];
    if (!now.equals(old)) edited.set(path.posix.relative(`/${projectPath}`, `/${file}`), [old, now]);
  }
  return edited;
}
