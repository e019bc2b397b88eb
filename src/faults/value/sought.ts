// A value that a check looks for in the hope of not finding it, as in `jobs.filter((job) => job.state === 'failed')`
// or `job.lag > 300`. No near miss of a healthy value is that text, and a far one says nothing of that limit.
import type { Json } from '../../model/common.js';
import { lastKey, leavesOf, type Node, pathShape } from '../../model/json.js';
import { literalsOf } from '../../model/predicate.js';
import { distinct } from '../../support/collections.js';
import type { CollectionFault } from '../collection.js';
import { on } from '../find/routes.js';
import { caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { isDate } from './edge.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

const MAX_PLACES = 4;
const MAX_FAULTS = 16;

/** Of each kind of place, the first and the last. */
const endsOf = (leaves: Node[]) =>
  [...new Set([leaves, leaves.toReversed()].flatMap((all) => distinct(all, ({ path }) => pathShape(path))))].slice(
    0,
    MAX_PLACES,
  );

/** The same text in a copy of its item. Other assertions may watch the items that are there. */
function inNewItem({ route, field, to = null }: ValueFault): CollectionFault | undefined {
  const path = field.in === 'json' ? field.path : [];
  const at = path.findLastIndex((key) => typeof key === 'number');
  return at < 0
    ? undefined
    : { kind: 'collection', change: 'join', route, path: path.slice(0, at), copy: { path: path.slice(at), to } };
}

/** A span of time may be spelled in milliseconds, seconds or days. One past a century is none. */
const UNITS_MS = [1, 1000, 86_400_000];
const CENTURY_MS = 3e12;
const NEARLY = 0.97;

/** The values at a limit: each side of a number, and for a time, nearly that far from now. */
function atTheLimit(limit: number, healthy: Json, now: number): Json[] {
  const spans = UNITS_MS.map((unit) => limit * unit).filter((span) => span >= 1000 && span < CENTURY_MS);
  // Time passes between the two runs that are compared, so the limit itself would not do.
  const offsets = spans.flatMap((span) => [span * NEARLY, -span / NEARLY]);
  if (isDate(healthy)) return offsets.map((offset) => new Date(now + offset).toISOString());
  const near = healthy === '' || Number.isNaN(Number(healthy)) ? [] : [limit - 1, limit, limit + 1];
  return typeof healthy === 'number' ? near : near.map(String);
}

export const soughtValues = (ground: Ground): Relocated[] =>
  ground.pairing.pairs.flatMap(({ sealed }, assertion) => {
    const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
    if (!call || sealed.subject !== 'value' || !ground.open.has(assertion)) return [];
    const leaves = leavesOf(call.json).filter(({ value }) => /string|number/.test(typeof value));
    const { received, negated, args } = sealed;
    const listed = negated && Array.isArray(received) ? received : [];
    const sought = [
      ...(ground.criteria?.(sealed) ?? []).map(({ name, value }) => ({
        value,
        places: leaves.filter(({ path }) => lastKey(path) === name),
      })),
      ...literalsOf({ args }).map((value) => ({ value, places: leaves.filter((leaf) => listed.includes(leaf.value)) })),
    ];
    const at = ({ path, value }: Node, to: Json): ValueFault => ({
      ...{ kind: 'value', route: call.route, field: { in: 'json', path }, value, nudge: 'next', to },
      ...(isDate(value) && { volatile: true }),
    });
    const faults = sought.flatMap(({ value, places }) => {
      if (typeof value === 'number')
        return places
          .slice(0, 1)
          .flatMap((leaf) => atTheLimit(value, leaf.value, ground.run.startedAt).map((to) => at(leaf, to)));
      return places.some((leaf) => leaf.value === value) ? [] : endsOf(places).map((leaf) => at(leaf, value));
    });
    const caught = caughtBy(sealed, assertion);
    return faults.slice(0, MAX_FAULTS).flatMap((fault) => {
      const place = relocateValue(tentative(fault, caught).required, fault, ground);
      if (place.state !== 'found' || place.fault.kind !== 'value') return [];
      const [was, is] = [inNewItem(fault), inNewItem(place.fault)];
      return [{ ...place, changed: undefined }, ...(was && is ? [tentative(is, { ...caught, fault: was })] : [])];
    });
  });
