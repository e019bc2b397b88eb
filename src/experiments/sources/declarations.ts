// What the names in a check's sources stand for. They are followed by spelling, and not by scope.
import type { CallExpression, Node } from '@babel/types';
import type { Files, Location } from '../../model/common.js';
import { isWithin } from '../../model/comparison.js';
import { closure } from '../../project/imports/graph.js';
import { isSource, parseSource, walk } from '../../project/imports/parse.js';
import { expectOf, spanOf } from './outline.js';

interface Module {
  calls: CallExpression[];
  definitions: { name: string; node: Node }[];
}

/** The names that a pattern declares. Each stands for all that is taken apart. */
function namesIn(pattern: Node | null): string[] {
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type === 'ObjectPattern')
    return pattern.properties.flatMap((each) => namesIn('value' in each ? each.value : each));
  return pattern?.type === 'Identifier' ? [pattern.name] : [];
}

function moduleOf(files: Files, file: string): Module {
  const found: Module = { calls: [], definitions: [] };
  const program = isSource(file) && parseSource(files, file);
  if (!program) return found;
  walk(program, (node) => {
    if (node.type === 'CallExpression') found.calls.push(node);
    const value = node.type === 'VariableDeclarator' ? node.init : node.type === 'FunctionDeclaration' && node.body;
    if (value && 'id' in node && node.id)
      found.definitions.push(...namesIn(node.id).map((name) => ({ name, node: value })));
  });
  return found;
}

/** One frame of an assertion's stack: the assertion itself, or a call that leads to it. */
export interface Site {
  /** What `expect` is given. */
  subject?: Node;
  /** The expected values, or what a caller hands down. */
  given: Node[];
  /** The nearest declaration above a name, or else any in the project. */
  definitionOf(node: Node): Node | undefined;
}

const takesNoFunction = (call: CallExpression) => !call.arguments.some(({ type }) => type.includes('Function'));

function siteIn(modules: Module[], frame: Location, isAssertion: boolean): Site {
  const calls = modules[0]?.calls.filter((node) => isWithin(spanOf(frame.file, node), [frame])) ?? [];
  const call = isAssertion ? calls.findLast(expectOf) : calls.find(takesNoFunction);
  return {
    subject: call && expectOf(call)?.[1],
    // An object after the first argument holds options, such as a time limit.
    given: call?.arguments.filter(({ type }, i) => i === 0 || type !== 'ObjectExpression') ?? [],
    definitionOf(node) {
      if (node.type !== 'Identifier') return undefined;
      const [own = [], ...others] = modules.map(({ definitions }) =>
        definitions.filter(({ name }) => name === node.name),
      );
      return (own.findLast((each) => Number(each.node.start) < Number(node.start)) ?? own[0] ?? others.flat()[0])?.node;
    },
  };
}

/** Gives the sites on an assertion's stack. Each file is read once. */
export function sitesIn(files: Files): (stack: Location[]) => Site[] {
  const loaded = new Map<string, Module[]>();
  return (stack) =>
    stack.flatMap((frame, depth) => {
      const { file } = frame;
      if (!files.has(file)) return [];
      const modules =
        loaded.get(file) ?? [...new Set([file, ...closure(files, [file])])].map((each) => moduleOf(files, each));
      loaded.set(file, modules);
      return siteIn(modules, frame, depth === 0);
    });
}
