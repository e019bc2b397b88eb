// The numbers and the arithmetic from which an assertion works out its expected value, as the sources spell them.
import type { Node } from '@babel/types';
import type { Files, Location } from '../model/common.js';
import { isWithin } from '../model/comparison.js';
import { parseSource, walk } from '../project/imports/parse.js';
import { expectOf, spanOf } from './outline.js';

const ARITHMETIC: Record<string, { inverse: string; apply(a: number, b: number): number }> = {
  '+': { inverse: '-', apply: (a, b) => a + b },
  '-': { inverse: '+', apply: (a, b) => a - b },
  '*': { inverse: '/', apply: (a, b) => a * b },
  '/': { inverse: '*', apply: (a, b) => a / b },
};

function nodesIn(files: Files, file: string): Node[] {
  const nodes: Node[] = [];
  const program = parseSource(files, file);
  if (program) walk(program, (node) => nodes.push(node));
  return nodes;
}

/** What a name stands for in `node`, where that declares it. */
function definitionIn(node: Node, name: string): Node[] {
  const isNamed = 'id' in node && node.id?.type === 'Identifier' && node.id.name === name;
  if (isNamed && node.type === 'VariableDeclarator' && node.init) return [node.init];
  return isNamed && node.type === 'FunctionDeclaration' ? [node.body] : [];
}

/** Collects the terms of expressions, following each name to its declaration. */
class Terms {
  readonly found: string[] = [];
  private readonly followed = new Set<Node>();

  /** `own` are the nodes of the file that holds the expressions, and `others` those of the files around it. */
  constructor(
    private readonly own: Node[],
    private readonly others: Node[],
  ) {}

  /** What the subject adds, the expected value would take away. Its other numbers say only how to read it. */
  add(root: Node, isSubject = false): void {
    walk(root, (node) => {
      const value = this.valueOf(node);
      if (value !== undefined) return !(isSubject || this.found.push(String(value)));
      if (node.type === 'BinaryExpression' && node.operator in ARITHMETIC) return this.addSum(node, isSubject);
      if (node.type === 'MemberExpression') this.add(node.object, isSubject);
      const definition = this.definitionOf(node);
      if (definition && !this.followed.has(definition)) {
        this.followed.add(definition);
        this.add(definition, isSubject);
      }
      // What is awaited comes from the app.
      return node.type !== 'MemberExpression' && node.type !== 'AwaitExpression';
    });
  }

  private addSum({ operator, left, right }: Node & { type: 'BinaryExpression' }, isSubject: boolean): false {
    const isText = [left, right].some(({ type }) => type === 'StringLiteral' || type === 'TemplateLiteral');
    if (!isText) this.found.push((isSubject && ARITHMETIC[operator]?.inverse) || operator);
    for (const side of [left, right]) this.add(side, isSubject && this.valueOf(side) === undefined);
    return false;
  }

  /** The nearest declaration above a name, or else any in the project. */
  private definitionOf(node: Node): Node | undefined {
    if (node.type !== 'Identifier') return undefined;
    const among = (nodes: Node[]) => nodes.flatMap((each) => definitionIn(each, node.name));
    const own = among(this.own);
    return own.findLast(({ start }) => (start ?? 0) < (node.start ?? 0)) ?? own[0] ?? among(this.others)[0];
  }

  /** The number that an expression always comes to. */
  private valueOf(node: Node, depth = 0): number | undefined {
    if (node.type === 'NumericLiteral') return node.value;
    const inner = (each?: Node) => (each && depth < 20 ? this.valueOf(each, depth + 1) : undefined);
    if (node.type === 'UnaryExpression' && node.operator === '-')
      return inner(node.argument) && -(inner(node.argument) ?? 0);
    if (node.type !== 'BinaryExpression') return inner(this.definitionOf(node));
    const [left, right] = [inner(node.left), inner(node.right)];
    return left === undefined || right === undefined ? undefined : ARITHMETIC[node.operator]?.apply(left, right);
  }
}

/**
 * The terms behind the assertion at the top of a stack, with those that its callers hand down.
 * They stay the same where values are named, reordered or moved to the other side. `loaded` are the check's files.
 */
export function formulaAt(files: Files, loaded: string[], stack: Location[]): string[] {
  const others = loaded.flatMap((file) => nodesIn(files, file));
  const terms = stack.flatMap((frame, depth) => {
    const own = nodesIn(files, frame.file);
    const calls = own.filter((node) => node.type === 'CallExpression' && isWithin(spanOf(frame.file, node), [frame]));
    const takesNoFunction = (node: Node) =>
      'arguments' in node && !node.arguments.some(({ type }) => type.includes('Function'));
    const call = depth === 0 ? calls.findLast(expectOf) : calls.find(takesNoFunction);
    if (call?.type !== 'CallExpression') return [];
    const collected = new Terms(own, others);
    const [, subject] = expectOf(call) ?? [];
    if (subject) collected.add(subject, true);
    // An object after the first argument holds options, such as a time limit.
    for (const each of call.arguments.filter(({ type }, i) => i === 0 || type !== 'ObjectExpression'))
      collected.add(each);
    return collected.found;
  });
  return terms;
}
