// A text that a check looks for in the hope of not finding it, as in `jobs.filter((job) => job.state === 'failed')`.
// No near miss of a healthy value is that text.
import { lastKey, leavesOf, type Node, pathShape } from '../../model/json.js';
import { literalsOf } from '../../model/predicate.js';
import { distinct } from '../../support/collections.js';
import type { CollectionFault } from '../collection.js';
import { on } from '../find/routes.js';
import { caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

const MAX_PLACES = 4;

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

export const soughtTexts = (ground: Ground): Relocated[] =>
  ground.pairing.pairs.flatMap(({ sealed }, assertion) => {
    const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
    if (!call || sealed.subject !== 'value' || !ground.open.has(assertion)) return [];
    const leaves = leavesOf(call.json).filter(({ value }) => typeof value === 'string');
    const { received, negated, args } = sealed;
    const listed = negated && Array.isArray(received) ? received : [];
    const sought = [
      ...(ground.sought?.(sealed) ?? []).map(({ name, text }) => ({
        text,
        places: leaves.filter(({ path }) => lastKey(path) === name),
      })),
      ...literalsOf({ args }).map((text) => ({ text, places: leaves.filter(({ value }) => listed.includes(value)) })),
    ];
    const faults = sought
      .filter(({ text, places }) => !places.some(({ value }) => value === text))
      .flatMap(({ text: to, places }) =>
        endsOf(places).map(
          ({ path, value }): ValueFault => ({
            kind: 'value',
            route: call.route,
            field: { in: 'json', path },
            value,
            nudge: 'next',
            to,
          }),
        ),
      );
    const caught = caughtBy(sealed, assertion);
    return faults.flatMap((fault) => {
      const place = relocateValue(tentative(fault, caught).required, fault, ground);
      if (place.state !== 'found' || place.fault.kind !== 'value') return [];
      const [was, is] = [inNewItem(fault), inNewItem(place.fault)];
      return [{ ...place, changed: undefined }, ...(was && is ? [tentative(is, { ...caught, fault: was })] : [])];
    });
  });
