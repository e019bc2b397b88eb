// The probes for one value or list, once it is known where it stands.
import type { Json } from '../model/common.js';
import type { Field, ListChange, Nudge, TransportEffect, ValueFault } from '../model/fault.js';
import { type Node, valueAt } from '../model/json.js';
import { accepts } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { same } from '../support/collections.js';
import { type Call, callsOf } from '../traffic/calls.js';
import type { Seen } from './baseline.js';
import { changedList } from './inject.js';
import { nudge } from './nudge.js';
import type { Probe } from './probe.js';

/** The healthy run that faults are aimed by. */
export interface View {
  run: Run;
  home: string;
  /** More healthy runs, which show the values that vary. */
  others: Run[];
}

export const delayPast = (limitMs: number): TransportEffect => ({ type: 'delay', ms: Math.round(limitMs * 1.2 + 400) });

/** The route after which this call comes, where its own route was used earlier too and a fault must skip that use. */
export function anchorOf(
  call: Call,
  calls: Call[],
  alike: (earlier: Call) => boolean = () => true,
): { after?: string } {
  const before = calls.slice(0, calls.indexOf(call));
  const last = before.findLastIndex(
    (each) =>
      each.route === call.route &&
      alike(each) &&
      before.slice(before.indexOf(each)).some((later) => later.write && later.route !== call.route),
  );
  const anchor =
    last < 0
      ? undefined
      : before
          .slice(last + 1)
          .find((each) => each.write && !before.slice(0, last + 1).some(({ route }) => route === each.route));
  return anchor ? { after: anchor.route } : {};
}

export function valueFault(view: View, call: Call, field: Field, value: Json): ValueFault {
  const read = (each: Call) =>
    field.in === 'json'
      ? valueAt(each.json, field.path)
      : field.in === 'header'
        ? each.responseHeaders.find(([name]) => name === field.name)?.[1]
        : value;
  const varies = view.others.some(
    (other) =>
      !callsOf(other.recording, view.home).some((each) => each.route === call.route && same(read(each), value)),
  );
  const anchor = anchorOf(call, callsOf(view.run.recording, view.home), (each) => same(read(each), value));
  return {
    kind: 'value',
    route: call.route,
    field,
    value,
    nudge: 'next',
    ...(varies ? { volatile: true } : {}),
    ...anchor,
  };
}

/** Near misses of one value: a few first, and the finer ones only where the check proves to look at it. */
export function ladder(fault: ValueFault, assertion?: Seen, index?: number): Probe[] {
  const exact = assertion && same(assertion.received, fault.value);
  const step = (how: Nudge, more: Partial<ValueFault> = {}): Probe[] => {
    const wrong = more.to ?? nudge(fault.value, how);
    if (same(wrong, fault.value) || (exact && accepts(assertion, wrong))) return [];
    return [{ fault: { ...fault, nudge: how, ...more }, aim: index }];
  };
  const steps = (...hows: Nudge[]) => hows.flatMap((how) => step(how));
  // Each failure of a polled assertion costs its whole time limit.
  if (assertion?.timeoutMs !== undefined) return steps('next', 'absent', 'case', 'prefix', 'suffix').slice(0, 3);
  const bound = exact && /^toBe(Less|Greater)Than/.test(assertion.matcher) ? Number(assertion.args[0]) : undefined;
  const edge =
    bound === undefined ? [] : [bound, bound - 1, bound + 1].flatMap((to) => step('next', { to })).slice(0, 1);
  const fine = [...steps('previous', 'fraction', 'prefix', 'suffix', 'case', 'null'), ...step('next', { once: true })];
  const coarse = [...edge, ...steps('far-below', 'far-above', 'scramble', 'truncate', 'prefix', 'suffix', 'null')];
  const [first] = step('next');
  if (!first) return [...coarse, ...step('absent')];
  return [
    { ...first, ifCaught: fine, ifMissed: assertion ? coarse : [] },
    ...step('absent').map((probe) => ({ ...probe, ifCaught: assertion ? [] : coarse })),
  ];
}

export function listProbes(call: Call, node: Node, changes: ListChange[], aim?: number): Probe[] {
  return changes
    .filter((change) => changedList(node.value, change) !== undefined)
    .map((change) => ({ fault: { kind: 'collection', route: call.route, path: node.path, change }, aim }));
}

export const listAbove = (call: Call, leaf: Node): Node | undefined => {
  const path = leaf.path.slice(
    0,
    Math.max(
      leaf.path.findLastIndex((key) => typeof key === 'number'),
      0,
    ),
  );
  const value = valueAt(call.json, path);
  return Array.isArray(value) ? { path, value } : undefined;
};
