import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { Files } from '../../model/common.js';
import { PACKAGE_ROOT } from '../../support/version.js';
import { isWithin, realPath } from './sandbox.js';

const MODULES = 'node_modules';
const BUILD_OUTPUT = ['dist', 'build', 'lib'];

/** A folder and those above it, nearest first. */
export function upFrom(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [dir] : [dir, ...upFrom(parent)];
}

/** The packages in a node_modules folder, by name, each with its real path. */
function packagesIn(modules: string, scope = ''): [name: string, real: string][] {
  const folder = realPath(path.join(modules, scope));
  if (!folder || !fs.statSync(folder).isDirectory()) return [];
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    if (entry.name.startsWith('.') && entry.name !== '.bin') return [];
    if (entry.name.startsWith('@') && !scope) return packagesIn(modules, entry.name);
    const full = path.join(folder, entry.name);
    const real = entry.isSymbolicLink() ? realPath(full) : entry.isDirectory() && full;
    return real ? [[path.join(scope, entry.name), real]] : [];
  });
}

/** The outermost node_modules around a package, which holds its own dependencies too. */
const storeOf = (real: string): string | undefined => upFrom(real).findLast((dir) => path.basename(dir) === MODULES);

function link(target: string, at: string): void {
  fs.mkdirSync(path.dirname(at), { recursive: true });
  if (!fs.lstatSync(at, { throwIfNoEntry: false })) fs.symlinkSync(target, at, 'junction');
}

/** A workspace package is often loaded from build output, which git ignores. */
function lendBuildOutput(real: string, copy: string): void {
  for (const name of BUILD_OUTPUT) {
    const [from, to] = [path.join(real, name), path.join(copy, name)];
    const isFolder = fs.lstatSync(from, { throwIfNoEntry: false })?.isDirectory();
    if (isFolder && !fs.existsSync(to)) fs.cpSync(from, to, { recursive: true });
  }
}

/**
 * Gives the copy at `dir` the packages that `lender` would find, each by a link of its own, so that nothing new is
 * written into the lender. Returns the folders that the links lead to.
 */
export function linkModules(files: Files, dir: string, lender: string, dependencies?: string): string[] {
  const reached = new Set<string>();
  const manifests = [...files.keys()].filter((file) => path.posix.basename(file) === 'package.json');
  const copied = new Set(manifests.map((file) => path.resolve(lender, path.dirname(file))));
  const inCopy = (real: string) => path.resolve(dir, path.relative(lender, real));

  function lend(modules: string, into: string, workspaceOnly: boolean): void {
    for (const [name, real] of packagesIn(modules)) {
      const at = path.join(into, MODULES, name);
      const store = storeOf(real) ?? (isWithin(realPath(modules) ?? modules, real) ? realPath(modules) : null);
      if (copied.has(real)) {
        if (real !== lender) lendBuildOutput(real, inCopy(real));
        link(inCopy(real), at);
      } else if (store ? !workspaceOnly : !isWithin(real, lender)) {
        // Other packages of the checkout stay out of the sandbox. One that is imported is among the files.
        if (store) reached.add(store);
        link(real, at);
      }
    }
  }

  for (const folder of new Set([...upFrom(lender), ...copied])) {
    const isReplaced = dependencies !== undefined && isWithin(folder, lender);
    lend(path.join(folder, MODULES), inCopy(folder), isReplaced);
  }
  if (dependencies !== undefined) {
    // In a workspace, the packages that were installed anew serve every member, so they go to the top.
    const top = upFrom(lender).findLast((folder) => copied.has(folder)) ?? lender;
    lend(dependencies, inCopy(top), false);
  }
  return [...reached];
}

/** Links this tool's Playwright in `dir`, for a project that has none. */
export function linkOurPlaywright(dir: string): void {
  let from = import.meta.url;
  for (const name of ['@playwright/test', 'playwright', 'playwright-core']) {
    from = createRequire(from).resolve(`${name}/package.json`);
    link(path.dirname(from), path.join(dir, MODULES, name));
  }
}

/** What our own scripts need to start. */
export function ourFiles(): string[] {
  const folders = upFrom(PACKAGE_ROOT)
    .map((dir) => path.join(dir, MODULES))
    .filter((dir) => fs.existsSync(dir));
  const stores = packagesIn(path.join(PACKAGE_ROOT, MODULES)).map(([, real]) => storeOf(real) ?? real);
  return [
    ...new Set([path.join(PACKAGE_ROOT, 'dist'), path.join(PACKAGE_ROOT, 'package.json'), ...folders, ...stores]),
  ];
}
