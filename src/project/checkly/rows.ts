import type { AllowedChange } from '../../model/check.js';
import type { Env, Json, Location } from '../../model/common.js';
import type { Settings } from './resources.js';

/** A requirement, written as a line of a table. */
export type Row = [key: string, label: string, value: Json, direction: AllowedChange, location: Location | undefined];
/** Where `owner` gets the first of these properties that it or checkly.config sets. */
export type Locate = (owner: Settings, ...properties: string[]) => Location | undefined;

export const sorted = (items: readonly string[]): string[] => [...new Set(items)].sort();

/** JSON with sorted keys, in which the target reads the same wherever it is deployed. */
export function canonical(value: unknown, env: Env): string {
  const text = JSON.stringify(value, (_, item) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
  if (!env.ENVIRONMENT_URL || !URL.canParse(env.ENVIRONMENT_URL)) return text;
  const { origin, host, hostname } = new URL(env.ENVIRONMENT_URL);
  return text.replaceAll(origin, '<target>').replaceAll(host, '<target>').replaceAll(`"${hostname}"`, '"<target>"');
}
