// A file's code without its locators and assertions. What those do, a run records; the rest, only faults can show.
import type { Node, Program } from '@babel/types';
import type { Span } from '../model/comparison.js';
import { walk } from '../project/imports/parse.js';

export const FINDS = /^(locator|frameLocator|getBy(AltText|Label|Placeholder|Role|TestId|Text|Title))$/;
const NARROWS = /^(first|last|nth|or|and|filter|contentFrame|visible)$/;
const NOT_CODE = new Set([
  'start',
  'end',
  'loc',
  'range',
  'extra',
  'typeAnnotation',
  'typeParameters',
  'typeArguments',
  'returnType',
]);
const DOES_NOTHING = /^(TS(Interface|TypeAlias)Declaration|EmptyStatement)$/;

export const spanOf = (file: string, { loc }: Node): Span => ({
  file,
  line: loc?.start.line ?? 1,
  lastLine: loc?.end.line ?? 1,
});

/** The name of the method or function that a call calls. */
export function calleeName(node: Node): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'OptionalCallExpression' && node.type !== 'NewExpression')
    return undefined;
  const name = 'property' in node.callee ? node.callee.property : node.callee;
  return name.type === 'Identifier' ? name.name : undefined;
}

/** True for an expression that only names or builds a value. */
function isInert(node: Node): boolean {
  let inert = true;
  walk(node, (each) => {
    if (/Call|New|Await|Yield|Assignment|Update|Function|Method|Tagged|Sequence/.test(each.type))
      inert &&= isLocator(each);
    return each.type !== 'CallExpression';
  });
  return inert;
}

function isLocator(node: Node): boolean {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return false;
  const name = calleeName(node) ?? '';
  const onLocator = FINDS.test(name)
    ? isInert(node.callee.object)
    : NARROWS.test(name) && isLocator(node.callee.object);
  return onLocator && node.arguments.every(isInert);
}

/** The callee and the arguments of the `expect(…)` at the start of `expect(…).not.toBe(…)`. */
export function expectOf(node: Node): Node[] | undefined {
  if (node.type !== 'CallExpression' || !/^to[A-Z]/.test(calleeName(node) ?? '')) return undefined;
  let start: Node = node.callee;
  while (start.type === 'MemberExpression' && !start.computed) start = start.object;
  const isExpect = start.type === 'CallExpression' && /^(expect|soft|poll)$/.test(calleeName(start) ?? '');
  return start.type === 'CallExpression' && isExpect ? [start.callee, ...start.arguments] : undefined;
}

/** Code as text that is the same however it is laid out, commented or typed. */
export function normalised(node: Node | Node[], blank: (node: Node) => string | undefined = () => undefined): string {
  return JSON.stringify(node, (key, value) => {
    if (NOT_CODE.has(key)) return undefined;
    if (typeof value === 'bigint') return String(value);
    if (Array.isArray(value))
      return value.filter((each) => !DOES_NOTHING.test(each?.type ?? '') && each?.importKind !== 'type');
    return typeof value?.type === 'string' ? (blank(value) ?? value) : value;
  });
}

/** The assertions that were left out come with it, in order. */
export function outlineOf(program: Program): { text: string; assertions: Node[] } {
  const assertions: Node[] = [];
  const text = normalised(program, (node) => {
    if (isLocator(node)) return 'a locator';
    if (node.type !== 'CallExpression' || !expectOf(node)?.every(isInert) || !node.arguments.every(isInert))
      return undefined;
    assertions.push(node);
    return 'an assertion';
  });
  return { text, assertions };
}
