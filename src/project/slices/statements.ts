// A module cut into the parts that a test can use one by one.

import fs from 'node:fs';
import path from 'node:path';
import type { Node, Program } from '@babel/types';
import { isTypeOnly } from '../imports/graph.js';
import { loadLibrary, walk } from '../imports/parse.js';

/** Stands for every export of a module. */
export const EVERYTHING = '*';

export interface Link {
  specifier: string;
  name: string;
}

export interface Parts {
  /** What runs whenever the module is loaded. */
  always: Node[];
  /** What matters only to code that names it. */
  declarations: Map<string, Node[]>;
  imports: Map<string, Link>;
  /** Each export is a name of this module, or a link into another. */
  exports: Map<string, string | Link>;
  /** The modules of `export * from`. */
  stars: string[];
  /** Every module that loading this one loads. */
  loads: string[];
}

export const isFunction = (node: Node): boolean => /^(Arrow)?Function|^(Object|Class(Private)?)Method$/.test(node.type);

export function nameOf(node: Node | null | undefined): string | undefined {
  return node?.type === 'Identifier' ? node.name : node?.type === 'StringLiteral' ? node.value : undefined;
}

/** True where evaluating it runs no code. */
export function isInert(root: Node): boolean {
  let inert = true;
  walk(root, (node) => {
    if (/^(OptionalCall|Call|New|Await|Assignment|Update|TaggedTemplate|Import)Expression$/.test(node.type))
      inert = false;
    if (node.type === 'StaticBlock' || node.type === 'Decorator') inert = false;
    if (node.type === 'UnaryExpression' && node.operator === 'delete') inert = false;
    return inert && !isFunction(node) && !(node.type === 'ClassProperty' && !node.static);
  });
  return inert;
}

function declaredBy(node: Node): [name: string | undefined, node: Node][] {
  if (node.type === 'VariableDeclaration') return node.declarations.map((each) => [nameOf(each.id), each]);
  return [['id' in node ? nameOf(node.id) : undefined, node]];
}

const cut = new WeakMap<Program, Parts>();

export function partsOf(program: Program): Parts {
  const known = cut.get(program);
  if (known) return known;
  const parts: Parts = {
    always: [],
    declarations: new Map(),
    imports: new Map(),
    exports: new Map(),
    stars: [],
    loads: [],
  };
  const declare = (name: string | undefined, node: Node) => {
    if (name && isInert(node)) parts.declarations.set(name, [...(parts.declarations.get(name) ?? []), node]);
    else parts.always.push(node);
  };
  for (const node of program.body) {
    if (isTypeOnly(node) || /^(TSInterface|TSTypeAlias)Declaration$|^EmptyStatement$/.test(node.type)) continue;
    const specifier = ('source' in node && node.source?.value) || '';
    if (specifier) parts.loads.push(specifier);
    if (node.type === 'ImportDeclaration') {
      for (const each of node.specifiers) {
        const whole = each.type === 'ImportDefaultSpecifier' ? 'default' : EVERYTHING;
        const name = each.type === 'ImportSpecifier' ? nameOf(each.imported) : whole;
        parts.imports.set(each.local.name, { specifier, name: name ?? EVERYTHING });
      }
    } else if (node.type === 'ExportAllDeclaration') parts.stars.push(specifier);
    else if (node.type === 'ExportDefaultDeclaration') {
      const [[name = 'default'] = []] = declaredBy(node.declaration);
      declare(name, node.declaration);
      parts.exports.set('default', name);
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const [name, each] of node.declaration ? declaredBy(node.declaration) : []) {
        declare(name, each);
        if (name) parts.exports.set(name, name);
      }
      for (const each of node.specifiers) {
        const name = each.type === 'ExportSpecifier' ? each.local.name : EVERYTHING;
        parts.exports.set(nameOf(each.exported) ?? '', specifier ? { specifier, name } : name);
      }
    } else for (const [name, each] of declaredBy(node)) declare(name, each);
  }
  cut.set(program, parts);
  return parts;
}

let builtIn: Set<string> | undefined;

/** Playwright's own fixtures and options are used without being named. Its type declarations list them all. */
function isBuiltInFixture(name: string): boolean {
  if (!builtIn) {
    const runner = loadLibrary.resolve('playwright/package.json', { paths: [loadLibrary.resolve('@playwright/test')] });
    builtIn = new Set(
      fs.readFileSync(path.join(runner, '../types/test.d.ts'), 'utf8').match(/(?<=^ {2})\w+(?=\??:)/gm),
    );
  }
  return builtIn.has(name);
}

/** The fixtures of `test.extend({ … })` that run only for code that names them. */
export function optionalFixtures(node: Node, parts: Parts): [name: string, node: Node][] {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return [];
  const [fixtures] = node.arguments;
  if (nameOf(node.callee.property) !== 'extend' || fixtures?.type !== 'ObjectExpression') return [];
  // `expect.extend` looks alike, and a package's `test` has fixtures that are not known here.
  const base = nameOf(node.callee.object);
  const link = parts.imports.get(base ?? '');
  const isKnown = link ? link.name === 'test' && /^(\.|@?playwright\/test$)/.test(link.specifier) : false;
  return fixtures.properties.flatMap((each) => {
    if (!isKnown || each.type === 'SpreadElement' || each.computed) return [];
    const name = nameOf(each.key);
    const isPlain = isFunction(each.type === 'ObjectProperty' ? each.value : each);
    return name && isPlain && !isBuiltInFixture(name) ? [[name, each]] : [];
  });
}
