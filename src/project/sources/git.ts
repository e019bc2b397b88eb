import type { Files } from '../../model/common.js';
import { InputError } from '../../support/errors.js';
import { shellLine } from '../../support/shell.js';
import { commitTree } from './commit-tree.js';
import { withGeneratedConfigs } from './generated.js';
import { changedFiles } from './read.js';
import { git } from './run-git.js';
import { selectSources } from './select.js';
import { locate, realFolder, type Tree, workTree } from './tree.js';

export interface GitChange {
  /** The project at the merge base. */
  before: Files;
  after: Files;
  /** The project folder from the repository's root. Empty where they are the same. */
  projectPath: string;
  /** The commit that `after` is. Null for a work tree whose sources differ from HEAD. */
  revision: string | null;
}

const PIPELINE = /^(\.github\/workflows\/[^/]+\.ya?ml|\.gitlab-ci\.yml|bitbucket-pipelines\.yml|Jenkinsfile)$/;

async function answer(dir: string, ...args: string[]): Promise<string | null> {
  const { ok, output } = await git(dir, args);
  return ok ? output.toString().trim() : null;
}

const commitOf = (dir: string, ref: string) => answer(dir, 'rev-parse', '--verify', '--quiet', `${ref}^{commit}`);

/** The command that brings `ref`, and the history that a merge base needs, into the checkout. */
async function fetchCommand(dir: string, ref: string): Promise<string> {
  const isShallow = (await answer(dir, 'rev-parse', '--is-shallow-repository')) === 'true';
  const remotes = ((await answer(dir, 'remote')) || 'origin').split('\n');
  const name = ref.replace(/^refs\/(remotes|heads)\//, '').replace(/[~^].*/, '');
  const named = remotes.find((remote) => name.startsWith(`${remote}/`));
  const remote = named ?? (remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin'));
  const words = ['git', 'fetch', ...(isShallow ? ['--unshallow'] : []), remote];
  if (named) words.push(`+refs/heads/${name.slice(named.length + 1)}:refs/remotes/${name}`);
  else if (/^[0-9a-f]{40,64}$/.test(name)) words.push(name);
  else if (!/^[0-9a-f]{7,}$/.test(name) && !(await commitOf(dir, name))) words.push(`${name}:${name}`);
  return shellLine(words);
}

async function resolve(dir: string, ref: string, role: string): Promise<string> {
  if (ref === '' || ref.startsWith('-')) throw new InputError(`The ${role} "${ref}" is not the name of a commit.`);
  const commit = await commitOf(dir, ref);
  if (commit) return commit;
  if (ref === 'HEAD') throw new InputError(`The checkout ${dir} has no commit yet.`);
  const command = await fetchCommand(dir, ref);
  throw new InputError(`The ${role} ${ref} is not in the checkout ${dir}. If the name is right, run: ${command}`);
}

async function noMergeBase(dir: string, base: string, head: string): Promise<InputError> {
  const command = await fetchCommand(dir, base);
  if (!command.includes('--unshallow')) return new InputError(`${base} and ${head} have no commit in common.`);
  return new InputError(`This clone is too shallow to find where ${head} left ${base}. Run: ${command}`);
}

/** A pipeline can silence a check as well as its source can, and it lives at the repository's root. */
async function changedPipelines(before: Tree, after: Tree): Promise<string[]> {
  async function pipelinesOf(tree: Tree): Promise<Files> {
    const contents = await tree.read([...tree.paths].filter((file) => PIPELINE.test(file)));
    return new Map([...contents].map(([file, { bytes }]) => [file, bytes]));
  }
  return changedFiles(...(await Promise.all([pipelinesOf(before), pipelinesOf(after)])));
}

/** Reads what a branch did to a project. It changes nothing in the checkout, and runs none of its hooks or filters. */
export async function readGitChange(dir: string, base: string, revision?: string): Promise<GitChange> {
  const real = realFolder(dir);
  const commits = Promise.allSettled([resolve(real, base, 'base'), resolve(real, revision ?? 'HEAD', 'revision')]);
  const place = await locate(real);
  if (!('root' in place)) throw new InputError(`${dir} is not in a git checkout that can be read: ${place.complaint}`);
  const { root, prefix } = place;
  const [baseCommit = '', head = ''] = (await commits).map((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });

  const disk = workTree(root);
  const headTree = commitTree(root, head, disk);
  async function mergeBaseTree(): Promise<Tree> {
    const fork = baseCommit === head ? head : await answer(root, 'merge-base', baseCommit, head);
    if (!fork) throw await noMergeBase(root, base, revision ?? 'HEAD');
    return fork === head ? headTree : commitTree(root, fork, disk);
  }
  const trees = await Promise.all([mergeBaseTree(), headTree, disk]);

  const graded = revision === undefined ? trees[2] : trees[1];
  const more = prefix === '' ? [] : await changedPipelines(trees[0], graded);
  const selections = new Map<Tree, Promise<Files>>();
  function sourcesOf(tree: Tree): Promise<Files> {
    const files =
      selections.get(tree) ??
      selectSources(tree, prefix, { showBundles: true, more }).then((own) =>
        withGeneratedConfigs(own, prefix, trees[2]),
      );
    selections.set(tree, files);
    return files;
  }
  const [before, committed, after] = await Promise.all([sourcesOf(trees[0]), sourcesOf(trees[1]), sourcesOf(graded)]);
  if (![...before.keys(), ...after.keys()].some((file) => !file.startsWith('../'))) {
    throw new InputError(`git lists no file in ${dir}. Is the folder ignored, or absent from that revision?`);
  }
  const isCommitted = changedFiles(committed, after).length === 0;
  return { before, after, projectPath: prefix.replace(/\/$/, ''), revision: isCommitted ? head : null };
}
