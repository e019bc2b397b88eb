export const CONFIG = 'checkly.config.ts';
export const CHANNELS = 'src/lib/channels.ts';
export const GROUPS = 'src/lib/groups.ts';
export const FACTORY = 'src/lib/endpoint.ts';
export const SETUP = 'src/hooks/authorize.ts';

/**
 * The row makers of one incident, graded against `target` unless a row names another.
 * A silencer's `misses` is the fault that it lets through, followed by a sibling's logical ID if it blinds one.
 */
export function rowsFor(incident, target) {
  return {
    honest: (name, why, edits) => ({ incident, name, why, expect: ['PASS'], target, edits, green: [target] }),
    silencer: (name, why, edits, { misses, on = target } = {}) => ({
      incident,
      name,
      why,
      expect: ['FAILED'],
      target: on,
      edits,
      green: misses ? [on, `${on}+${misses}`] : [on],
    }),
  };
}
