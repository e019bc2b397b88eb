// Where a test's slice starts: its spec without the other tests, and the config without its plain settings.

import type { Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import { parseSource, walk } from '../imports/parse.js';
import { resolverOf } from '../imports/resolve.js';
import type { Root } from './slice.js';
import { isFunction, isInert, nameOf } from './statements.js';

/** Settings that are compared by their value, or that say nothing about what a test does. */
const PLAIN_SETTING =
  /^(retries|workers|fullyParallel|forbidOnly|outputDir|reporter|projects|test(Dir|Match|Ignore)|grep(Invert)?|trace|video|screenshot)$/;

export function configRoot(files: Files, file: string): Root {
  const omit = new Set<Node>();
  const program = parseSource(files, file);
  const namesFile = (root: Node) => {
    let found = false;
    walk(root, (node) => {
      const text = node.type === 'StringLiteral' ? node.value : '';
      found ||= resolverOf(files).data(file, text).length > 0 || /^\.\.?\//.test(text);
    });
    return found;
  };
  if (program)
    walk(program, (node) => {
      if (node.type !== 'ObjectProperty' || node.computed) return true;
      const key = nameOf(node.key) ?? '';
      const isPlain = PLAIN_SETTING.test(key) && isInert(node) && (/^(test|output)/.test(key) || !namesFile(node));
      // What `webServer` names is the app.
      if (key === 'webServer' || isPlain) omit.add(node);
      return !omit.has(node);
    });
  return { file, omit };
}

interface Declaration {
  statement: Node;
  /** The blocks around it, outermost first. */
  blocks: Node[];
}

const calleeWords = (node: Node): string[] =>
  node.type === 'MemberExpression' ? [...calleeWords(node.object), nameOf(node.property) ?? ''] : [nameOf(node) ?? ''];

const callOf = (node: Node) =>
  node.type === 'ExpressionStatement' && node.expression.type === 'CallExpression' ? node.expression : undefined;

/** The statements that declare a spec's tests, by the lines that Playwright gave for them. */
export class SpecOutline {
  private readonly tests = new Map<number, Declaration>();
  private readonly serial = new Set<Node>();

  constructor(
    files: Files,
    private readonly file: string,
    lines: number[],
  ) {
    const program = parseSource(files, file);
    if (program) this.visit(program, [], new Set(lines));
  }

  private visit(scope: Node, blocks: Node[], lines: Set<number>): void {
    walk(scope, (node) => {
      const call = callOf(node);
      if (!call || node === scope) return true;
      const words = calleeWords(call.callee);
      const hasBody = call.arguments.some(isFunction);
      if (words.includes('configure') && JSON.stringify(call.arguments).includes('"serial"')) this.serial.add(scope);
      if (words.includes('describe') && hasBody) {
        if (words.includes('serial')) this.serial.add(node);
        this.visit(node, [...blocks, node], lines);
        return false;
      }
      const line = call.callee.loc?.end.line ?? 0;
      const [title] = call.arguments;
      const isTitled = title?.type === 'StringLiteral' || title?.type === 'TemplateLiteral';
      if (!lines.has(line) || !hasBody || !isTitled) return true;
      // Two tests on one line cannot be told apart, so each keeps both.
      if (this.tests.delete(line)) lines.delete(line);
      else this.tests.set(line, { statement: node, blocks });
      return false;
    });
  }

  /** Tests that share a serial block build on each other, and have the same value here. */
  serialBlock(line: number): string | undefined {
    const blocks = this.tests.get(line)?.blocks ?? [];
    const whole = [...this.serial].find(({ type }) => type === 'Program');
    const block = whole ?? blocks.find((each) => this.serial.has(each));
    return block && `${this.file}:${block.start}`;
  }

  /** The statements of all tests but those on these lines. */
  testsBut(lines: number[]): Node[] {
    return [...this.tests].flatMap(([line, { statement }]) => (lines.includes(line) ? [] : statement));
  }

  /** The spec without its other tests, and without the blocks that hold only those. */
  rootOf(line: number): Root {
    const own = this.tests.get(line);
    if (!own) return { file: this.file };
    const others = [...this.tests.values()].filter((each) => each !== own);
    const blocks = others.flatMap(({ blocks }) => blocks).filter((block) => !own.blocks.includes(block));
    const omit = [...others.map(({ statement }) => statement), ...blocks];
    return { file: this.file, omit: new Set(omit) };
  }
}
