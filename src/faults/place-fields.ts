import type { IntendedChange, Json } from '../model/common.js';
import type { CollectionFault, Field, JsonPath, ValueFault, WireFault } from '../model/fault.js';
import { isLeaf, isObject, lastKey, type Node, nodesOf, pathShape, valueAt } from '../model/json.js';
import { withChanges } from '../model/predicate.js';
import { distinct, same } from '../support/collections.js';
import { alike, overlap, shapeOf } from '../support/likeness.js';
import type { Call } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import { factsOf, on } from './place-routes.js';

export type FieldPlace =
  | { state: 'placed'; fault: WireFault; changed?: { from: Json; to: Json } }
  /** The responses lack it, and hold nothing new that could be it. */
  | { state: 'missing' }
  | { state: 'lost'; reason: string };

const parentOf = (call: Call, path: JsonPath) => valueAt(call.json, path.slice(0, -1));
const neighbours = (parent: Json | undefined) =>
  new Set(
    isObject(parent)
      ? Object.entries(parent).flatMap(([key, value]) => (isLeaf(value) ? [key, `=${value}`] : [key]))
      : [],
  );

interface Spot extends Node {
  call: Call;
}

const spotsOf = (calls: Call[]): Spot[] =>
  calls
    .toReversed()
    .slice(0, 30)
    .flatMap((call) => nodesOf(call.json).map((node) => ({ ...node, call })));

function likeness(old: Spot, now: Spot): number {
  const indexes = ({ path }: Spot) => path.filter((key) => typeof key === 'number').join();
  return (
    alike(lastKey(old.path), lastKey(now.path)) * 3 +
    alike(pathShape(old.path), pathShape(now.path)) * 2 +
    overlap(neighbours(parentOf(old.call, old.path)), neighbours(parentOf(now.call, now.path))) * 2 +
    Number(indexes(old) === indexes(now)) / 2
  );
}

/** The same fact in another form: 4250 as "4250", or as 42.5. */
function restates(old: Json, now: Json): boolean {
  if (typeof old === 'string' && typeof now === 'string' && old.toLowerCase() === now.toLowerCase()) return true;
  const [a, b] = [old, now].map((value) =>
    typeof value === 'number' || /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN,
  );
  return [1, 100, 0.01].some((scale) => Math.abs(Number(a) * scale - Number(b)) < 1e-9);
}

/** Where a sealed value or list now stands, among the places that are new. */
function moved(old: Spot, before: Spot[], now: Spot[], holds: (spot: Spot) => boolean): Spot | 'ambiguous' | undefined {
  const shapes = (spots: Spot[]) =>
    new Set(spots.filter(({ value }) => isLeaf(value) === isLeaf(old.value)).map(({ path }) => pathShape(path)));
  const [known, current] = [shapes(before), shapes(now)];
  const fresh = distinct(
    now.filter((spot) => !known.has(pathShape(spot.path)) && holds(spot)),
    ({ path }) => path.join(),
  );
  // Other facts with the same value that moved too each claim a place of their own.
  const rivals = distinct(
    [old, ...before.filter((spot) => !current.has(pathShape(spot.path)) && same(spot.value, old.value))],
    ({ path }) => path.join(),
  );
  const pairs = rivals
    .flatMap((from) => fresh.map((to) => ({ from, to, score: likeness(from, to) })))
    .sort((a, b) => b.score - a.score);
  const taken = new Set<Spot>();
  for (const { from, to, score } of pairs) {
    if (taken.has(from) || taken.has(to)) continue;
    if (from === old)
      return pairs.some(
        (other) => other.from === old && other.to !== to && !taken.has(other.to) && score - other.score < 0.05,
      )
        ? 'ambiguous'
        : to;
    taken.add(from).add(to);
  }
  return undefined;
}

function placeInJson(
  fault: ValueFault | CollectionFault,
  path: JsonPath,
  sealed: Call[],
  calls: Call[],
  changes: IntendedChange[],
): FieldPlace {
  const [before, now] = [spotsOf(sealed), spotsOf(calls)];
  const atPath = (spots: Spot[]) => spots.filter((spot) => same(spot.path, path));
  const old =
    atPath(before).find(({ value }) => fault.kind !== 'value' || same(value, fault.value)) ?? atPath(before)[0];
  const healthy = fault.kind === 'value' ? fault.value : (old?.value ?? []);
  const declared = withChanges(healthy, changes);
  const isKind = ({ value }: Spot) =>
    fault.kind === 'value' ? isLeaf(value) : Array.isArray(value) === Array.isArray(healthy) && !isLeaf(value);
  const holds = (spot: Spot) => {
    if (fault.kind === 'collection')
      return (
        isKind(spot) &&
        overlap(factsOf({ ...spot.call, json: spot.value }), factsOf({ ...spot.call, json: healthy })) > 0.2
      );
    return (
      same(spot.value, healthy) ||
      same(spot.value, declared) ||
      (!!fault.volatile && typeof spot.value === typeof healthy && spot.value !== null)
    );
  };
  const put = (spot: Spot): FieldPlace => {
    if (fault.kind === 'collection') return { state: 'placed', fault: { ...fault, path: spot.path } };
    const changed = holds(spot) ? undefined : { from: healthy, to: spot.value };
    return { state: 'placed', fault: { ...fault, field: { in: 'json', path: spot.path }, value: spot.value }, changed };
  };

  const here = atPath(now).filter(isKind);
  const kept = here.find(holds);
  if (kept || !old)
    return (kept ?? here[0])
      ? put(kept ?? (here[0] as Spot))
      : { state: 'lost', reason: 'the response no longer has that field' };
  // An item that only changed its position in a list is still the same item.
  const shifted = now
    .filter((spot) => pathShape(spot.path) === pathShape(path) && holds(spot))
    .sort((a, b) => likeness(old, b) - likeness(old, a))[0];
  if (shifted && (!here[0] || likeness(old, shifted) + 0.5 > likeness(old, here[0]))) return put(shifted);
  if (here[0]) return put(here[0]);
  const akin = (spot: Spot) => alike(pathShape(old.path), pathShape(spot.path)) > 0;
  const named = (spot: Spot) => isKind(spot) && lastKey(spot.path) === lastKey(path);
  const looksSame = (spot: Spot) =>
    fault.kind !== 'value' || !fault.volatile || akin(spot) || shapeOf(String(spot.value)) === shapeOf(String(healthy));
  const found =
    moved(old, before, now, (spot) => holds(spot) && looksSame(spot)) ??
    moved(old, before, now, (spot) => akin(spot) && restates(healthy, spot.value));
  if (found === 'ambiguous')
    return { state: 'lost', reason: 'its value now stands in several new places, and none is the likelier' };
  if (found) return { ...put(found), changed: undefined } as FieldPlace;
  const renumbered = moved(old, before, now, named);
  if (renumbered && renumbered !== 'ambiguous') return put(renumbered);
  const known = new Set(before.map((spot) => pathShape(spot.path)));
  return now.some((spot) => !known.has(pathShape(spot.path)))
    ? { state: 'lost', reason: 'no new field holds its value' }
    : { state: 'missing' };
}

function placeElsewhere(
  fault: ValueFault,
  field: Exclude<Field, { in: 'json' }>,
  sealed: Call[],
  calls: Call[],
  changes: IntendedChange[],
): FieldPlace {
  const declared = withChanges(fault.value, changes);
  if (field.in === 'header') {
    const values = calls.toReversed().flatMap((call) => headerOf(call.responseHeaders, field.name) ?? []);
    const value = values.find((each) => each === fault.value || each === declared) ?? values[0];
    const changed =
      fault.volatile || value === fault.value || value === declared
        ? undefined
        : { from: fault.value, to: value ?? null };
    if (value !== undefined) return { state: 'placed', fault: { ...fault, value }, changed };
    const known = new Set(sealed.flatMap((call) => call.responseHeaders.map(([name]) => name)));
    const [name] =
      calls.flatMap((call) => call.responseHeaders).find(([each, text]) => !known.has(each) && text === declared) ?? [];
    return name
      ? { state: 'placed', fault: { ...fault, field: { in: 'header', name }, value: declared } }
      : { state: 'missing' };
  }
  const bodies = calls.toReversed().map((call) => call.responseBody?.toString() ?? '');
  for (const text of [field.text, String(declared)]) {
    const before = [field.before, ...(bodies.some((body) => body.split(text).length === 2) ? [''] : [])].find((each) =>
      bodies.some((body) => body.includes(each + text)),
    );
    if (before !== undefined)
      return { state: 'placed', fault: { ...fault, field: { in: 'text', text, before }, value: text } };
  }
  const text =
    field.before && bodies.map((body) => /^[^<\n"]+/.exec(body.split(field.before)[1] ?? '')?.[0]).find(Boolean);
  if (!text) return { state: 'lost', reason: 'the response no longer holds that text' };
  return {
    state: 'placed',
    fault: { ...fault, field: { ...field, text }, value: text },
    changed: fault.volatile ? undefined : { from: fault.value, to: text },
  };
}

/** Finds a fault's field in the responses of its route: in the same place first, and then in a place that is new. */
export function placeField(
  fault: WireFault,
  sealed: Call[],
  now: Call[],
  route: string,
  changes: IntendedChange[],
): FieldPlace {
  const aimed = { ...fault, route };
  const [before, calls] = [on(sealed, fault.route), on(now, route).filter(({ status }) => status > 0)];
  if (aimed.kind === 'transport') return { state: 'placed', fault: aimed };
  if (aimed.kind === 'collection') return placeInJson(aimed, aimed.path, before, calls, changes);
  const { field } = aimed;
  return field.in === 'json'
    ? placeInJson(aimed, field.path, before, calls, changes)
    : placeElsewhere(aimed, field, before, calls, changes);
}
