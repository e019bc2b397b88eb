// A file's code without its locators and assertions. What those do, a run records; the rest, only faults can show.
import type { Node, Program } from '@babel/types';
import type { Span } from '../../model/comparison.js';
import { calleeName, isLocator, isPlainValue, selectorOf } from '../../project/imports/locators.js';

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
  const selectors = new Set<Node | undefined>();
  const text = normalised(program, (node) => {
    if (isLocator(node) || selectors.has(node)) return 'a locator';
    selectors.add(selectorOf(node));
    if (node.type !== 'CallExpression' || !expectOf(node)?.every(isPlainValue) || !node.arguments.every(isPlainValue))
      return undefined;
    assertions.push(node);
    return 'an assertion';
  });
  return { text, assertions };
}
