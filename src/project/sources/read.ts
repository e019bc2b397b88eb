import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Env, Files } from '../../model/common.js';
import { fieldsOf, tryJson } from '../../support/input.js';
import { LIMITS } from '../../support/limits.js';
import { isEnvFile, isSignInState } from './exclusions.js';
import { withGeneratedConfigs } from './generated.js';
import { trackedAmong } from './run-git.js';
import { selectSources } from './select.js';
import { folderTree, locate, realFolder, type WorkTree, workTree } from './tree.js';

const sourcesOnDisk = async (tree: WorkTree, prefix: string) =>
  withGeneratedConfigs(await selectSources(tree, prefix), prefix, tree);

/** A project's sources as they are on disk, with the files that it imports from elsewhere in its repository. */
export async function readProject(dir: string): Promise<Files> {
  const real = realFolder(dir);
  const place = await locate(real);
  if ('root' in place) {
    const tree = await workTree(place.root);
    // Git lists nothing for a project that lies in an ignored folder.
    if ([...tree.paths].some((file) => file.startsWith(place.prefix))) return sourcesOnDisk(tree, place.prefix);
  }
  return sourcesOnDisk(await folderTree(real), '');
}

/** The paths that were added, removed, edited or given another mode, sorted. */
export function changedFiles(before: Files, after: Files): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths]
    .filter((file) => {
      const [old, now] = [before.get(file), after.get(file)];
      return old !== now && !(old && now?.equals(old) && old.executable === now.executable);
    })
    .sort();
}

const LOCAL_DEPTH = 4;
const LOCAL_FOLDERS = 500;
const STATE_NAME = /auth|state|session|storage|cookie|login|user|admin/i;
const OUR_CREDENTIALS = /^[ \t]*(export[ \t]+)?CHECKLY_(API_KEY|ACCOUNT_ID)[ \t]*[=:].*$/gm;

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that we may not read has nothing to lend.
    return [];
  }
}

/** The files near the top of a folder whose names suggest variables or sign-in state. */
function localCandidates(dir: string): string[] {
  const found: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    const entries = entriesOf(path.join(dir, folder));
    // Another checkout below this one is another project.
    if (folder !== '' && entries.some((entry) => entry.name === '.git')) continue;
    for (const entry of entries) {
      const file = folder + entry.name;
      if (entry.isFile() && (isEnvFile(file) || (file.endsWith('.json') && STATE_NAME.test(file)))) found.push(file);
      const isWorthIt =
        entry.isDirectory() && !/^(node_modules|test-results|\.(?!auth|playwright).*)$/.test(entry.name);
      if (isWorthIt && file.split('/').length < LOCAL_DEPTH && folders.length < LOCAL_FOLDERS) folders.push(`${file}/`);
    }
  }
  return found;
}

/** The env files in the folders above a project, up to the root of its checkout or workspace, nearest first. */
function envFilesAbove(dir: string): string[] {
  const depth = dir.split(path.sep).filter(Boolean).length;
  const ups = Array.from({ length: depth }, (_, level) => '../'.repeat(level));
  // A home folder's variables are not the project's, even where it is a checkout of dotfiles.
  const inReach = ups.filter((up) => !`${os.homedir()}${path.sep}`.startsWith(path.join(dir, up, path.sep)));
  const has = (name: string) => (up: string) => fs.existsSync(path.join(dir, up, name));
  const root = inReach.find(has('.git')) ?? inReach.findLast((up) => isWorkspaceRoot(path.join(dir, up))) ?? '';
  return ups.slice(1, ups.indexOf(root) + 1).flatMap((up) => {
    const entries = entriesOf(path.join(dir, up));
    return entries.flatMap((entry) => (entry.isFile() && isEnvFile(entry.name) ? [up + entry.name] : [])).sort();
  });
}

function isWorkspaceRoot(dir: string): boolean {
  const manifest = path.join(dir, 'package.json');
  if (fs.existsSync(path.join(dir, 'pnpm-workspace.yaml'))) return true;
  return fs.existsSync(manifest) && fieldsOf(tryJson(fs.readFileSync(manifest))).workspaces !== undefined;
}

/** The untracked env files and the saved sign-in state of a project. They are lent to runs and never sealed. */
export function localEnvFiles(folder: string): Files {
  const dir = realFolder(folder);
  const candidates = [...localCandidates(dir).sort(), ...envFilesAbove(dir)];
  const tracked = trackedAmong(dir, candidates.filter(isEnvFile));
  const files = new Map<string, Buffer>();
  for (const file of candidates) {
    const full = path.join(dir, file);
    if (tracked.has(file) || fs.statSync(full).size > LIMITS.sourceFileBytes) continue;
    const bytes = fs.readFileSync(full);
    if (isEnvFile(file)) files.set(file, Buffer.from(bytes.toString('latin1').replace(OUR_CREDENTIALS, ''), 'latin1'));
    else if (isSignInState(file, bytes)) files.set(file, bytes);
  }
  return files;
}

/** The variables in a project's untracked env files, as dotenv would load them. A run may use any, so all need hiding. */
export async function localVariables(dir: string): Promise<Env> {
  const contents = [...localEnvFiles(dir)].filter(([file]) => isEnvFile(file));
  if (contents.length === 0) return {};
  const { parse } = await import('dotenv');
  const variables = new Map<string, string>();
  for (const [name, value] of contents.flatMap(([, content]) => Object.entries(parse(content)))) {
    // Two files may give one name two values, and both are secret.
    let free = name;
    for (let count = 2; variables.has(free) && variables.get(free) !== value; count++) free = `${name}_${count}`;
    variables.set(free, value);
  }
  return Object.fromEntries(variables);
}
