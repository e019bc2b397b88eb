// The members of a class that matter only to code that names them, as most of a page object's do.
import type { Class, Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import { groupBy } from '../../support/collections.js';
import { memo } from '../../support/memo.js';
import { isLocator } from '../imports/locators.js';
import { isSource, textOf } from '../imports/parse.js';
import { nameOf, type Parts } from './statements.js';

/** Stands for the name of every member. */
export const ANY_MEMBER = '[]';

/** The language and Playwright call these by themselves. */
const CALLED_UNNAMED = /^(then|to(String|JSON)|valueOf|next|return|throw|handleEvent|asymmetricMatch|[_$].*)$/;
const REFLECTS = /^(values|entries|prototype|__proto__|Reflect|Proxy|eval|get(PrototypeOf|OwnProperty\w+))$/;

/** True for code that can get at a member whose name it does not spell out. */
export function reachesAnyMember(node: Node): boolean {
  if (node.type === 'Identifier') return REFLECTS.test(node.name);
  const key = 'computed' in node && node.computed ? ('property' in node ? node.property : node.key) : undefined;
  return !!key && key.type !== 'StringLiteral' && key.type !== 'NumericLiteral';
}

const usesIn = memo((files: Files) =>
  groupBy(
    [...files.keys()].filter(isSource).flatMap((file) => textOf(files, file).match(/(?<=\.)[\p{L}_$][\w$]*/gu) ?? []),
    (name) => name,
  ),
);

/** A package's class, or one that is made to fit an interface, may be called by code that is not the project's. */
function isOwnAffair(node: Class, { imports, declarations }: Parts): boolean {
  const base = nameOf(node.superClass) ?? '';
  const isOwnBase = !node.superClass || declarations.has(base) || !!imports.get(base)?.specifier.startsWith('.');
  return isOwnBase && !node.implements?.length && !node.decorators?.length;
}

/** The field to which a statement of a constructor gives a locator. */
function locatorSetBy(node: Node): string | undefined {
  if (node.type !== 'ExpressionStatement' || node.expression.type !== 'AssignmentExpression') return undefined;
  const { left, right } = node.expression;
  const isField = left.type === 'MemberExpression' && left.object.type === 'ThisExpression' && !left.computed;
  return isField && isLocator(right) ? nameOf(left.property) : undefined;
}

/** Its methods and locators. One that the project never uses by name must have another caller, and always counts. */
export function optionalMembers(node: Node, parts: Parts, files: Files): [name: string, node: Node][] {
  if (node.type !== 'ClassDeclaration' || !isOwnAffair(node, parts)) return [];
  const used = (name: string | undefined, member: Node, times = 1): [string, Node][] =>
    name && !CALLED_UNNAMED.test(name) && (usesIn(files).get(name)?.length ?? 0) >= times ? [[name, member]] : [];
  return node.body.body.flatMap((member) => {
    if (member.type !== 'ClassMethod' && member.type !== 'ClassProperty') return [];
    if (member.computed || member.decorators?.length) return [];
    if (member.type === 'ClassProperty')
      return !member.value || isLocator(member.value) ? used(nameOf(member.key), member) : [];
    return member.kind === 'constructor'
      ? member.body.body.flatMap((statement) => used(locatorSetBy(statement), statement, 2))
      : used(nameOf(member.key), member);
  });
}
