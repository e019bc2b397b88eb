import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { localEnvFiles } from '../../../project/sources/read.js';
import { records } from '../../../project/sources/run-git.js';
import { workTree } from '../../../project/sources/tree.js';
import { linkOurPlaywright } from '../../../project/workspace/modules.js';
import { isWithin, realPath } from '../../../project/workspace/sandbox.js';
import { tempDir } from '../../../support/cleanup.js';
import { messageOf, Unevaluable } from '../../../support/errors.js';
import { gitLine, gitOutput, type Revision } from '../change.js';

const MODULES = 'node_modules';

/** A whole revision in a throw-away folder. */
export interface Checkout {
  /** The throw-away folder. */
  top: string;
  /** The repository's root within it. */
  root: string;
  /** The objects of the user's repository, which it borrows. */
  objects: string;
  /** The folders, from the root, that have a package.json. */
  packages: string[];
  remove(): void;
}

/** A revision may hold a link to anywhere, and nothing of ours is written through one. */
function isInside(root: string, folder: string): boolean {
  return isWithin(root, realPath(path.join(root, folder)) ?? '');
}

function copyFiles(from: string, to: string, files: string[]): void {
  for (const file of files) {
    const [source, copy] = [path.join(from, file), path.join(to, file)];
    const stats = fs.lstatSync(source, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory() || !isInside(from, path.dirname(file))) continue;
    fs.mkdirSync(path.dirname(copy), { recursive: true });
    // On Node 24, `cpSync` throws at a link that leads nowhere.
    if (stats.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(source), copy);
    else fs.copyFileSync(source, copy);
  }
}

/** It is a repository of its own, since builds ask git for their commit. The user's is only read. */
export async function checkOut(source: string, { commit, isWorkTree }: Revision): Promise<Checkout> {
  const temp = tempDir();
  const root = path.join(temp.path, path.basename(source) || 'checkout');
  const common = path.resolve(source, await gitLine(source, 'rev-parse', '--git-common-dir'));
  const objects = path.join(common, 'objects');
  await gitOutput(
    temp.path,
    'init',
    '-q',
    '--template=',
    `--object-format=${commit.length > 40 ? 'sha256' : 'sha1'}`,
    root,
  );
  fs.writeFileSync(path.join(root, '.git/objects/info/alternates'), `${objects}\n`);
  fs.writeFileSync(path.join(root, '.git/HEAD'), `${commit}\n`);
  copyFiles(common, path.join(root, '.git'), ['shallow']);
  const write = isWorkTree ? [] : ['-u'];
  await gitOutput(root, '-c', `lfs.storage=${path.join(common, 'lfs')}`, 'read-tree', '--reset', ...write, commit);

  const listed = records(await gitOutput(root, 'ls-files', '-zs'));
  const nameOf = (record: string) => record.slice(record.indexOf('\t') + 1);
  // A submodule's objects are in another repository, so it is taken as it is checked out.
  const submodules = listed.filter((record) => record.startsWith('160000')).map((record) => `${nameOf(record)}/`);
  const onDisk = isWorkTree || submodules.length > 0 ? [...(await workTree(source)).paths] : [];
  const copied = onDisk.filter((file) => isWorkTree || submodules.some((folder) => file.startsWith(folder)));
  copyFiles(source, root, copied);

  for (const [file, content] of localEnvFiles(source)) {
    const full = path.join(root, file);
    if (isInside(root, path.dirname(file)) && !fs.lstatSync(full, { throwIfNoEntry: false }))
      fs.writeFileSync(full, content);
  }
  // Node looks upwards for a package.json, and must not find a stranger's in the system's temporary folder.
  fs.writeFileSync(path.join(temp.path, 'package.json'), '{}\n');
  linkOurPlaywright(temp.path);
  const manifests = [...listed.map(nameOf), ...copied].filter((file) => path.posix.basename(file) === 'package.json');
  const packages = [...new Set(['.', ...manifests.map((file) => path.posix.dirname(file))])];
  return {
    top: temp.path,
    root,
    objects,
    packages: packages.filter((folder) => isInside(root, folder)),
    remove: temp.remove,
  };
}

async function copyFolder(from: string, to: string): Promise<void> {
  try {
    if (process.platform === 'linux')
      await promisify(execFile)('cp', ['-RP', '--preserve=mode,timestamps', '--reflink=auto', from, to]);
    else
      await fs.promises.cp(from, to, { recursive: true, verbatimSymlinks: true, mode: fs.constants.COPYFILE_FICLONE });
  } catch (error) {
    throw new Unevaluable(`The installed packages in ${from} could not be copied: ${messageOf(error)}`);
  }
}

/**
 * Gives a checkout the packages that are installed in `lender`. They are copied, since builds write among them and
 * bundlers refuse links that lead outside. A checkout that has served and had the same lender hands its copy on.
 */
export async function lendPackages(checkout: Checkout, lender: string, served?: Checkout): Promise<void> {
  for (const folder of checkout.packages) {
    const [from, to] = [realPath(path.join(lender, folder, MODULES)), path.join(checkout.root, folder, MODULES)];
    if (!from || fs.lstatSync(to, { throwIfNoEntry: false })) continue;
    const copy = served && path.join(served.root, folder, MODULES);
    if (copy && realPath(copy) === copy) fs.renameSync(copy, to);
    else await copyFolder(from, to);
  }
}
