import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { Files, Progress } from '../../../model/common.js';
import { textOf } from '../../../project/imports/parse.js';
import { isDependencyFile } from '../../../project/slices/inputs.js';
import { type Tree, workTree } from '../../../project/sources/tree.js';
import { dependencyChange } from '../../../project/workspace/dependencies.js';
import { findProgram } from '../../../project/workspace/sandbox.js';
import { Unevaluable } from '../../../support/errors.js';
import { type Change, contentsOf, type Revision, treeOf } from '../change.js';
import { checkOut, lendPackages } from './checkout.js';
import { type Confinement, startConfined } from './confine.js';

const LIMIT_MS = 900_000;

/** The folder whose installed packages serve a revision: the user's checkout, or one that was installed for it. */
export interface Lender {
  root: string;
  remove(): void;
}

const dependencyFiles = (tree: Tree) => contentsOf(tree, [...tree.paths].filter(isDependencyFile));

/** The command that installs what the lock file in `folder` pins, and fails where it is out of date. */
export function installCommand(files: Files, folder: string, scripts: boolean): string[] | undefined {
  const has = (name: string) => files.has(path.posix.join(folder, name));
  const text = (name: string) => textOf(files, path.posix.join(folder, name));
  const manager = (name: string) => (findProgram(name) ? [name] : ['corepack', name]);
  const inert = (...flags: string[]) => (scripts ? [] : flags);
  const quiet = ['--include=dev', '--no-audit', '--no-fund', ...inert('--ignore-scripts')];
  if (has('pnpm-lock.yaml')) return [...manager('pnpm'), 'install', '--frozen-lockfile', ...inert('--ignore-scripts')];
  if (has('yarn.lock') && text('yarn.lock').includes('__metadata:'))
    return [...manager('yarn'), 'install', '--immutable', ...inert('--mode=skip-build')];
  if (has('yarn.lock')) return [...manager('yarn'), 'install', '--frozen-lockfile', ...inert('--ignore-scripts')];
  if (has('package-lock.json') || has('npm-shrinkwrap.json')) return ['npm', 'ci', ...quiet];
  if (has('bun.lock') || has('bun.lockb')) return ['bun', 'install', '--frozen-lockfile', ...inert('--ignore-scripts')];
  return undefined;
}

/** The folders to install in: those whose packages differ from the user's, or that the user has not installed. */
function foldersToInstall({ root, projectPath }: Change, installed: Files, wanted: Files): string[] {
  const folders = [...new Set([...wanted.keys()].map((file) => path.posix.dirname(file)))];
  const locked = folders.filter((folder) => installCommand(wanted, folder, false));
  const above = (folder: string) => (each: string) => each === '.' || `${folder}/`.startsWith(`${each}/`);
  const isWorkspace = (folder: string) =>
    textOf(wanted, path.posix.join(folder, 'package.json')).includes('"workspaces"');
  const longest = (among: string[]) => among.sort((a, b) => b.length - a.length)[0];
  const ownerOf = (folder: string) =>
    longest(locked.filter(above(folder))) ?? longest(folders.filter(above(folder)).filter(isWorkspace)) ?? folder;
  const isInstalled = (folder: string) => fs.existsSync(path.join(root, folder, 'node_modules'));
  const own = ownerOf(projectPath || '.');
  const of = (files: Files, owner: string) =>
    new Map([...files].filter(([file]) => ownerOf(path.posix.dirname(file)) === owner));
  // A package elsewhere that the user never installed, such as an example, is not needed.
  return [...new Set(folders.map(ownerOf))].filter((owner) => {
    if (owner === own && !isInstalled(owner) && locked.includes(owner)) return true;
    return (
      (owner === own || isInstalled(owner)) && dependencyChange(of(installed, owner), of(wanted, owner)).length > 0
    );
  });
}

export async function lenderFor(
  change: Change,
  revision: Revision,
  confinement: Confinement,
  progress: Progress,
): Promise<Lender> {
  const [installed, wanted] = await Promise.all([
    workTree(change.root).then(dependencyFiles),
    treeOf(change.root, revision).then(dependencyFiles),
  ]);
  const folders = foldersToInstall(change, installed, wanted);
  if (folders.length === 0) return { root: change.root, remove() {} };

  const checkout = await checkOut(change.root, revision);
  // The base is the maintainer's code. The head's install scripts could alter the test runner.
  const scripts = revision.name === 'base';
  const inert = scripts ? [] : ['--ignore-scripts'];
  try {
    for (const folder of folders) {
      const command = installCommand(wanted, folder, scripts) ?? [
        'npm',
        'install',
        '--include=dev',
        '--no-audit',
        ...inert,
      ];
      progress(`Installing the ${revision.name}'s packages: ${command.join(' ')}`);
      const { child, log, stop } = startConfined(command, path.join(checkout.root, folder), checkout.top, {
        ...confinement,
        env: { ...confinement.env, YARN_NODE_LINKER: 'node-modules' },
        shown: [checkout.objects],
      });
      const timer = setTimeout(stop, LIMIT_MS);
      const [code] = await once(child, 'close').catch(() => [1]);
      clearTimeout(timer);
      stop();
      if (code !== 0)
        throw new Unevaluable(
          `The ${revision.name}'s packages could not be installed with \`${command.join(' ')}\`:\n${log()}`,
        );
    }
    const apart = checkout.packages.filter((each) => !folders.includes(each) && installCommand(wanted, each, false));
    await lendPackages({ ...checkout, packages: apart }, change.root);
  } catch (error) {
    checkout.remove();
    throw error;
  }
  return checkout;
}
