import { createRequire } from 'node:module';
import type { ParserPlugin } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import type { ParseError } from 'jsonc-parser';
import type { Files } from '../../model/common.js';
import { decodeText } from '../../support/input.js';

/** Loads a library on first use, without making the caller asynchronous. */
export const loadLibrary = createRequire(import.meta.url);

export const isSource = (file: string): boolean => /\.[cm]?[jt]sx?$/.test(file) && !/\.d\.[cm]?ts$/.test(file);

const texts = new WeakMap<Buffer, string>();

export function textOf(files: Files, file: string): string {
  const content = files.get(file);
  if (!content) return '';
  const text = texts.get(content) ?? decodeText(content);
  texts.set(content, text);
  return text;
}

/** The modules that a text seems to load, found without parsing it. */
export const importsIn = (text: string): string[] =>
  [...text.matchAll(/\b(?:from|import|require)[\s(]*['"`]([^'"`\n]+)/g)].map(([, specifier = '']) => specifier);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The object under `key`, or an empty one. */
export function recordAt(value: unknown, key: string): Record<string, unknown> {
  const inner = isRecord(value) ? value[key] : undefined;
  return isRecord(inner) ? inner : {};
}

/** Reads JSON that may hold comments and trailing commas, as tsconfig does. Undefined where it is malformed. */
export function parseJson(text: string): unknown {
  const { parseTree, getNodeValue } = loadLibrary('jsonc-parser') as typeof import('jsonc-parser');
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    return tree && errors.length === 0 ? getNodeValue(tree) : undefined;
  } catch {
    // It is nested deeper than the stack.
    return undefined;
  }
}

const MAX_CACHED = 5000;
const programs = new Map<string, Program | null>();

/** A file's syntax tree, or null where it does not parse. */
export function parseSource(files: Files, file: string): Program | null {
  const plugins: ParserPlugin[] = ['decorators-legacy', 'decoratorAutoAccessors', 'deprecatedImportAssert'];
  if (/\.[cm]?tsx?$/.test(file)) plugins.push('typescript');
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  const text = textOf(files, file);
  const key = `${file.slice(-3)}${text}`;
  let program = programs.get(key);
  if (program !== undefined) return program;
  const { parse } = loadLibrary('@babel/parser') as typeof import('@babel/parser');
  try {
    program = parse(text, {
      sourceType: 'module',
      plugins,
      errorRecovery: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
      createImportExpressions: true,
    }).program;
  } catch {
    program = null;
  }
  if (programs.size >= MAX_CACHED) programs.clear();
  programs.set(key, program);
  return program;
}

const TYPE_KEYS = new Set(['typeAnnotation', 'typeParameters', 'typeArguments', 'returnType', 'implements']);
const isNode = (value: unknown): value is Node => isRecord(value) && typeof value.type === 'string';

/** Visits each node that exists at run time, in source order. Returning false skips a node's children. */
export function walk(root: Node, visit: (node: Node) => unknown): void {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'TSInterfaceDeclaration' || node.type === 'TSTypeAliasDeclaration') continue;
    if (visit(node) === false) continue;
    const children = Object.entries(node).flatMap(([key, value]) => (TYPE_KEYS.has(key) ? [] : value));
    for (const child of children.reverse()) if (isNode(child)) stack.push(child);
  }
}
