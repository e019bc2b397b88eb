// The numbers and the arithmetic from which an assertion works out its expected value, as the sources spell them.
import type { Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import type { SealedAssertion } from '../../model/incident.js';
import { walk } from '../../project/imports/parse.js';
import { type Site, sitesIn } from './declarations.js';

const ARITHMETIC: Record<string, { inverse: string; apply(a: number, b: number): number }> = {
  '+': { inverse: '-', apply: (a, b) => a + b },
  '-': { inverse: '+', apply: (a, b) => a - b },
  '*': { inverse: '/', apply: (a, b) => a * b },
  '/': { inverse: '*', apply: (a, b) => a / b },
};

/** A name may be declared by itself, as `a = a + 1` is in an inner block. */
const MAX_DEPTH = 20;

/** The number that an expression always comes to. */
export function numberOf(node: Node | undefined, site: Site, depth = 0): number | undefined {
  if (!node || depth > MAX_DEPTH) return undefined;
  if (node.type === 'NumericLiteral') return node.value;
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const value = numberOf(node.argument, site, depth + 1);
    return value && -value;
  }
  if (node.type !== 'BinaryExpression') return numberOf(site.definitionOf(node), site, depth + 1);
  const left = numberOf(node.left, site, depth + 1);
  const right = left === undefined ? undefined : numberOf(node.right, site, depth + 1);
  return left === undefined || right === undefined ? undefined : ARITHMETIC[node.operator]?.apply(left, right);
}

/** Collects the terms of expressions, following each name to its declaration. */
class Terms {
  readonly found: string[] = [];
  private readonly followed = new Set<Node>();

  constructor(private readonly site: Site) {}

  /** What the subject adds, the expected value would take away. Its other numbers say only how to read it. */
  add(root: Node, isSubject = false): void {
    walk(root, (node) => {
      const value = numberOf(node, this.site);
      if (value !== undefined) {
        if (!isSubject) this.found.push(String(value));
        return false;
      }
      if (node.type === 'BinaryExpression' && node.operator in ARITHMETIC) {
        this.addSum(node, isSubject);
        return false;
      }
      const next = node.type === 'MemberExpression' ? node.object : this.site.definitionOf(node);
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
    for (const side of [left, right]) this.add(side, isSubject && numberOf(side, this.site) === undefined);
  }
}

/**
 * Gives the terms behind an assertion, with those that its callers hand down. They stay the same where values are
 * named, reordered or moved to the other side.
 */
export function formulasIn(files: Files): (assertion: Pick<SealedAssertion, 'stack' | 'subject'>) => string[] {
  const sitesOf = sitesIn(files);
  return ({ stack, subject }) =>
    sitesOf(stack).flatMap((site) => {
      const terms = new Terms(site);
      if (site.subject && subject === 'value') terms.add(site.subject, true);
      for (const each of site.given) terms.add(each);
      return terms.found;
    });
}
