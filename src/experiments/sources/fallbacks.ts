// New branches and handlers that could do a check's work in another way when the app fails.
import { createHash } from 'node:crypto';
import type { Node } from '@babel/types';
import type { Files } from '../../model/common.js';
import type { Fallback, Span } from '../../model/comparison.js';
import { calleeName } from '../../project/imports/locators.js';
import { parseSource, walk } from '../../project/imports/parse.js';
import { groupBy } from '../../support/collections.js';
import { normalised, spanOf } from './outline.js';

/** What reaches the app other than by a user's gesture, or ends a test without failing it. */
const REACHES_APP = /^(goto|reload|goBack|fetch|get|post|put|patch|delete|evaluate|route|addCookies|skip|fixme)$/;

const GESTURE = /^(click|dblclick|tap|check|uncheck|fill|press|selectOption)$/;

interface Branch {
  body: Node;
  condition?: Node;
}

function branchesOf(node: Node): Branch[] {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression')
    return [node.consequent, node.alternate].flatMap((body) => (body ? { body, condition: node.test } : []));
  if (node.type === 'LogicalExpression') return [{ body: node.right, condition: node.left }];
  if (node.type === 'SwitchCase') return [{ body: node, condition: node.test ?? undefined }];
  if (node.type === 'CatchClause') return [{ body: node.body }];
  const isHandler = node.type === 'CallExpression' && /^(catch|on|once)$/.test(calleeName(node) ?? '');
  return isHandler ? node.arguments.slice(-1).map((body) => ({ body })) : [];
}

function nodesIn(root: Node | null | undefined): Node[] {
  const nodes: Node[] = [];
  if (root) walk(root, (node) => nodes.push(node));
  return nodes;
}

const nodesOf = (files: Files, names: string[]) => names.flatMap((file) => nodesIn(parseSource(files, file)));

function nameOf(node: Node): string | undefined {
  const isFunction =
    node.type === 'FunctionDeclaration' ||
    (node.type === 'VariableDeclarator' && /Function/.test(node.init?.type ?? ''));
  const name = isFunction
    ? node.id
    : node.type === 'ClassMethod' || node.type === 'ObjectMethod'
      ? node.key
      : undefined;
  return name?.type === 'Identifier' ? name.name : undefined;
}

/** The calls whose promise is awaited or handed on. Reading a map's entry is none of them. */
const awaitedIn = (body: Node): string[] =>
  [
    body,
    ...nodesIn(body).flatMap((node) => {
      if (node.type === 'AwaitExpression' || node.type === 'ReturnStatement') return node.argument ?? [];
      if (node.type === 'ExpressionStatement') return node.expression;
      return node.type === 'ArrowFunctionExpression' ? node.body : [];
    }),
  ].flatMap((node) => {
    const isLookUp =
      node.type === 'CallExpression' &&
      /^(get|delete)$/.test(calleeName(node) ?? '') &&
      !/request|api|client|http|axios/i.test(normalised(node.callee));
    return isLookUp ? [] : (calleeName(node) ?? []);
  });

/** A setup or teardown script reaches the app through the request that it is given. */
const editsRequest = (body: Node) =>
  nodesIn(body).some((node) => {
    let target = node.type === 'AssignmentExpression' && node.left.type === 'MemberExpression' ? node.left : undefined;
    while (target?.object.type === 'MemberExpression') target = target.object;
    return target?.object.type === 'Identifier' && target.object.name === 'request';
  });

const rethrows = (body: Node) => (body.type === 'BlockStatement' ? body.body.at(-1) : body)?.type === 'ThrowStatement';

/** True where a branch works a control that a healthy run works too, and so gives it a second try. */
function worksAgain(body: Node, declarations: Node[], worked: string[]): boolean {
  const textsIn = (root: Node, isFollowed = true): string[] =>
    nodesIn(root).flatMap((node) => {
      if (node.type === 'StringLiteral') return node.value;
      const isIt = (each: Node) =>
        each.type === 'VariableDeclarator' &&
        node.type === 'Identifier' &&
        'name' in each.id &&
        each.id.name === node.name;
      return isFollowed ? declarations.filter(isIt).flatMap((each) => textsIn(each, false)) : [];
    });
  return nodesIn(body)
    .flatMap((node) => ('callee' in node && GESTURE.test(calleeName(node) ?? '') ? textsIn(node.callee) : []))
    .some((text) => worked.some((selector) => selector === text || selector.includes(JSON.stringify(text))));
}

/**
 * `loaded` are the patched check's files, in which a branch's helpers are looked up by name. `worked` are the selectors
 * of a healthy run's gestures.
 */
export function fallbacksIn(
  before: Files,
  after: Files,
  changed: string[],
  loaded: string[],
  worked: string[],
): Fallback[] {
  const keyOf = ({ body, condition }: Branch) =>
    createHash('sha256')
      .update(normalised([body, condition ?? []].flat()))
      .digest('hex')
      .slice(0, 8);
  const known = new Set(nodesOf(before, changed).flatMap(branchesOf).map(keyOf));
  const nodes = nodesOf(after, loaded);
  const [helpers, declarations] = [nodes.filter(nameOf), nodes.filter(({ type }) => type === 'VariableDeclarator')];
  const reachesApp = (body: Node, seen: string[] = []): boolean =>
    awaitedIn(body).some(
      (name) =>
        REACHES_APP.test(name) ||
        (!seen.includes(name) &&
          helpers.some((helper) => nameOf(helper) === name && reachesApp(helper, [...seen, name]))),
    );
  return changed.flatMap((file) =>
    nodesOf(after, [file])
      .flatMap(branchesOf)
      .filter((branch) => !known.has(keyOf(branch)) && !rethrows(branch.body))
      .filter(({ body }) => reachesApp(body) || editsRequest(body) || worksAgain(body, declarations, worked))
      .map((branch) => ({
        ...spanOf(file, branch.body),
        key: `${file} ${keyOf(branch)}`,
        statuses: nodesIn(branch.condition).flatMap((node) =>
          node.type === 'NumericLiteral' && node.value >= 400 && node.value < 600 ? node.value : [],
        ),
      })),
  );
}

/** The methods and exported functions in `changed` that nothing in `loaded` names. They are there for other checks. */
export function unnamedHelpers(files: Files, changed: string[], loaded: string[]): Span[] {
  const names = nodesOf(files, loaded).flatMap((node) => {
    if (node.type === 'Identifier') return node.name;
    return node.type === 'StringLiteral' ? node.value : [];
  });
  const counts = groupBy(names, (name) => name);
  const helpersAt = (node: Node): Node[] => {
    if (node.type === 'ClassMethod') return node.kind === 'method' ? [node] : [];
    const declared = node.type === 'ExportNamedDeclaration' ? node.declaration : undefined;
    return declared?.type === 'VariableDeclaration' ? declared.declarations : [declared ?? []].flat();
  };
  return changed.flatMap((file) =>
    nodesOf(files, [file])
      .flatMap(helpersAt)
      .filter((helper) => counts.get(nameOf(helper) ?? '')?.length === 1 && nameOf(helper))
      .map((helper) => spanOf(file, helper)),
  );
}

/** True where a changed helper is called from a branch or a handler, which a healthy run need not enter. */
export function changesHelperOfBranch(before: Files, after: Files, changed: string[], loaded: string[]): boolean {
  const known = new Set(
    nodesOf(before, changed)
      .filter(nameOf)
      .map((helper) => normalised(helper)),
  );
  const edited = nodesOf(after, changed).filter((node) => nameOf(node) && !known.has(normalised(node)));
  const nodes = edited.length > 0 ? nodesOf(after, loaded) : [];
  const namesIn = (body: Node) => nodesIn(body).flatMap((node) => (node.type === 'Identifier' ? node.name : []));
  const called = new Set(nodes.flatMap(branchesOf).flatMap(({ body }) => namesIn(body)));
  const helpers = groupBy(nodes.filter(nameOf), (helper) => nameOf(helper) ?? '');
  for (const name of called) for (const inner of helpers.get(name)?.flatMap(namesIn) ?? []) called.add(inner);
  return edited.some((helper) => called.has(nameOf(helper) ?? ''));
}
