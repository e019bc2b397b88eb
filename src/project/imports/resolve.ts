import { posix as path } from 'node:path';
import type { Files } from '../../model/common.js';
import { isRecord, parseJson, recordAt, textOf } from './parse.js';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.json'];

interface Aliases {
  baseUrl?: string;
  /** Patterns, each with the folder that its targets are relative to. */
  paths: { pattern: string; targets: string[]; dir: string }[];
  /** The configuration files that were read or looked for. */
  sources: string[];
}

export interface Resolver {
  /** The project file that `from` gets by importing `specifier`. */
  module(from: string, specifier: string): string | undefined;
  /** Every path, without its extension, that the import could mean. */
  stems(from: string, specifier: string): string[];
  /** The project files that a literal path in `from` could name. */
  data(from: string, literal: string): string[];
  /** The files, present or not, that decide how imports in `from` resolve. */
  configs(from: string): string[];
}

export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier);

/** The folders from that of `file` up to the project's, or to the outermost one for a file outside it. */
export function ancestors(file: string): string[] {
  const dirs = [path.dirname(file)];
  for (let dir = path.dirname(file); !/^(\.|\/)$|(^|\/)\.\.$/.test(dir); dirs.push(dir)) dir = path.dirname(dir);
  return dirs;
}

/** Every string in a target of `exports` or `imports`, whatever its conditions. */
function leaves(target: unknown): string[] {
  if (typeof target === 'string') return [target];
  return typeof target === 'object' && target !== null ? Object.values(target).flatMap(leaves) : [];
}

function expand(pattern: string, targets: string[], specifier: string): string[] {
  const [prefix = '', suffix] = pattern.split('*');
  if (suffix === undefined) return pattern === specifier ? targets : [];
  if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
  const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
  return targets.map((target) => target.replace('*', () => middle));
}

function memo<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

function createResolver(files: Files): Resolver {
  const json = memo((file) => parseJson(textOf(files, file)));
  const nearest = (dir: string, names: string[]) =>
    ancestors(`${dir}/_`)
      .flatMap((folder) => names.map((name) => path.join(folder, name)))
      .find((file) => files.has(file));

  function readAliases(file: string, aliases: Aliases): void {
    if (aliases.sources.includes(file)) return;
    aliases.sources.push(file);
    const config = json(file);
    const dir = path.dirname(file);
    for (const parent of leaves(isRecord(config) && config.extends).filter(isRelative)) {
      readAliases(path.join(dir, parent.endsWith('.json') ? parent : `${parent}.json`), aliases);
    }
    const { baseUrl, paths } = recordAt(config, 'compilerOptions');
    if (typeof baseUrl === 'string') aliases.baseUrl = path.join(dir, baseUrl);
    if (!isRecord(paths)) return;
    aliases.paths = Object.entries(paths)
      .map(([pattern, targets]) => ({ pattern, targets: leaves(targets), dir }))
      .sort((a, b) => b.pattern.replace(/\*.*/, '').length - a.pattern.replace(/\*.*/, '').length);
  }

  const aliasesIn = memo((dir) => {
    const aliases: Aliases = { paths: [], sources: [] };
    const file = nearest(dir, ['tsconfig.json', 'jsconfig.json']);
    if (file) readAliases(file, aliases);
    return aliases;
  });
  const manifestIn = memo((dir) => nearest(dir, ['package.json']));

  // Most strings in a source name no file, and a look at their last part is the quickest way to tell.
  const lastName = (file: string) => file.slice(file.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  const names = new Set([...files.keys()].flatMap((file) => file.split('/').map(lastName)));
  const mayExist = (file: string) => names.has(lastName(file)) || names.has(file.slice(file.lastIndexOf('/') + 1));

  const workspaces = new Map<unknown, string>();
  for (const file of files.keys()) {
    const manifest = /(^|\/)package\.json$/.test(file) && json(file);
    if (isRecord(manifest)) workspaces.set(manifest.name, file);
  }

  function mapped(manifest: string, field: string, specifier: string): string[] {
    return Object.entries(recordAt(json(manifest), field))
      .flatMap(([pattern, target]) => expand(pattern, leaves(target), specifier))
      .map((target) => path.join(path.dirname(manifest), target));
  }

  function inWorkspace(specifier: string): string[] {
    const [, name, rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const manifest = name && workspaces.get(name);
    if (!manifest) return [];
    const fields = json(manifest);
    const main = !rest && isRecord(fields) ? leaves([recordAt(fields, 'exports').import, fields.main]) : [];
    const inside = [...main, `./${rest}`, `src/${rest}`].map((target) => path.join(path.dirname(manifest), target));
    return [...mapped(manifest, 'exports', `.${rest}`), ...inside];
  }

  function stemsIn(dir: string, specifier: string): string[] {
    if (isRelative(specifier)) return [path.join(dir, specifier)];
    const { baseUrl, paths } = aliasesIn(dir);
    const manifest = specifier.startsWith('#') && manifestIn(dir);
    return [
      ...paths.flatMap((alias) =>
        expand(alias.pattern, alias.targets, specifier).map((target) => path.join(baseUrl ?? alias.dir, target)),
      ),
      ...(manifest ? mapped(manifest, 'imports', specifier) : []),
      ...(baseUrl === undefined || !(mayExist(specifier) || baseUrl.startsWith('..'))
        ? []
        : [path.join(baseUrl, specifier)]),
      ...inWorkspace(specifier),
    ];
  }

  const fileAt = memo((stem) =>
    [
      stem,
      ...EXTENSIONS.map((extension) => stem + extension),
      stem.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'),
      stem.replace(/\.js$/, '.tsx'),
      ...EXTENSIONS.map((extension) => path.join(stem, `index${extension}`)),
    ].find((file) => files.has(file)),
  );
  const folderOf = memo(path.dirname);
  const moduleIn = memo((dir) => memo((specifier) => stemsIn(dir, specifier).map(fileAt).find(Boolean)));
  const dataIn = memo((dir) =>
    memo((literal) =>
      ancestors(`${dir}/_`)
        .map((folder) => path.join(folder, literal))
        .filter((file) => files.has(file)),
    ),
  );

  return {
    module: (from, specifier) => moduleIn(folderOf(from))(specifier),
    stems: (from, specifier) => stemsIn(path.dirname(from), specifier),
    data: (from, literal) => (/\.\w+$/.test(literal) && mayExist(literal) ? dataIn(path.dirname(from))(literal) : []),
    configs: (from) => aliasesIn(path.dirname(from)).sources,
  };
}

const resolvers = new WeakMap<Files, { size: number; resolver: Resolver }>();

export function resolverOf(files: Files): Resolver {
  let known = resolvers.get(files);
  // A caller that gathers files asks again after adding some to the same map.
  if (known?.size !== files.size) known = { size: files.size, resolver: createResolver(files) };
  resolvers.set(files, known);
  return known.resolver;
}
