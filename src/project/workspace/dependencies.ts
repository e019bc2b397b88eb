import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Files } from '../../model/common.js';
import { type Fields, fieldsOf, stringOf, tryJson } from '../../support/input.js';
import { changedFiles } from '../sources/read.js';
import { LOCK_FILES } from '../sources/select.js';
import { rangesOf } from './ranges.js';

const INSTALL_FIELDS = ['overrides', 'resolutions', 'pnpm', 'workspaces'];

function differences(file: string, before: Fields, after: Fields): string[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].sort().flatMap((name) => {
    const [old, now] = [before[name], after[name]];
    if (isDeepStrictEqual(old, now)) return [];
    if (old === undefined) return [`${file}: ${name} ${now} was added`];
    return [now === undefined ? `${file}: ${name} was removed` : `${file}: ${name} changed from ${old} to ${now}`];
  });
}

function manifestChanges(file: string, before: Fields, after: Fields): string[] {
  const settings = INSTALL_FIELDS.filter((field) => !isDeepStrictEqual(before[field], after[field]));
  return [
    ...differences(file, rangesOf(before), rangesOf(after)),
    ...settings.map((field) => `${file}: ${field} changed`),
  ];
}

/** The packages of an npm lock file by folder. Null for a lock file that lists none, as version 1 does. */
function lockedPackages(content: Buffer | undefined): Map<string, Fields> | null {
  const { packages } = fieldsOf(tryJson(content));
  if (!packages) return null;
  const installed = Object.entries(fieldsOf(packages)).filter(([folder]) => folder.includes('node_modules/'));
  return new Map(installed.map(([folder, entry]) => [folder, fieldsOf(entry)]));
}

function lockChanges(file: string, before: Buffer | undefined, after: Buffer | undefined): string[] {
  if (!before || !after) return [`${file} was ${before ? 'removed' : 'added'}`];
  const [old, now] = [lockedPackages(before), lockedPackages(after)];
  if (!old || !now) {
    const text = (content: Buffer) => content.toString('latin1').replaceAll('\r\n', '\n');
    return text(before) === text(after) ? [] : [`${file} changed`];
  }
  const versions = (packages: Map<string, Fields>) =>
    Object.fromEntries([...packages].map(([folder, entry]) => [folder, stringOf(entry.version)]));
  const replaced = [...now].filter(([folder, entry]) => {
    const was = old.get(folder);
    const isOther = (field: string) => was?.[field] !== entry[field];
    return was && !isOther('version') && ['name', 'resolved', 'integrity', 'link'].some(isOther);
  });
  return [
    ...differences(file, versions(old), versions(now)),
    ...replaced.map(([folder]) => `${file}: ${folder} comes from another source`),
  ];
}

/** What a change does to the installed packages, one sentence each. Empty where an install would give the same. */
export function dependencyChange(before: Files, after: Files): string[] {
  return changedFiles(before, after).flatMap((file) => {
    const name = path.posix.basename(file);
    const [old, now] = [before.get(file), after.get(file)];
    if (name === 'package.json') return manifestChanges(file, fieldsOf(tryJson(old)), fieldsOf(tryJson(now)));
    return LOCK_FILES.includes(name) ? lockChanges(file, old, now) : [];
  });
}

/** Installs a candidate's packages into a temporary folder, without scripts, and returns its node_modules. */
export async function installDependencies(after: Files): Promise<string> {
  return (await import('./install.js')).install(after);
}
