import { isDeepStrictEqual } from 'node:util';

export const same = (a: unknown, b: unknown): boolean => isDeepStrictEqual(a, b);

export function groupBy<T>(items: T[], key: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) groups.get(key(item))?.push(item) ?? groups.set(key(item), [item]);
  return groups;
}

export function distinct<T>(items: T[], key: (item: T) => string): T[] {
  return [...groupBy(items, key).values()].flatMap((group) => group.slice(0, 1));
}
