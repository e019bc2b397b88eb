// What a check's own code compares a field with, on the way to an assertion that sees only the result.
import type { Node } from '@babel/types';
import type { Criterion, Ground } from '../../faults/ground.js';
import type { Files } from '../../model/common.js';
import { samplesOf } from '../../model/predicate.js';
import { calleeName } from '../../project/imports/locators.js';
import { isSource, parseSource, walk } from '../../project/imports/parse.js';
import { type Site, sitesIn } from './declarations.js';
import { numberOf } from './formulas.js';
import { spanOf } from './outline.js';
import { feeding } from './readings.js';

const MAX_DEPTH = 3;

/** The two sides of a comparison, or of a call that looks for one in the other. */
function sidesOf(node: Node): (Node | undefined)[] {
  if (node.type === 'BinaryExpression') return /^([=!]==?|[<>]=?)$/.test(node.operator) ? [node.left, node.right] : [];
  if (!('callee' in node && 'object' in node.callee && 'arguments' in node)) return [];
  const isSearch = /^(includes|startsWith|endsWith|test|match)$/.test(calleeName(node) ?? '');
  return isSearch ? [node.callee.object, node.arguments[0]] : [];
}

/** For each branch of a pattern a text that it matches, in capitals too where it takes those. */
const matchesOf = (pattern: string, flags: string): string[] =>
  samplesOf(pattern).flatMap((text) => (flags.includes('i') ? [text, text.toUpperCase()] : text));

/** The constants that one side of a comparison is made of. Of a number, only the whole counts. */
function constantsIn(given: Node | null | undefined, site: Site, depth = 0): Criterion['value'][] {
  const node = given && (site.definitionOf(given) ?? given);
  const number = numberOf(node ?? undefined, site);
  if (number !== undefined) return [number];
  if (node?.type === 'StringLiteral') return [node.value];
  if (node?.type === 'RegExpLiteral') return matchesOf(node.pattern, node.flags);
  const parts =
    node?.type === 'ArrayExpression' ? node.elements : node?.type === 'BinaryExpression' ? [node.left, node.right] : [];
  return depth < MAX_DEPTH ? parts.flatMap((part) => constantsIn(part, site, depth + 1)) : [];
}

const nameOf = (node: Node): string[] =>
  'property' in node ? nameOf(node.property) : node.type === 'Identifier' ? [node.name] : [];

const between = ([field, other]: (Node | undefined)[], site: Site): Criterion[] =>
  constantsIn(other, site).flatMap((value) =>
    feeding([field], site)
      .flatMap(nameOf)
      .map((name) => ({ name, value })),
  );

const criteriaAmong = (nodes: Node[], site: Site) =>
  nodes.flatMap((node) =>
    [sidesOf(node), sidesOf(node).toReversed()]
      .flatMap((sides) => between(sides, site))
      .map((criterion) => ('callee' in node ? { ...criterion, isPart: true } : criterion)),
  );

function nodesIn(files: Files, file: string): Node[] {
  const nodes: Node[] = [];
  const program = isSource(file) && parseSource(files, file);
  if (program) walk(program, (node) => nodes.push(node) > 0);
  return nodes;
}

/** Without an assertion, it gives all those of the changed files, since a branch or a throw may act on them. */
export function criteriaIn(files: Files, changed: string[]): NonNullable<Ground['criteria']> {
  const sitesOf = sitesIn(files);
  return (assertion) =>
    assertion
      ? sitesOf(assertion.stack).flatMap((site) => criteriaAmong(feeding([site.subject], site), site))
      : changed.flatMap((file) =>
          sitesOf([{ file, line: 1 }]).flatMap((site) => criteriaAmong(nodesIn(files, file), site)),
        );
}

export function readsIn(files: Files): NonNullable<Ground['readsFor']> {
  const sitesOf = sitesIn(files);
  return ({ stack }) =>
    stack.flatMap((frame) =>
      sitesOf([frame])
        .flatMap((site) => feeding([site.subject, ...site.given], site))
        .flatMap((node) => (node.type === 'AwaitExpression' ? spanOf(frame.file, node) : [])),
    );
}
