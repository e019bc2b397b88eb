// What a test depends on without importing it: packages, folders that it lists, baselines and env files.

import { posix as path } from 'node:path';
import type { Files } from '../../model/common.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { specNameOf } from '../imports/graph.js';
import { isSource, parseJson, recordAt, textOf } from '../imports/parse.js';
import { ancestors } from '../imports/resolve.js';
import { playwrightConfigsIn } from '../playwright-config.js';
import { isEnvFile } from '../sources/exclusions.js';
import { LOCK_FILES } from '../sources/select.js';

export const READS_FILES = /['"](node:)?fs(\/promises|-extra)?['"]|['"](fast-|tiny)?glob(by)?['"]/;
export const READS_ENV_FILES = /dotenv|loadEnv/;
export const COMPARES_SNAPSHOTS = /toHaveScreenshot|toMatch(Aria)?Snapshot/;

/** An entry of a lock file gives its version, address and hash within this many lines. */
const ENTRY_LINES = 4;

export const isDependencyFile = (file: string): boolean =>
  ['package.json', ...LOCK_FILES].includes(path.basename(file));

export const packageOf = (specifier: string): string | undefined =>
  /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0];

/** All that these manifests and lock files say about the version of one package. */
export function versionOf(files: Files, dependencyFiles: string[], name: string): unknown[] {
  const entry = new RegExp(
    `^\\s*["']?(\\S*node_modules/|/)?${escapeRegExp(name)}(@|": \\{)(.*\\n){1,${ENTRY_LINES}}`,
    'gm',
  );
  return dependencyFiles.flatMap((file) => {
    const text = textOf(files, file).replaceAll('\r\n', '\n');
    if (!file.endsWith('package.json')) return text.match(entry) ?? [];
    const manifest = parseJson(text);
    return ['dependencies', 'devDependencies', 'overrides', 'resolutions'].flatMap(
      (field) => recordAt(manifest, field)[name] ?? [],
    );
  });
}

/** Those of `candidates` whose path a string in `from` begins, as `data` or `./data/user-` do. */
export function inNamedFolder(candidates: string[], from: string, literal: string): string[] {
  const start = literal.replace(/\*.*/, '');
  if (!/\w/.test(start)) return [];
  const starts = ancestors(from).map((dir) => path.join(dir, start, start.includes('/') ? '' : '/'));
  return candidates.filter((file) => !isSource(file) && starts.some((each) => file.startsWith(each)));
}

export const envFilesAmong = (candidates: string[]): string[] => candidates.filter(isEnvFile);

/** Those of `candidates` that may be baselines of a spec. Under a template of its own, any spec may own any of them. */
export function baselinesAmong(candidates: string[], files: Files, spec: string): string[] {
  const config = playwrightConfigsIn(files)
    .map((file) => textOf(files, file))
    .join('\n');
  const templates = [...config.matchAll(/(?:[pP]athTemplate|snapshotDir)\b(.*\n?.*)/g)].map(([, rest = '']) => {
    const template = /^\s*:\s*(['"`])(.*?)\1/.exec(rest)?.[2] ?? '';
    return template.split('/').filter((step) => /^\w[\w.-]*$/.test(step));
  });
  return candidates.filter((file) => {
    const owner = specNameOf(file);
    if (owner) return owner === path.basename(spec);
    return !isSource(file) && templates.some((folders) => folders.every((name) => file.split('/').includes(name)));
  });
}
