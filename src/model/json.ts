import { memo } from '../support/memo.js';
import type { Json } from './common.js';
import type { JsonPath } from './fault.js';

export type JsonObject = { [key: string]: Json };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isLeaf = (value: Json | undefined): boolean => typeof value !== 'object' || value === null;

export interface Node {
  path: JsonPath;
  value: Json;
}

const MAX_DEPTH = 200;

function collect(root: Json): Node[] {
  const nodes: Node[] = [];
  const visit = (value: Json, path: JsonPath) => {
    if (path.length > MAX_DEPTH) return;
    nodes.push({ path, value });
    if (Array.isArray(value)) for (const [i, item] of value.entries()) visit(item, [...path, i]);
    else if (isObject(value)) for (const [key, item] of Object.entries(value)) visit(item, [...path, key]);
  };
  visit(root, []);
  return nodes;
}

const nodesIn = memo<JsonObject | Json[], readonly Node[]>(collect);

/** Every value in a document, parents before their children. */
export function nodesOf(root: Json | undefined): readonly Node[] {
  if (root === undefined) return [];
  return typeof root === 'object' && root !== null ? nodesIn(root) : collect(root);
}

export const leavesOf = (root: Json | undefined): Node[] => nodesOf(root).filter(({ value }) => isLeaf(value));

export function valueAt(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root;
  for (const key of path) {
    if (isLeaf(value) || !Object.hasOwn(value as object, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** The like place in other data, whose lists have other lengths. A last item stays the last, and no other becomes it. */
export function likePlace(from: Json | undefined, to: Json | undefined, [key, ...rest]: JsonPath): JsonPath {
  if (key === undefined) return [];
  const isItem = Array.isArray(from) && Array.isArray(to) && typeof key === 'number' && key > 0;
  const own = !isItem ? key : key === from.length - 1 ? to.length - 1 : Math.min(key, Math.max(to.length - 2, 0));
  return [own, ...likePlace(valueAt(from, [key]), valueAt(to, [own]), rest)];
}

/** A copy with one value replaced, or removed where the new one is undefined. */
export function withValue(root: Json, [key, ...rest]: JsonPath, value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const child = withValue((root as JsonObject)[key] ?? null, rest, value);
  if (Array.isArray(root)) return root.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  return Object.fromEntries(
    Object.entries(root as JsonObject).flatMap(([name, old]) =>
      name !== key ? [[name, old]] : child === undefined ? [] : [[name, child]],
    ),
  );
}

export const pathText = (path: JsonPath): string =>
  path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`)).join('') || 'the body';

/** The path without its list positions, which is what two items of one list share. */
export const pathShape = (path: JsonPath): string => path.map((key) => (typeof key === 'number' ? '*' : key)).join('.');

export const lastKey = (path: JsonPath): string => String(path.findLast((key) => typeof key === 'string') ?? '');

/** Where the values stand and of what type they are, whatever they are and however long the lists. */
export const typedPlacesOf = (json: Json | undefined): string[] =>
  [...new Set(leavesOf(json).map(({ path, value }) => `${pathShape(path)} ${typeof value}`))].sort();

export const isOutsideLists = ({ path }: { path: JsonPath }): boolean => path.every((key) => typeof key === 'string');
