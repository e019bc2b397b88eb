// The probes for one value, once it is known where it stands.
import type { Json } from '../../model/common.js';
import type { Seen } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import { valueAt } from '../../model/json.js';
import { accepts } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { type Call, callsOf } from '../../traffic/calls.js';
import { renaming } from '../find/made-values.js';
import type { Probe, View } from '../probe.js';
import { anchorOf } from '../sources.js';
import { type Field, type ValueFault, wrongValue } from './fault.js';

export function valueFault(view: View, call: Call, field: Field, value: Json): ValueFault {
  const read = (each: Call) =>
    field.in === 'json'
      ? valueAt(each.json, field.path)
      : field.in === 'header'
        ? each.responseHeaders.find(([name]) => name === field.name)?.[1]
        : value;
  const calls = callsOf(view.run.recording, view.home);
  const isIn = (others: Call[]) => others.some((each) => each.route === call.route && same(read(each), value));
  // What this run has added to a list may still stand in the same place for the next.
  const isOwn = (others: Call[]) => typeof value === 'string' && renaming(calls, others)(value) !== value;
  const otherRuns = view.others.map(({ recording }) => callsOf(recording, view.home));
  const isIssued = view.run.made?.some((word) => word.issued && word.value === value);
  const varies = isIssued || !otherRuns.every(isIn) || otherRuns.some(isOwn);
  const anchor = anchorOf(call, calls, (each) => same(read(each), value));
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
export function ladder(fault: ValueFault, assertion?: Seen, index?: number): Probe<ValueFault>[] {
  const exact = assertion && same(assertion.received, fault.value);
  const step = (how: Nudge, more: Partial<ValueFault> = {}): Probe<ValueFault>[] => {
    const next = { ...fault, nudge: how, ...more };
    const wrong = wrongValue(next);
    return same(wrong, fault.value) || (exact && accepts(assertion, wrong)) ? [] : [{ fault: next, aim: index }];
  };
  const steps = (...hows: Nudge[]) => hows.flatMap((how) => step(how));
  if (fault.part) return steps('next', 'absent', 'truncate');
  // Each failure of a polled assertion costs its whole time limit.
  if (assertion?.timeoutMs !== undefined) return steps('next', 'absent', 'case', 'prefix', 'suffix').slice(0, 3);
  const bound = exact && /^toBe(Less|Greater)Than/.test(assertion.matcher) ? Number(assertion.args[0]) : undefined;
  const edge =
    bound === undefined ? [] : [bound, bound - 1, bound + 1].flatMap((to) => step('next', { to })).slice(0, 1);
  // Where a check compares two answers, only a fault in one of them shows.
  const once = step('next', { once: true });
  const fine = [...steps('previous', 'fraction', 'prefix', 'suffix', 'case', 'null'), ...once];
  const coarse = [...edge, ...steps('far-below', 'far-above', 'scramble', 'truncate', 'prefix', 'suffix', 'null')];
  const [first] = step('next');
  if (!first) return [...coarse, ...step('absent')];
  return [
    { ...first, ifCaught: fine, ifMissed: assertion ? [...once, ...coarse] : [] },
    ...step('absent').map((probe) => ({ ...probe, ifCaught: assertion ? [] : coarse })),
  ];
}
