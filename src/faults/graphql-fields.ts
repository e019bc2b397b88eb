import type { JsonPath, WireFault } from '../model/fault.js';
import { lastKey, leavesOf, valueAt } from '../model/json.js';
import { same } from '../support/collections.js';
import { escapeRegExp } from '../support/regexp.cjs';
import { type Call, fieldsSent } from '../traffic/calls.js';
import { on, type RoutePlace, type Traffic } from './place-routes.js';

const pathOf = (fault: WireFault): JsonPath | undefined =>
  fault.kind === 'collection'
    ? fault.path
    : fault.kind === 'value' && fault.field.in === 'json'
      ? fault.field.path
      : undefined;

/** The schema's name of the field at a path of a response, whatever alias the query gave it. */
function fieldName(call: Call, path: JsonPath): string {
  const query = (fieldsSent(call).find(([name]) => name === 'query')?.[1] ?? '').replace(/\([^)]*\)/g, '');
  const key = lastKey(path);
  return new RegExp(`(?<!\\w)${escapeRegExp(key)}\\s*:\\s*(\\w+)`).exec(query)?.[1] ?? key;
}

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
export function judgeSelection(
  sealed: WireFault,
  placed: WireFault,
  traffic: Traffic,
): Exclude<RoutePlace, { state: 'placed' }> | undefined {
  const [oldPath, newPath] = [pathOf(sealed), pathOf(placed)];
  const [before, now] = [on(traffic.sealed, sealed.route).at(-1), on(traffic.patched, placed.route).at(-1)];
  if (!oldPath || !newPath || !before || !now?.direct || !placed.route.includes('#')) return undefined;
  const [from, to] = [fieldName(before, oldPath), fieldName(now, newPath)];
  if (from === to) return undefined;
  const answers = on(traffic.original, sealed.route);
  if (answers.some(({ json }) => same(valueAt(json, oldPath), valueAt(now.json, newPath)))) return { state: 'dropped' };
  const offered = suggestionsFor(from, answers);
  if (offered.length === 0 || offered.some((name) => name === to || newPath.includes(name))) return undefined;
  return { state: 'lost', reason: `the patch asks for \`${to}\`, where the server offers \`${offered[0]}\`` };
}
