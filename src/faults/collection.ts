// A list that is emptied, reversed, or has one item too few or too many.

import { boundKey } from '../model/claims.js';
import type { Json } from '../model/common.js';
import { asksTheSame, type Seen } from '../model/comparison.js';
import { show } from '../model/describe.js';
import type { JsonPath, OnRoute } from '../model/fault.js';
import {
  isLeaf,
  isObject,
  isOutsideLists,
  leavesOf,
  type Node,
  nodesOf,
  pathText,
  valueAt,
  withValue,
} from '../model/json.js';
import { boundOf, withChanges } from '../model/predicate.js';
import { same } from '../support/collections.js';
import { overlap } from '../support/likeness.js';
import { jsonIn, withJson } from '../traffic/answer-json.js';
import { type Call, fieldsSent } from '../traffic/calls.js';
import { findField } from './find/fields.js';
import { holdsMade } from './find/made-values.js';
import { onWire } from './find/on-wire.js';
import { factsIn, on } from './find/routes.js';
import { type Found, type Ground, pairOf, takesOtherData } from './ground.js';
import type { FaultKind } from './kind.js';
import { nudge } from './nudge.js';
import { inTurn, type Probe } from './probe.js';
import { latestCalls, shownTo, sourcesOf, sweptCalls } from './sources.js';
import { varied } from './variants.js';

const CHANGES = {
  empty: 'emptied',
  drop: 'short of its last item',
  double: 'holding one item too many',
  swap: 'in reverse order',
  cut: 'cut to a length of',
  trade: 'with its next item ahead of item',
  stray: 'holding an item that was not asked for',
  join: 'joined by a copy of an item, with',
  unlist: 'turned into an object',
  /** These are for an object. */
  extend: 'holding an extra field',
  shrink: 'short of its first field',
};
type ListChange = keyof typeof CHANGES;

/** A check that reads pages until one is empty would ask the target without end. No poll asks as often as this. */
const MAX_FILLED = 100;

interface Copy {
  path: JsonPath;
  to: Json;
}

export interface CollectionFault extends OnRoute {
  kind: 'collection';
  path: JsonPath;
  change: ListChange;
  /** For a stray item, the value by which the request selects the others. */
  filter?: string;
  /** For an extra field, its name. */
  key?: string;
  /** For a list that is cut, how many items stay. For two items that trade places, how many end with the first. */
  length?: number;
  /** For an item that joins, the place in the list that it copies, and what it holds there. */
  copy?: Copy;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    collection: CollectionFault;
  }
}

/** A copy of an item, with something else wherever it holds this value. */
const without = (item: Json, filter: string): Json =>
  leavesOf(item)
    .filter(({ value }) => mentions(value, filter))
    .reduce(
      (copy, { path, value }) =>
        withValue(copy, path, nudge(value, typeof value === 'string' ? 'scramble' : 'next')) ?? copy,
      item,
    );

const mentions = (value: Json, filter: string) =>
  typeof value === 'string' ? value.toLowerCase().includes(filter.toLowerCase()) : String(value) === filter;

function changed(
  list: Json | undefined,
  { change, filter = '', length = 0, key = 'unexpected', copy }: Partial<CollectionFault> & { change: ListChange },
): Json | undefined {
  if (change === 'extend') return isObject(list) ? { ...list, [key]: true } : undefined;
  if (change === 'shrink') return isObject(list) ? Object.fromEntries(Object.entries(list).slice(1)) : undefined;
  if (!Array.isArray(list)) return undefined;
  if (change === 'unlist') return { ...list } as Json;
  if (list.length === 0) return change === 'double' ? [{ message: 'unexpected' }] : undefined;
  const last = list.at(-1) ?? null;
  if (change === 'stray') return [...list, without(last, filter)];
  if (change === 'join') {
    const item = copy && valueAt(withValue(list, copy.path, copy.to), copy.path.slice(0, 1));
    return item ? [...list, item] : undefined;
  }
  const result = {
    empty: [],
    cut: list.slice(0, length),
    drop: list.slice(0, -1),
    double: [...list, last],
    swap: list.toReversed(),
    trade: list.toSpliced(length - 1, 2, ...list.slice(length - 1, length + 1).reverse()),
  };
  return same(result[change], list) ? undefined : result[change];
}

const probes = (call: Call, node: Node, changes: ListChange[], aim?: number): Probe<CollectionFault>[] =>
  changes
    .filter((change) => changed(node.value, { change }) !== undefined)
    .map((change) => ({ fault: { kind: 'collection', route: call.route, path: node.path, change }, aim }));

const listsIn = (call: Call, length?: number) =>
  nodesOf(call.json).filter(({ value }) => Array.isArray(value) && (length ?? value.length) === value.length);

/** The first object whose keys are what an assertion read. */
function keyedBy(call: Call, received: Json | undefined): Node[] {
  const keys = Array.isArray(received) && received.length > 0 ? received.toSorted() : undefined;
  return keys
    ? nodesOf(call.json)
        .filter(({ value }) => isObject(value) && same(Object.keys(value).sort(), keys))
        .slice(0, 1)
    : [];
}

/** The innermost list on the way `within` gains a copy of its item, with another value at `path`. */
export function copyHolding(route: string, path: JsonPath, to: Json, within = path): CollectionFault | undefined {
  const at = within.findLastIndex((key) => typeof key === 'number');
  const copy = { path: path.slice(at), to };
  return at < 0 ? undefined : { kind: 'collection', change: 'join', route, path: path.slice(0, at), copy };
}

/** A list that is to lack an item gains it, be it a list of such values or of objects that hold them. */
function withBanned(call: Call, { matcher, negated, args: [to], received, volatile }: Seen): CollectionFault[] {
  if (!negated || !/^toContain(Equal)?$/.test(matcher) || volatile || to === undefined || !isLeaf(to)) return [];
  const first = Array.isArray(received) ? received[0] : undefined;
  return leavesOf(call.json)
    .filter(({ path, value }) => value === first && !isOutsideLists({ path }))
    .slice(0, 2)
    .flatMap(({ path }) => copyHolding(call.route, path, to) ?? []);
}

/** The field of an item that is copied may have another name by now. */
function copyIn(now: Json | undefined, healthy: Json, copy: Copy): Copy {
  const holder = leavesOf(now).find(({ value }) => value === valueAt(healthy, copy.path));
  return valueAt(now, copy.path) === undefined && holder ? { ...copy, path: holder.path } : copy;
}

/** The way from a wrapper to the healthy list within it, or to the object that has more of the healthy one's keys. */
function unwrapped(now: Json, healthy: Json): JsonPath {
  if (Array.isArray(now) && Array.isArray(healthy) && healthy.length > 0) {
    const inner = now.findIndex((item) => same(item, healthy));
    return inner < 0 ? [] : [inner];
  }
  const keysOf = (value: Json) => new Set(isObject(value) ? Object.keys(value) : []);
  const likeness = ({ value }: Node) => overlap(keysOf(value), keysOf(healthy));
  const within = nodesOf(now).filter(isOutsideLists);
  return within.reduce((best, node) => (likeness(node) > likeness(best) ? node : best), { path: [], value: now }).path;
}

/** Where the request selects the items, a patch that selects them again would hide that the app does not. */
function strayItem(fault: CollectionFault, { traffic, code }: Ground): Partial<CollectionFault>[] {
  if (code.files.length === 0 || code.outline) return [];
  const filters = on(traffic.patched, fault.route).flatMap((call) => {
    const list = valueAt(call.json, fault.path);
    const selects = (sent: string) =>
      Array.isArray(list) &&
      list.length > 0 &&
      list.every((item) => leavesOf(item).some(({ value }) => mentions(value, sent)));
    return call.direct ? fieldsSent(call).flatMap(([, sent]) => (sent.length > 1 && selects(sent) ? sent : [])) : [];
  });
  return filters.slice(0, 1).map((filter) => ({ change: 'stray', filter }));
}

/** Where a patch rewrites a bound that an empty list fails, the list gets the greatest length that fails it too. */
function tooFew({ required }: Found, ground: Ground): Partial<CollectionFault>[] {
  const pair = pairOf(required, ground);
  const length = pair && pair.match !== 'same' ? boundOf(pair.sealed)?.refused : undefined;
  return length && length > 0 ? [{ change: 'cut', length }] : [];
}

/** A rewritten assertion on a list's order may look only at its start, or at its ends. */
function outOfOrder({ required }: Found, fault: CollectionFault, ground: Ground): Partial<CollectionFault>[] {
  const { assertion } = required;
  const isOrdered = ground.baseline.faults.some(
    (each) => each.assertion === assertion && each.fault.kind === 'collection' && each.fault.change === 'swap',
  );
  const list = valueAt(on(ground.traffic.patched, fault.route).at(-1)?.json, fault.path);
  if (!isOrdered || !Array.isArray(list) || list.length < 3 || asksTheSame(pairOf(required, ground))) return [];
  return [list.length - 1, list.length >> 1].map((length) => ({ change: 'trade', length }));
}

export const collection: FaultKind<CollectionFault> = {
  kind: 'collection',
  describe({ path, change, length, key, copy, route }) {
    const detail = length || (key && `\`${key}\``) || (copy && `${show(copy.to)} for \`${pathText(copy.path)}\`,`);
    return `\`${pathText(path)}\` ${CHANGES[change]}${detail ? ` ${detail}` : ''} in ${route}`;
  },

  aim: (view) =>
    view.targets.flatMap(([assertion, aim]) => {
      const read = sourcesOf(view, assertion).flatMap(({ call, containers }) => [
        ...containers.flatMap((node) => probes(call, node, ['empty', 'drop', 'double', 'swap', 'extend'], aim)),
        ...keyedBy(call, assertion.received).flatMap((node) => probes(call, node, ['shrink', 'extend'], aim)),
        ...withBanned(call, assertion).map((fault) => ({ fault, aim })),
      ]);
      const many = assertion.matcher === 'toHaveCount' || Array.isArray(assertion.args[0]);
      const shown = (many ? shownTo(view, assertion) : []).flatMap(({ count }) => {
        const drawn = latestCalls(view, assertion).flatMap((call) =>
          listsIn(call, count).flatMap((node) => probes(call, node, [count === 0 ? 'double' : 'drop'], aim)),
        );
        return inTurn(drawn.slice(0, 2));
      });
      return [...read, ...shown];
    }),

  sweep(view, unreached) {
    const lists = sweptCalls(view, unreached)
      .filter(({ deep }) => deep)
      .flatMap(({ call }) =>
        listsIn(call)
          .slice(0, 3)
          .map((node) => ({ call, node })),
      );
    const each = (...changes: ListChange[]) => lists.flatMap(({ call, node }) => probes(call, node, changes));
    // Only another type reaches an assertion that something is a list.
    const mayAskForType = unreached.some(({ received, matcher }) => received === true || matcher === 'toBeInstanceOf');
    return [
      ...each('empty', 'drop', 'double', 'swap').slice(0, view.run.snapshots.length > 0 ? 8 : 24),
      ...(mayAskForType ? each('unlist').slice(0, 3) : []),
    ];
  },

  change(fault) {
    let filled = 0;
    return async (real) => {
      const answer = await real();
      const json = jsonIn(answer.headers, answer.body);
      const healthy = valueAt(json, fault.path);
      const list = changed(healthy === null ? [] : healthy, fault);
      if (list === undefined || (same(healthy, []) && ++filled > MAX_FILLED)) return undefined;
      return withJson(answer, withValue(json ?? null, fault.path, list));
    };
  },

  variants(found, fault, ground) {
    return [
      ...[...strayItem(fault, ground), ...outOfOrder(found, fault, ground)].map((change) =>
        varied(found, fault, change),
      ),
      ...tooFew(found, ground).map((change) =>
        varied(found, fault, change, { about: boundKey(found.required.assertion) }),
      ),
    ];
  },

  relocate: (required, fault, ground) =>
    onWire(required, fault, ground, (aimed, sealed, now) => {
      const lists = sealed.map(({ json }) => valueAt(json, fault.path)).filter((each) => each !== undefined);
      // A list that a check empties again is known by what it held.
      const healthy = lists.findLast((each) => changed(each, fault) !== undefined) ?? lists.at(-1) ?? [];
      const facts = factsIn(healthy);
      const declared = withChanges(healthy, ground.changes);
      const isKind = (value: Json) =>
        isLeaf(value) ? value === declared : Array.isArray(value) === Array.isArray(healthy);
      const made = leavesOf(healthy).filter(({ value }) => holdsMade(value, ground.rename(String(value)), ground));
      const hasOwnItem = (list: Json) =>
        made.some((old) => leavesOf(list).some(({ value }) => holdsMade(old.value, value, ground)));
      const holds = (value: Json) =>
        isKind(value) && (same(value, declared) || overlap(factsIn(value), facts) > 0.2 || hasOwnItem(value));
      const found = findField(
        { path: fault.path, isKind, holds, takesOtherData: takesOtherData(required, ground) },
        sealed,
        now,
        ground.moves,
      );
      if (found.state !== 'found') return found;
      const path = [...found.path, ...unwrapped(found.value, healthy)];
      const copy = fault.copy && copyIn(valueAt(found.value, path.slice(found.path.length)), healthy, fault.copy);
      return { state: 'found', fault: { ...aimed, path, ...(copy && { copy }) }, path: [fault.path, path] };
    }),
};
