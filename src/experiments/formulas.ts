// The numbers and the arithmetic from which an assertion works out its expected value, as the sources spell them.
import type { CallExpression, Node } from '@babel/types';
import type { Files, Location } from '../model/common.js';
import { isWithin } from '../model/comparison.js';
import type { SealedAssertion } from '../model/incident.js';
import { closure } from '../project/imports/graph.js';
import { isSource, parseSource, walk } from '../project/imports/parse.js';
import { expectOf, spanOf } from './outline.js';

const ARITHMETIC: Record<string, { inverse: string; apply(a: number, b: number): number }> = {
  '+': { inverse: '-', apply: (a, b) => a + b },
  '-': { inverse: '+', apply: (a, b) => a - b },
  '*': { inverse: '/', apply: (a, b) => a * b },
  '/': { inverse: '*', apply: (a, b) => a / b },
};

/** A name may be declared by itself, as `a = a + 1` is in an inner block. */
const MAX_DEPTH = 20;

interface Module {
  calls: CallExpression[];
  definitions: { name: string; node: Node }[];
}

function moduleOf(files: Files, file: string): Module {
  const found: Module = { calls: [], definitions: [] };
  const program = isSource(file) && parseSource(files, file);
  if (!program) return found;
  walk(program, (node) => {
    if (node.type === 'CallExpression') found.calls.push(node);
    const value = node.type === 'VariableDeclarator' ? node.init : node.type === 'FunctionDeclaration' && node.body;
    if (value && 'id' in node && node.id?.type === 'Identifier')
      found.definitions.push({ name: node.id.name, node: value });
  });
  return found;
}

/** Collects the terms of expressions, following each name to its declaration. */
class Terms {
  readonly found: string[] = [];
  private readonly followed = new Set<Node>();

  /** The first module holds the expressions, and loads the others. */
  constructor(private readonly modules: Module[]) {}

  /** What the subject adds, the expected value would take away. Its other numbers say only how to read it. */
  add(root: Node, isSubject = false): void {
    walk(root, (node) => {
      const value = this.valueOf(node);
      if (value !== undefined) {
        if (!isSubject) this.found.push(String(value));
        return false;
      }
      if (node.type === 'BinaryExpression' && node.operator in ARITHMETIC) {
        this.addSum(node, isSubject);
        return false;
      }
      const next = node.type === 'MemberExpression' ? node.object : this.definitionOf(node);
      if (next && !this.followed.has(next)) {
        this.followed.add(next);
        this.add(next, isSubject);
      }
      // What is awaited comes from the app.
      return node.type !== 'MemberExpression' && node.type !== 'AwaitExpression';
    });
  }

  private addSum({ operator, left, right }: Node & { type: 'BinaryExpression' }, isSubject: boolean): void {
    const isText = [left, right].some(({ type }) => type === 'StringLiteral' || type === 'TemplateLiteral');
    if (!isText) this.found.push((isSubject && ARITHMETIC[operator]?.inverse) || operator);
    for (const side of [left, right]) this.add(side, isSubject && this.valueOf(side) === undefined);
  }

  /** The nearest declaration above a name, or else any in the project. */
  private definitionOf(node: Node): Node | undefined {
    if (node.type !== 'Identifier') return undefined;
    const [own = [], ...others] = this.modules.map(({ definitions }) =>
      definitions.filter(({ name }) => name === node.name),
    );
    return (own.findLast((each) => Number(each.node.start) < Number(node.start)) ?? own[0] ?? others.flat()[0])?.node;
  }

  /** The number that an expression always comes to. */
  private valueOf(node: Node | undefined, depth = 0): number | undefined {
    if (!node || depth > MAX_DEPTH) return undefined;
    if (node.type === 'NumericLiteral') return node.value;
    if (node.type === 'UnaryExpression' && node.operator === '-') {
      const value = this.valueOf(node.argument, depth + 1);
      return value && -value;
    }
    if (node.type !== 'BinaryExpression') return this.valueOf(this.definitionOf(node), depth + 1);
    const left = this.valueOf(node.left, depth + 1);
    const right = left === undefined ? undefined : this.valueOf(node.right, depth + 1);
    return left === undefined || right === undefined ? undefined : ARITHMETIC[node.operator]?.apply(left, right);
  }
}

const takesNoFunction = (call: CallExpression) => !call.arguments.some(({ type }) => type.includes('Function'));

/**
 * Gives the terms behind an assertion, with those that its callers hand down. They stay the same where values are
 * named, reordered or moved to the other side.
 */
export function formulasIn(files: Files): (assertion: Pick<SealedAssertion, 'stack' | 'subject'>) => string[] {
  const loaded = new Map<string, Module[]>();
  function termsAt(frame: Location, isAssertion: boolean, onValue: boolean): string[] {
    const { file } = frame;
    if (!files.has(file)) return [];
    const modules =
      loaded.get(file) ?? [...new Set([file, ...closure(files, [file])])].map((each) => moduleOf(files, each));
    loaded.set(file, modules);
    const calls = modules[0]?.calls.filter((node) => isWithin(spanOf(file, node), [frame])) ?? [];
    const call = isAssertion ? calls.findLast(expectOf) : calls.find(takesNoFunction);
    const terms = new Terms(modules);
    const [, subject] = (call && expectOf(call)) ?? [];
    if (subject && onValue) terms.add(subject, true);
    // An object after the first argument holds options, such as a time limit.
    for (const each of call?.arguments.filter(({ type }, i) => i === 0 || type !== 'ObjectExpression') ?? [])
      terms.add(each);
    return terms.found;
  }
  return ({ stack, subject }) => stack.flatMap((frame, depth) => termsAt(frame, depth === 0, subject === 'value'));
}
