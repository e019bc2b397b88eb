import { createHash } from 'node:crypto';
import { isBuiltin } from 'node:module';
import type { Node } from '@babel/types';
import type { Files, Location } from '../../model/common.js';
import { digestOf } from '../../support/digest.js';
import { runBy, runsCommands } from '../imports/commands.js';
import { isSource, parseSource, textOf, walk } from '../imports/parse.js';
import { resolverOf } from '../imports/resolve.js';
import {
  baselinesAmong,
  COMPARES_SNAPSHOTS,
  envFilesAmong,
  inNamedFolder,
  isDependencyFile,
  packageOf,
  READS_ENV_FILES,
  READS_FILES,
  versionOf,
} from './inputs.js';
import { ANY_MEMBER, optionalMembers, reachesAnyMember } from './members.js';
import { EVERYTHING, type Link, nameOf, optionalFixtures, type Parts, partsOf } from './statements.js';

/** The code and data that one test depends on. */
export interface Slice {
  /** Comments, layout, types and the paths of modules do not enter it. */
  digest: string;
  /** Its strings, patterns and the text of its data files. */
  texts: Set<string>;
  files: Set<string>;
  /** Tells whether a line belongs to it. */
  holds(location: Location): boolean;
}

export interface Root {
  file: string;
  /** Parts of the file that do not count, such as its other tests. */
  omit?: ReadonlySet<Node>;
}

const LAYOUT = /^(start|end|loc|range|extra|raw|typeAnnotation|typeParameters|typeArguments|returnType|shorthand)$/;
const MAX_DATA_TEXT = 200_000;

const within = (node: Node, line: number) => !!node.loc && node.loc.start.line <= line && line <= node.loc.end.line;

/** The strings in a node that could be, or be part of, a path. */
function stringsOf(node: Node): string[] {
  if (node.type === 'StringLiteral') return [node.value];
  if (node.type === 'TemplateLiteral')
    return node.quasis.map(({ value }, i) => (value.cooked ?? '').replace(/^\//, i > 0 ? './' : '/'));
  if (node.type !== 'CallExpression') return [];
  const callee = nameOf(node.callee.type === 'MemberExpression' ? node.callee.property : node.callee);
  const steps = callee === 'join' || callee === 'resolve' ? node.arguments.flatMap(stringsOf) : [];
  return steps.length > 0 ? [`./${steps.join('/')}`] : [];
}

/** Gathers a slice by following names. Where it cannot tell what is used, it takes the whole file. */
class Gathering {
  readonly texts = new Set<string>();
  readonly used = new Set<string>();
  readonly nodes = new Map<Node, string>();
  /** Content that is not code, and files that do not parse. */
  readonly opaque = new Map<string, unknown>();
  readonly omitted: Set<Node>;
  private readonly asked = new Set<string>();
  private readonly words = new Set<string>();
  private readonly waiting = new Map<string, { node: Node; file: string }[]>();

  constructor(
    private readonly files: Files,
    private readonly changed: string[],
    private readonly roots: Root[],
  ) {
    this.omitted = new Set(roots.flatMap(({ omit = [] }) => [...omit]));
    for (const { file } of roots) this.take(file, EVERYTHING);
  }

  private isNew(...key: string[]): boolean {
    const size = this.asked.size;
    return this.asked.add(key.join('\0')).size > size;
  }

  private takeData(file: string): void {
    const content = this.files.get(file);
    if (!content || this.opaque.has(file)) return;
    this.used.add(file);
    // Both sides have the same content in a file that did not change.
    const isChanged = this.changed.includes(file);
    this.opaque.set(file, isChanged ? createHash('sha256').update(content).digest('hex') : file);
    if (isChanged && content.length < MAX_DATA_TEXT && !content.includes(0))
      for (const line of textOf(this.files, file).split('\n')) this.texts.add(line);
  }

  /** Takes what loading a module runs, and one of its exports. */
  private take(file: string, name?: string): void {
    if (!this.isNew('export', file, name ?? '')) return;
    const program = isSource(file) && parseSource(this.files, file);
    if (!program) {
      this.takeData(file);
      return;
    }
    const parts = partsOf(program);
    if (this.isNew('load', file)) {
      this.used.add(file);
      for (const specifier of parts.loads) this.follow(file, specifier);
      for (const node of parts.always) this.include(node, file, parts);
      if (READS_ENV_FILES.test(textOf(this.files, file)))
        for (const each of envFilesAmong(this.changed)) this.takeData(each);
    }
    if (name === undefined) return;
    for (const [exported, target] of parts.exports) {
      if (name !== EVERYTHING && name !== exported) continue;
      if (target !== exported) this.opaque.set(`${file} as ${exported}`, [exported, this.originOf(file, target)]);
      if (typeof target === 'string') this.use(file, target, parts);
      else this.follow(file, target.specifier, target.name);
    }
    if (!parts.exports.has(name)) for (const specifier of parts.stars) this.follow(file, specifier, name);
  }

  /** Two names that swap what they stand for leave the same code in the slice, so each link enters the digest too. */
  private originOf(file: string, target: string | Link): unknown {
    if (typeof target === 'string') return target;
    return [resolverOf(this.files).module(file, target.specifier) ?? target.specifier, target.name];
  }

  private follow(from: string, specifier: string, name?: string): void {
    const file = resolverOf(this.files).module(from, specifier);
    if (file) this.take(file, name);
    const id = packageOf(specifier) ?? specifier;
    if (file || isBuiltin(specifier) || this.opaque.has(`package ${id}`)) return;
    this.opaque.set(`package ${id}`, [id, versionOf(this.files, this.changed.filter(isDependencyFile), id)]);
  }

  private use(file: string, name: string, parts: Parts): void {
    if (!this.isNew('name', file, name)) return;
    for (const node of parts.declarations.get(name) ?? []) this.include(node, file, parts);
    const link = parts.imports.get(name);
    if (!link) return;
    this.opaque.set(`${file} imports ${name}`, [name, this.originOf(file, link)]);
    this.follow(file, link.specifier, link.name);
  }

  private mention(word: string): void {
    if (this.words.has(word)) return;
    this.words.add(word);
    for (const { node, file } of this.waiting.get(word) ?? []) {
      const program = parseSource(this.files, file);
      this.omitted.delete(node);
      if (program) this.include(node, file, partsOf(program));
    }
    if (!COMPARES_SNAPSHOTS.test(word)) return;
    for (const { file } of this.roots)
      for (const each of baselinesAmong(this.changed, this.files, file)) this.takeData(each);
  }

  private read(file: string, text: string): void {
    // A path from the root is an address in the app, as in `page.goto('/index.html')`.
    if (text.startsWith('/') || !this.isNew('string', file, text)) return;
    const resolver = resolverOf(this.files);
    const module = text.startsWith('.') ? (resolver.module(file, text) ?? []) : [];
    for (const each of [...resolver.data(file, text), module].flat()) this.take(each, EVERYTHING);
    if (/\s/.test(text) && runsCommands(this.files, file)) {
      const run = runBy(this.files, file, text);
      for (const each of run.files) this.take(each, EVERYTHING);
      for (const { line } of run.scripts) this.opaque.set(`script ${line}`, line);
    }
    if (!READS_FILES.test(textOf(this.files, file))) return;
    for (const each of inNamedFolder(this.changed, file, text)) this.takeData(each);
  }

  /** Leaves some code out until one of these words is mentioned. */
  private putOff(node: Node, file: string, words: string[]): void {
    if (words.some((word) => this.words.has(word))) return;
    this.omitted.add(node);
    for (const word of words) this.waiting.set(word, [...(this.waiting.get(word) ?? []), { node, file }]);
  }

  private include(root: Node, file: string, parts: Parts): void {
    if (this.nodes.has(root) || this.omitted.has(root)) return;
    this.nodes.set(root, file);
    walk(root, (node) => {
      if (node !== root && (this.omitted.has(node) || this.nodes.has(node))) return false;
      for (const [name, fixture] of optionalFixtures(node, parts)) this.putOff(fixture, file, [name]);
      for (const [name, member] of optionalMembers(node, parts, this.files))
        this.putOff(member, file, [name, ANY_MEMBER]);
      if (reachesAnyMember(node)) this.mention(ANY_MEMBER);
      if (node.type === 'Identifier' || node.type === 'JSXIdentifier') {
        this.mention(node.name);
        this.use(file, node.name, parts);
      }
      if (node.type === 'RegExpLiteral') this.texts.add(node.pattern.replaceAll('\\', ''));
      for (const text of stringsOf(node)) {
        this.texts.add(text);
        this.mention(text);
        this.read(file, text);
      }
      const loaded = loadedBy(node);
      if (loaded) this.follow(file, loaded, EVERYTHING);
      return true;
    });
  }
}

function loadedBy(node: Node): string | undefined {
  if (node.type === 'TSExternalModuleReference') return node.expression.value;
  if (node.type === 'ImportExpression') return stringsOf(node.source)[0];
  const isRequire = node.type === 'CallExpression' && nameOf(node.callee) === 'require';
  return isRequire ? node.arguments.flatMap(stringsOf)[0] : undefined;
}

function printed(node: Node, omitted: ReadonlySet<unknown>): string {
  return JSON.stringify(node, (key, value) => {
    if (LAYOUT.test(key) || omitted.has(value)) return undefined;
    if (Array.isArray(value)) return value.filter((each) => !omitted.has(each));
    return typeof value === 'bigint' ? String(value) : value;
  });
}

function covers(root: Node, line: number, omitted: ReadonlySet<Node>): boolean {
  let isKept = within(root, line);
  walk(root, (node) => {
    if (omitted.has(node) && within(node, line)) isKept = false;
    return isKept && within(node, line);
  });
  return isKept;
}

/** What these files run and read, as far as it could differ between two sides that differ in `changed`. */
export function sliceOf(files: Files, changed: ReadonlySet<string>, roots: Root[]): Slice {
  const { nodes, omitted, opaque, texts, used } = new Gathering(files, [...changed], roots);
  const code = [...nodes].map(([node, file]) => (changed.has(file) ? printed(node, omitted) : `${file}:${node.start}`));
  const holds = ({ file, line }: Location) =>
    opaque.has(file) || [...nodes].some(([node, its]) => its === file && covers(node, line, omitted));
  return { digest: digestOf(code, [...opaque.values()]), texts, files: used, holds };
}
