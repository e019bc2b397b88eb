// A field's fault on the target, where other fields of its answer bear on it.
import type { JsonPath } from '../../model/fault.js';
import { leavesOf, pathShape, pathText, valueAt } from '../../model/json.js';
import { distinct, same } from '../../support/collections.js';
import { fieldShapesIn } from '../../traffic/calls.js';
import { on } from '../find/routes.js';
import type { Ground } from '../ground.js';
import { type ValueFault, wrongValue } from './fault.js';

/** A release may send a text in a new field of its item too, and its page may have gone over to that one. */
export function withCopies(fault: ValueFault, sealedRoute: string, { traffic }: Ground): ValueFault {
  const { field, value } = fault;
  const calls = on(traffic.patched, fault.route);
  if (field.in !== 'json' || typeof value !== 'string' || calls.some(({ direct }) => direct)) return fault;
  const known = fieldShapesIn(on(traffic.sealed, sealedRoute));
  const isInNoOtherItem = (path: JsonPath) =>
    path.slice(0, path.findLastIndex((key) => typeof key === 'number') + 1).every((key, i) => key === field.path[i]);
  const copies = calls
    .flatMap(({ json }) => leavesOf(json))
    .filter((leaf) => leaf.value === value && !known.has(pathShape(leaf.path)))
    .flatMap(({ path }) => (isInNoOtherItem(path) && !same(path, field.path) ? [path] : []));
  return copies.length > 0 ? { ...fault, copies: distinct(copies, pathText) } : fault;
}

/** The same field, in the item before or after. */
const beside = (path: JsonPath, step: number, at: number): JsonPath => path.with(at, Number(path[at]) + step);

/**
 * A near miss puts a list out of order only where the next item had the same value. In other data, the fault is made
 * from the value of that item.
 */
export function pastItsTie(fault: ValueFault, sealed: ValueFault, { traffic }: Ground): ValueFault {
  const step = { next: 1, previous: -1 }[String(fault.nudge)];
  if (!step || fault.to !== undefined || fault.field.in !== 'json' || sealed.field.in !== 'json') return fault;
  const [was, is] = [sealed.field.path, fault.field.path];
  const [before, now] = [on(traffic.sealed, sealed.route).at(-1)?.json, on(traffic.patched, fault.route).at(-1)?.json];
  const at = was.findLastIndex(
    (key, i) => typeof key === 'number' && same(valueAt(before, beside(was, step, i)), sealed.value),
  );
  const next = typeof is[at] === 'number' ? valueAt(now, beside(is, step, at)) : undefined;
  const isUntied = next !== undefined && !Number.isNaN(Number(next)) && !same(next, fault.value);
  return isUntied ? { ...fault, to: wrongValue(fault, next) } : fault;
}
