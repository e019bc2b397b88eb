// Faults in values that no assertion points to.
import type { Json } from '../model/common.js';
import type { ValueFault } from '../model/fault.js';
import { lastKey, leavesOf, nodesOf, pathShape } from '../model/json.js';
import { distinct } from '../support/collections.js';
import { callsBefore, callsOf, isHealthy } from '../traffic/calls.js';
import type { Seen } from './baseline.js';
import { ladder, listProbes, type View, valueFault } from './ladder.js';
import type { Probe } from './probe.js';

const PLUMBING = /(^|_|[a-z](?=[A-Z]))(id|token|key|secret|url|href|cursor|at|time|date|typename)$/i;
const STATE = /state|status|^ok$|success|error|^is[A-Z_]/i;
const TIME = /^\d{4}-\d\d-\d\d/;

/** The times, links and ids that `sweep` passes over, for an assertion on a value that the check works out itself. */
export function sweepPlumbing(view: View, assertion: Seen): Probe[] {
  const all = callsOf(view.run.recording, view.home);
  // A value that a later request carries would only break that request.
  const isReused = (value: Json) => all.some(({ url, requestBody }) => `${url} ${requestBody}`.includes(String(value)));
  const calls = callsBefore(view.run, assertion.at, view.home).filter((call) => call.direct && isHealthy(call));
  return calls.slice(-1).flatMap((call) =>
    distinct(leavesOf(call.json), ({ path }) => pathShape(path))
      .filter(({ path, value }) => value !== null && PLUMBING.test(lastKey(path)) && !isReused(value))
      .slice(0, 6)
      .flatMap(({ path, value }): Probe[] => {
        const fault = valueFault(view, call, { in: 'json', path }, value);
        const isTime = typeof value === 'string' && TIME.test(value);
        // A recent time is another in every run, even where two runs came within one second.
        const at = (more: Partial<ValueFault>): Probe => ({
          fault: { ...fault, ...(isTime ? { volatile: true } : {}), ...more },
        });
        const wrong = isTime
          ? ['2001', '2101'].map((year) => at({ to: `${year}-01-01${value.slice(10).replace(/\d/g, '0')}` }))
          : [at({ nudge: typeof value === 'number' ? 'far-below' : 'scramble' })];
        return [at({ nudge: 'absent' }), ...wrong];
      }),
  );
}

/** Values that no assertion names but that may still decide one, as a field in an `every` or a state behind a heading. */
export function sweep(view: View, thorough: boolean): Probe[] {
  const calls = distinct(callsOf(view.run.recording, view.home).filter(isHealthy).toReversed(), ({ route }) => route);
  const probes = calls.flatMap((call) => {
    const deep = thorough && (call.direct || call === calls[0]);
    const all = leavesOf(call.json).filter(
      ({ path, value }) =>
        !PLUMBING.test(lastKey(path)) && (deep || typeof value === 'boolean' || STATE.test(lastKey(path))),
    );
    const ends = distinct(
      [
        ...distinct(all, ({ path }) => pathShape(path)),
        ...(deep ? distinct(all.toReversed(), ({ path }) => pathShape(path)) : []),
      ],
      ({ path }) => path.join(),
    );
    const lists = deep
      ? nodesOf(call.json)
          .filter(({ value }) => Array.isArray(value))
          .slice(0, 3)
      : [];
    return [
      ...ends
        .map(({ path, value }) => valueFault(view, call, { in: 'json', path }, value))
        .flatMap((fault) => (deep ? ladder(fault) : [{ fault }])),
      ...lists.flatMap((node) => listProbes(call, node, ['empty', 'drop', 'double', 'swap'])),
    ];
  });
  return probes.slice(0, !thorough ? 6 : view.run.snapshots.length > 0 ? 24 : 80);
}
