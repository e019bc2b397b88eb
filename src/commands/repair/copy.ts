import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Files } from '../../model/common.js';
import { modeOf } from '../../model/content.js';
import { levelsUp } from '../../project/sources/paths.js';
import { tempDir } from '../../support/cleanup.js';
import { InputError, messageOf } from '../../support/errors.js';
import { upwards } from '../setup/project.js';

/** What running the check leaves behind is no part of a repair. */
const LEFTOVERS = ['node_modules', 'test-results/', 'playwright-report/', 'blob-report/', '.checkly/'];

/** Every file is stored byte for byte, whatever a sealed or new .gitattributes says. */
const VERBATIM = '* -text -filter -ident -working-tree-encoding !diff\n';

export interface Copy {
  /** The project's folder. */
  dir: string;
  /** Writes a file outside the copy, and gives its path. */
  beside(name: string, content: string | Buffer): string;
  /** All that has changed, committed or not, with paths from the project's folder. */
  patch(): Buffer;
  /** The same change with paths from the root of the user's repository, as `git apply` wants them. */
  rootPatch(projectPrefix: string): Buffer;
  remove(): void;
}

/** Git without the user's settings and hooks, or the variables of a hook that we may be running in. */
function gitIn(workTree: string, gitDir: string): (...args: string[]) => Buffer {
  const env = {
    PATH: process.env.PATH,
    GIT_DIR: gitDir,
    GIT_WORK_TREE: workTree,
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  return (...args) => {
    try {
      return execFileSync('git', args, { cwd: workTree, env, stdio: 'pipe', maxBuffer: 256 * 1024 * 1024 });
    } catch (error) {
      throw new InputError(`git failed in the agent's copy: ${messageOf(error)}`);
    }
  };
}

function commitAll(workTree: string, gitDir: string): void {
  const git = gitIn(workTree, gitDir);
  git('init', '--quiet', '--template=');
  fs.mkdirSync(path.join(gitDir, 'info'), { recursive: true });
  fs.writeFileSync(path.join(gitDir, 'info/exclude'), `${LEFTOVERS.join('\n')}\n`);
  fs.writeFileSync(path.join(gitDir, 'info/attributes'), VERBATIM);
  git('config', 'user.name', 'verify-fix');
  git('config', 'user.email', 'verify-fix@localhost');
  git('add', '--all', '--force');
  git('commit', '--quiet', '--message', 'The sealed sources');
}

const diffUnder = (prefix: string): string[] => [
  'diff',
  '--cached',
  '--binary',
  '--no-renames',
  `--src-prefix=a/${prefix}`,
  `--dst-prefix=b/${prefix}`,
];

/** The project's own changes, then those of each folder above it, whose paths start with `../`. */
function diffFrom(git: (...args: string[]) => Buffer, folders: string[]): Buffer {
  const parts = Array.from({ length: folders.length + 1 }, (_, up) => {
    const folder = folders.slice(0, folders.length - up).join('/');
    const below = up > 0 ? [`:(exclude,literal)${folders.slice(0, folders.length - up + 1).join('/')}`] : [];
    const scope = folder ? [`--relative=${folder}/`] : [];
    return git(...diffUnder('../'.repeat(up)), ...scope, 'HEAD', '--', '.', ...below);
  });
  return Buffer.concat(parts);
}

/** A throw-away git repository of the sealed sources, in which the project's installed packages can be loaded. */
export function makeCopy(sources: Files, project: string): Copy {
  const temp = tempDir();
  const depth = [...sources.keys()].reduce((most, file) => Math.max(most, levelsUp(file)), 0);
  const names = project.split(path.sep).filter(Boolean);
  const folders = Array.from({ length: depth }, (_, level) => names.at(level - depth) ?? 'project');

  // The packages are lent from above the repository, so that installing in it does not write to the user's.
  const lent = upwards(project)
    .map((folder) => path.join(folder, 'node_modules'))
    .filter((folder) => fs.existsSync(folder));
  let root = temp.path;
  for (const modules of lent.reverse()) {
    fs.symlinkSync(modules, path.join(root, 'node_modules'));
    root = path.join(root, 'copy');
    fs.mkdirSync(root);
  }
  root = path.join(root, 'sources');
  const dir = path.join(root, ...folders);
  fs.mkdirSync(dir, { recursive: true });
  for (const [file, content] of sources) {
    fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
    fs.writeFileSync(path.join(dir, file), content, { mode: modeOf(content) });
  }

  // The agent may commit, reset or delete its repository, so the patch comes from a second one.
  const ours = path.join(temp.path, 'sealed.git');
  commitAll(root, path.join(root, '.git'));
  fs.cpSync(path.join(root, '.git'), ours, { recursive: true });
  const staged = () => {
    const git = gitIn(root, ours);
    git('add', '--all');
    return git;
  };
  return {
    dir,
    beside(name, content) {
      const file = path.join(fs.mkdtempSync(path.join(temp.path, 'file-')), name);
      fs.writeFileSync(file, content);
      return file;
    },
    patch: () => diffFrom(staged(), folders),
    rootPatch: (prefix) => staged()(...diffUnder(prefix.replace(new RegExp(`([^/]+/){${depth}}$`), '')), 'HEAD'),
    remove: temp.remove,
  };
}
