import { posix as path } from 'node:path';
import type { Node, Program } from '@babel/types';
import type { Files } from '../../model/common.js';
import { runBy, runsCommands, withoutServers } from './commands.js';
import { importsIn, isSource, parseSource, textOf, walk } from './parse.js';
import { ancestors, isRelative, resolverOf } from './resolve.js';

interface References {
  modules: string[];
  /** Other strings, any of which may be the path of a file. */
  literals: string[];
}

function literalOf(node: Node | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value;
  return node?.type === 'TemplateLiteral' ? node.quasis.at(-1)?.value.cooked?.replace(/^\//, './') : undefined;
}

export function isTypeOnly(node: Node): boolean {
  if ('importKind' in node && node.importKind === 'type') return true;
  if ('exportKind' in node && node.exportKind === 'type') return true;
  const specifiers: Node[] = ('specifiers' in node && node.specifiers) || [];
  return specifiers.length > 0 && specifiers.every(isTypeOnly);
}

const parsed = new WeakMap<Program, References>();

function parsedReferences(files: Files, file: string): References {
  const program = parseSource(files, file);
  if (!program) return scannedReferences(files, file);
  const known = parsed.get(program);
  if (known) return known;
  const found: References = { modules: [], literals: [] };
  const add = (list: string[], text: string | undefined) => text && list.push(text);
  walk(program, (node) => {
    if (isTypeOnly(node)) return false;
    if ('source' in node && node.source) return !add(found.modules, literalOf(node.source));
    if (node.type === 'TSExternalModuleReference') add(found.modules, node.expression.value);
    if (node.type === 'CallExpression') {
      const { callee } = node;
      const names = callee.type === 'MemberExpression' ? [callee.object, callee.property] : [callee];
      const isCallOf = (pattern: RegExp) => names.some((name) => name.type === 'Identifier' && pattern.test(name.name));
      if (isCallOf(/^require$/)) add(found.modules, literalOf(node.arguments[0]));
      if (isCallOf(/^(join|resolve)$/))
        add(found.literals, node.arguments.flatMap((part) => literalOf(part) ?? []).join('/'));
    }
    add(found.literals, literalOf(node));
    return true;
  });
  parsed.set(program, found);
  return found;
}

/** More than a file really refers to, found without parsing it: all that stands between two quotes. */
function scannedReferences(files: Files, file: string): References {
  const text = textOf(files, file);
  const literals: string[] = [];
  for (const [, literal = ''] of text.matchAll(/['"`}]([^'"`{}()<>,;=\n]{1,300})(?=['"`])/g)) literals.push(literal);
  for (const [, parts = ''] of text.matchAll(/\b(?:join|resolve)\(([^;]{1,400}?['"`])\s*,?\s*\)/g)) {
    literals.push([...parts.matchAll(/['"`]([^'"`]*)['"`]/g)].map((part) => part[1]).join('/'));
  }
  return { modules: literals.filter((literal) => !literal.startsWith(' ')), literals };
}

/** The spec that a baseline belongs to, under Playwright's default layout or a template that keeps the spec's name. */
export function specNameOf(snapshot: string): string | undefined {
  return /([^/]+\.[cm]?[jt]sx?)(?:-snapshots)?\/[^/]/.exec(snapshot)?.[1];
}

function snapshotsBySpec(files: Files): Map<string, string[]> {
  const snapshots = new Map<string, string[]>();
  for (const file of files.keys()) {
    const name = specNameOf(file);
    if (name) snapshots.set(name, [...(snapshots.get(name) ?? []), file]);
  }
  return snapshots;
}

/** Gives the files that one file loads or reads directly. */
function edgesOf(files: Files, references: typeof parsedReferences): (file: string) => string[] {
  const resolver = resolverOf(files);
  const snapshots = snapshotsBySpec(files);
  const known = new Map<string, string[]>();
  return (file) => {
    if (!isSource(file) || !files.has(file)) return [];
    let edges = known.get(file);
    if (edges) return edges;
    const { modules, literals } = references(files, file);
    const baselines = snapshots.get(path.basename(file)) ?? [];
    edges = [
      ...modules.flatMap((specifier) => resolver.module(file, specifier) ?? []),
      ...literals.flatMap((literal) => resolver.data(file, literal)),
      ...baselines.filter((baseline) => !baseline.includes('-snapshots/') || baseline.startsWith(`${file}-snapshots/`)),
    ];
    if (runsCommands(files, file)) {
      const run = runBy(files, file, withoutServers(textOf(files, file)));
      edges.push(...run.files, ...run.scripts.map(({ manifest }) => manifest));
    }
    // An alias makes the file that defines it part of what is loaded.
    if (modules.some((specifier) => !isRelative(specifier) && resolver.module(file, specifier))) {
      const hasSubpath = modules.some((specifier) => specifier.startsWith('#') && resolver.module(file, specifier));
      const manifests = hasSubpath ? ancestors(file).map((dir) => path.join(dir, 'package.json')) : [];
      edges.push(...[...resolver.configs(file), ...manifests].filter((name) => files.has(name)));
    }
    known.set(file, edges);
    return edges;
  };
}

function reach(starts: Iterable<string>, next: (file: string) => string[]): Set<string> {
  const seen = new Set(starts);
  for (const file of seen) for (const other of next(file)) seen.add(other);
  return seen;
}

function reaching(entries: string[], changed: ReadonlySet<string>, edges: (file: string) => string[]): string[] {
  const users = new Map<string, string[]>();
  for (const file of reach(entries, edges)) {
    for (const used of edges(file)) users.get(used)?.push(file) ?? users.set(used, [file]);
  }
  const touched = reach(changed, (file) => users.get(file) ?? []);
  return entries.filter((entry) => touched.has(entry));
}

/** The entries, and every project file that they load or read. Type-only imports do not count. */
export function closure(files: Files, entries: string[]): Set<string> {
  return reach(entries, edgesOf(files, parsedReferences));
}

/** Every file that `closure` gives and perhaps a few more, without parsing anything. */
export function possiblyLoaded(files: Files, entries: string[]): Set<string> {
  return reach(entries, edgesOf(files, scannedReferences));
}

/** Every entry that `affected` gives and perhaps a few more, without parsing anything. */
export function possiblyAffected(files: Files, entries: string[], changed: ReadonlySet<string>): string[] {
  return changed.size === 0 ? [] : reaching(entries, changed, edgesOf(files, scannedReferences));
}

/** The entries whose closure holds a changed file. */
export function affected(files: Files, entries: string[], changed: ReadonlySet<string>): string[] {
  return reaching(possiblyAffected(files, entries, changed), changed, edgesOf(files, parsedReferences));
}

/** The paths outside the project, as written and so often without an extension, that `files` needs and lacks. */
export function outsideImports(files: Files): string[] {
  const resolver = resolverOf(files);
  const missing = new Set<string>();
  const isOutside = (stem: string) => stem.startsWith('../') && !stem.includes('node_modules/');
  for (const file of files.keys()) {
    if (!isSource(file)) continue;
    for (const config of resolver.configs(file)) if (isOutside(config) && !files.has(config)) missing.add(config);
    const lacking = (specifiers: string[]) =>
      specifiers
        .filter((specifier) => !resolver.module(file, specifier))
        .flatMap((specifier) => resolver.stems(file, specifier).filter(isOutside));
    if (lacking(importsIn(textOf(files, file))).length === 0) continue;
    for (const stem of lacking(parsedReferences(files, file).modules)) missing.add(stem.replace(/\/$/, ''));
  }
  return [...missing].sort();
}
