import type { IntendedChange, Json } from '../../model/common.js';
import type { JsonPath } from '../../model/fault.js';
import {
  isLeaf,
  isObject,
  lastKey,
  likePlace,
  type Node,
  nodesOf,
  pathShape,
  pathText,
  valueAt,
} from '../../model/json.js';
import { distinct, same } from '../../support/collections.js';
import { alike, overlap } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import type { Call } from '../../traffic/calls.js';

export type FieldPlace =
  /** `intact` is false where the field is there, with another value. */
  | ({ state: 'found'; intact: boolean } & Node)
  /** The responses lack it, and hold nothing new that could be it. */
  | { state: 'missing' }
  | { state: 'lost'; reason: string; move?: IntendedChange };

export interface FieldSearch {
  path: JsonPath;
  /** Its sealed value, where the path had several. */
  healthy?: Json;
  /** True for a value that could be a changed version of it, and for one that is it. */
  isKind(value: Json): boolean;
  holds(value: Json): boolean;
  /** What it may look like in a new place, best first. The default is `holds`. */
  elsewhere?: ((node: Node) => boolean)[];
  /** Turns the names and ids that the sealed run made into this run's. */
  rename?(text: string): string;
  /** The assertion holds for however many items there are. */
  takesOtherData?: boolean;
}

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
  const beside = neighbours(parentOf(now.call, now.path));
  const indexes = ({ path }: Spot) => path.filter((key) => typeof key === 'number').join();
  return (
    alike(lastKey(old.path), lastKey(now.path)) * 3 +
    alike(pathShape(old.path), pathShape(now.path)) * 2 +
    overlap(neighbours(parentOf(old.call, old.path)), beside) * 2 +
    Number(indexes(old) === indexes(now)) / 2 +
    // An object's key may have become a field of a list's item.
    Number(old.path.some((key) => typeof key === 'string' && beside.has(`=${key}`))) * 2
  );
}

/** Where a sealed value or list now stands, among the places that are new. More than one is a tie. */
function moved(old: Spot, before: Spot[], now: Spot[], holds: (spot: Spot) => boolean): Spot[] {
  const isOfItsKind = ({ value }: Spot) =>
    isLeaf(value) === isLeaf(old.value) && Array.isArray(value) === Array.isArray(old.value);
  const shapes = (spots: Spot[]) => new Set(spots.filter(isOfItsKind).map(({ path }) => pathShape(path)));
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
      return pairs
        .filter((other) => other.from === old && !taken.has(other.to) && score - other.score < 0.05)
        .map((each) => each.to);
    taken.add(from).add(to);
  }
  return [];
}

/** Items that earlier runs left in a list may hold the same value where the run's own item once stood. */
function inOwnItem(old: Spot, here: Spot, now: Spot[], { holds, rename = (text) => text }: FieldSearch): Spot {
  if (!old.path.some((key) => typeof key === 'number')) return here;
  const factsOf = ({ call, path, value }: Spot) => new Set([...neighbours(parentOf(call, path)), `=${value}`]);
  const sealed = factsOf(old);
  const was = new Set([...sealed].map(rename));
  // What the run made outweighs a running number, which an earlier run's item may have now.
  const made = [...was].filter((fact) => !sealed.has(fact));
  const isOwn = (spot: Spot) => made.some((fact) => factsOf(spot).has(fact));
  const shared = (spot: Spot) => overlap(was, factsOf(spot)) + Number(isOwn(spot));
  if (overlap(was, factsOf(here)) === 1) return here;
  // The run may have taken its item away again by the last answer.
  return now
    .filter(({ path, value }) => pathShape(path) === pathShape(here.path) && holds(value))
    .filter((spot) => spot.call === here.call || (!isOwn(here) && isOwn(spot)))
    .reduce((best, spot) => (shared(spot) > shared(best) ? spot : best), here);
}

/** Finds a field in some responses: in the same place first, and then in a place that is new. */
export function findField(search: FieldSearch, sealed: Call[], calls: Call[], moves: IntendedChange[]): FieldPlace {
  const { path, healthy, isKind, holds, elsewhere = [({ value }) => holds(value)] } = search;
  const [before, now] = [spotsOf(sealed), spotsOf(calls).filter(({ value }) => isKind(value))];
  const at = (spot: Spot, intact = holds(spot.value)): FieldPlace => ({
    state: 'found',
    path: spot.path,
    value: spot.value,
    intact,
  });
  const said = moves.find(({ from }) => from === pathText(path))?.to;
  const named = said === undefined ? undefined : now.find((spot) => pathText(spot.path) === said);
  if (named) return at(named);

  const atPath = (spots: Spot[]) => spots.filter((spot) => spot.path.at(-1) === path.at(-1) && same(spot.path, path));
  const old = atPath(before).find(({ value }) => same(value, healthy)) ?? atPath(before)[0];
  const here = atPath(now).find(({ value }) => holds(value)) ?? atPath(now)[0];
  if (here && (!old || holds(here.value))) return at(old ? inOwnItem(old, here, now, search) : here);
  if (!old) return { state: 'lost', reason: 'the response no longer has that field' };
  // A list of other data, such as today's part of a history, has lost no item by being shorter.
  const placeIn = memo((call: Call) => likePlace(old.call.json, call.json, path));
  const like = search.takesOtherData && now.find((spot) => same(spot.path, placeIn(spot.call)));
  if (like && !here && holds(like.value)) return at(like);
  // An item that only changed its position in a list is still the same item.
  const [shifted] = now
    .filter((spot) => pathShape(spot.path) === pathShape(path) && holds(spot.value))
    .sort((a, b) => likeness(old, b) - likeness(old, a));
  if (shifted && (!here || likeness(old, shifted) + 0.5 > likeness(old, here))) return at(shifted);
  if (like && !before.some((spot) => same(spot.value, like.value) && same(spot.path, like.path))) return at(like);
  if (here) return at(here);

  const all = spotsOf(calls);
  const [found, rival] = elsewhere.map((fits) => moved(old, before, all, fits)).find((each) => each.length > 0) ?? [];
  if (found && rival) {
    const reason = `its value now stands in both \`${pathText(found.path)}\` and \`${pathText(rival.path)}\``;
    return { state: 'lost', reason, move: { from: pathText(path), to: pathText(found.path) } };
  }
  if (found) return at(inOwnItem(old, found, now, search), true);
  const [namesake, another] = moved(
    old,
    before,
    all,
    (spot) => isKind(spot.value) && lastKey(spot.path) === lastKey(path),
  );
  if (namesake && !another) return at(namesake);
  const known = new Set(before.map((spot) => pathShape(spot.path)));
  return all.some((spot) => !known.has(pathShape(spot.path)))
    ? { state: 'lost', reason: 'no new field holds its value' }
    : { state: 'missing' };
}
