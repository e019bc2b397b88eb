import type { IntendedChange } from '../../model/common.js';
import type { JsonPath } from '../../model/fault.js';
import { leavesOf, valueAt } from '../../model/json.js';
import { same } from '../../support/collections.js';
import type { Call } from '../../traffic/calls.js';
import { graphqlOperation } from '../../traffic/route.js';
import { on, type RoutePlace, type Traffic } from './routes.js';

/** What the server offers in place of a field that it no longer has. */
function suggestionsFor(name: string, answers: Call[]): string[] {
  const messages = answers.flatMap(({ json }) => leavesOf(valueAt(json, ['errors'])).map(({ value }) => String(value)));
  const offer = messages.find((text) => text.includes(`field "${name}"`))?.split('Did you mean')[1] ?? '';
  return /inline fragment/.test(offer) ? [] : [...offer.matchAll(/"(\w+)"/g)].map(([, field = '']) => field);
}

/**
 * A GraphQL response holds only what the check asks for, so a field that is new in it need not be new in the app.
 * This gives what speaks against a rename: the old field still answers, or the server names another in its place.
 */
export function doubtSelection(
  [oldRoute, newRoute]: [string, string],
  [oldPath, newPath]: [JsonPath, JsonPath],
  traffic: Traffic,
  moves: IntendedChange[],
): Exclude<RoutePlace, { state: 'found' }> | undefined {
  const [before, now] = [on(traffic.sealed, oldRoute).at(-1), on(traffic.patched, newRoute).at(-1)];
  if (!before || !now?.direct) return undefined;
  const from = graphqlOperation(before)?.fieldAt(oldPath.slice(1));
  const to = graphqlOperation(now)?.fieldAt(newPath.slice(1));
  if (!from || !to || from === to || moves.some((move) => move.from === from && move.to === to)) return undefined;
  const answers = on(traffic.original, oldRoute);
  if (answers.some(({ json }) => same(valueAt(json, oldPath), valueAt(now.json, newPath)))) return { state: 'dropped' };
  const offered = suggestionsFor(from, answers);
  if (offered.length === 0 || offered.some((name) => name === to || newPath.includes(name))) return undefined;
  return {
    state: 'lost',
    reason: `the patch asks for \`${to}\`, where the server offers \`${offered[0]}\``,
    move: { from, to },
  };
}
