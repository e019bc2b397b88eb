// What a patch may newly spare: some of the items that the sealed faults only stand for, or a text that it supplies.
import { isLeaf, isObject, leavesOf, type Node, pathShape, valueAt } from '../../model/json.js';
import { distinct, groupBy, same } from '../../support/collections.js';
import type { Call } from '../../traffic/calls.js';
import { on } from '../find/routes.js';
import { type Ground, type Relocated, tentative } from '../ground.js';
import { nudge } from '../nudge.js';
import type { ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';
import { beyondRenames } from './validated.js';

const MAX_ITEMS = 8;

/** The fields of each item that a value stands in, from the outermost. */
const factsAround = ({ json }: Call, { path }: Node) =>
  path.flatMap((key, i) => {
    const item = typeof key === 'number' ? valueAt(json, path.slice(0, i + 1)) : undefined;
    return Object.entries(isObject(item) ? item : {}).filter(([, value]) => isLeaf(value));
  });

/** Those go first that hold a value which the patch names, and then one for each value of a field that it names. */
export function likeliest(places: Node[], call: Call, gained: string[]): Node[] {
  const isNamed = (value: unknown) =>
    gained.some((word) => word.length > 2 && String(value).toLowerCase().includes(word.toLowerCase()));
  const facts = new Map(places.map((place) => [place, factsAround(call, place)]));
  const sortOf = (place: Node) => JSON.stringify(facts.get(place)?.filter(([key]) => gained.includes(key)));
  const named = places.filter((place) => facts.get(place)?.some(([, value]) => isNamed(value)));
  return [
    ...new Set([...distinct(named, sortOf).slice(0, MAX_ITEMS / 2), ...distinct(places, sortOf), ...places]),
  ].slice(0, MAX_ITEMS);
}

/** The sealed faults in values for the open assertions, one for each assertion and kind of place. */
const watched = ({ baseline, open }: Ground) => [
  ...groupBy(
    baseline.faults.flatMap(({ id: _id, fault, ...caught }) =>
      fault.kind === 'value' && open.has(caught.assertion ?? -1) && !fault.once ? { fault, caught } : [],
    ),
    ({ fault: { route, field }, caught }) =>
      `${caught.assertion} ${route} ${field.in === 'json' ? pathShape(field.path) : JSON.stringify(field)}`,
  ).values(),
];

/** Where the first and the last item of a list stand for all, a patch may except one between them. */
export function otherItems(ground: Ground): Relocated[] {
  const { gained } = beyondRenames(ground);
  return (gained.length > 0 ? watched(ground) : []).flatMap((all) => {
    const { fault, caught } = all.find((each) => each.fault.nudge !== 'absent') ?? all[0] ?? {};
    const call = on(ground.traffic.sealed, fault?.route ?? '').findLast(({ direct }) => direct);
    const paths = all.flatMap((each) => (each.fault.field.in === 'json' ? [each.fault.field.path] : []));
    // A fault that counts in one item alone is in one that the check has picked out.
    if (!fault || !caught || !call || distinct(paths, String).length < 2) return [];
    const places = leavesOf(call.json).filter(
      ({ path }) => pathShape(path) === pathShape(paths[0] ?? []) && !paths.some((each) => same(each, path)),
    );
    return likeliest(places, call, gained).flatMap(({ path, value }) => {
      const other: ValueFault = { ...fault, field: { in: 'json', path }, value };
      const place = relocateValue(tentative(other, caught).required, other, ground);
      return place.state === 'found' && !place.changed ? place : [];
    });
  });
}

/** The same place with another name before it, which leaves a reader of that name with nothing. */
function misnamed({ field, ...fault }: ValueFault): ValueFault | undefined {
  if (field.in !== 'text' || !/\p{L}/u.test(field.before)) return undefined;
  const text = field.before + field.text;
  return {
    ...fault,
    field: { in: 'text', before: '', text },
    value: text,
    to: nudge(field.before, 'next') + field.text,
  };
}

/** A patch that spells an expected text out once more may supply it where an answer that is not JSON lacks it. */
export const unnamedTexts = (ground: Ground): Relocated[] =>
  watched(ground).flatMap(([first]) => {
    if (!first || !ground.code.words.gained.includes(String(first.fault.value))) return [];
    const place = relocateValue(tentative(first.fault, first.caught).required, first.fault, ground);
    const now = place.state === 'found' && place.fault.kind === 'value' && misnamed(place.fault);
    const fault = misnamed(first.fault);
    return now && fault ? tentative(now, { ...first.caught, fault }) : [];
  });
