// Faults in values that no assertion points to, such as a field in an `every` or a state behind a heading.
import type { Seen } from '../../model/comparison.js';
import { lastKey, leavesOf, type Node, pathShape } from '../../model/json.js';
import { distinct } from '../../support/collections.js';
import { type Call, callsBefore, callsOf, isHealthy } from '../../traffic/calls.js';
import type { Probe, View } from '../probe.js';
import { sweptCalls } from '../sources.js';
import { isDate } from './edge.js';
import type { ValueFault } from './fault.js';
import { ladder, valueFault } from './ladder.js';

/** Where not every value is tried, these names go first. */
const STATE = /state|status|^ok$|success|error|^is[A-Z_]/i;

const faultAt = (view: View, call: Call, { path, value }: Node) => valueFault(view, call, { in: 'json', path }, value);
const isTime = ({ value }: ValueFault) => isDate(value);

/** The first and the last item of a list stand for all of its items. */
export function endsOf(leaves: Node[], both: boolean): Node[] {
  const firsts = (all: Node[]) => distinct(all, ({ path }) => pathShape(path));
  return [...new Set([...firsts(leaves), ...(both ? firsts(leaves.toReversed()) : [])])];
}

/** True for a value that a later request carries. Changing it would only break that request. */
function isCarried(view: View, call: Call, { value }: ValueFault): boolean {
  const calls = callsOf(view.run.recording, view.home);
  const text = String(value);
  return calls
    .slice(calls.indexOf(call) + 1)
    .some(
      ({ url, requestBody, requestHeaders }) =>
        new URL(url).pathname.split('/').includes(text) ||
        (text.length >= 8 && `${url} ${requestBody} ${requestHeaders}`.includes(text)),
    );
}

/** A near miss of a time or a made-up value is as good as the value, so these get far ones. */
function farMisses(fault: ValueFault): Probe[] {
  const { value } = fault;
  // A recent time is another in every run, even where two runs came within one second.
  const at = (more: Partial<ValueFault>) => ({
    fault: { ...fault, ...(isTime(fault) ? { volatile: true } : {}), ...more },
  });
  const wrong = isTime(fault)
    ? ['2001', '2101'].map((year) => at({ to: `${year}-01-01${String(value).slice(10).replace(/\d/g, '0')}` }))
    : [at({ nudge: typeof value === 'number' ? 'far-below' : 'scramble' })];
  return [at({ nudge: 'absent' }), ...wrong];
}

export function sweep(view: View, unreached: Seen[]): Probe[] {
  const calls = sweptCalls(view, unreached);
  const constants = calls.flatMap(({ call, deep }) => {
    const isState = ({ path, value }: Node) => typeof value === 'boolean' || STATE.test(lastKey(path));
    return endsOf(
      leavesOf(call.json).filter((leaf) => deep || isState(leaf)),
      deep,
    )
      .slice(0, 120)
      .map((leaf) => faultAt(view, call, leaf))
      .filter((fault) => !fault.volatile && !isTime(fault) && !isCarried(view, call, fault))
      .flatMap((fault): Probe[] => (deep ? ladder(fault) : [{ fault }]));
  });
  const made = unreached
    .filter(({ subject }) => subject === 'value')
    .flatMap(({ at }) => callsBefore(view.run, at, view.home).findLast((call) => call.direct && isHealthy(call)) ?? [])
    .flatMap((call) =>
      endsOf(leavesOf(call.json), true)
        .map((leaf) => faultAt(view, call, leaf))
        .filter((fault) => fault.value !== null && (fault.volatile || isTime(fault)) && !isCarried(view, call, fault))
        .sort((a, b) => Number(isTime(b)) - Number(isTime(a)))
        .slice(0, 6)
        .flatMap(farMisses),
    );
  const room = calls.some(({ deep }) => deep) ? (view.run.snapshots.length > 0 ? 24 : 80) : 6;
  return [...constants.slice(0, room), ...made];
}
