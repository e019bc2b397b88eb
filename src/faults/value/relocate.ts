import { typeAsked } from '../../model/changes.js';
import type { Json } from '../../model/common.js';
import type { JsonPath, RequiredFault } from '../../model/fault.js';
import { isLeaf, isOutsideLists, lastKey, leavesOf, pathShape, pathText } from '../../model/json.js';
import { accepts, type Predicate, withChanges } from '../../model/predicate.js';
import type { Header } from '../../model/recording.js';
import { same } from '../../support/collections.js';
import { alike, shapeOf, wordsOf } from '../../support/likeness.js';
import { type Call, fieldShapesIn } from '../../traffic/calls.js';
import { headerOf } from '../../traffic/route.js';
import { inProgress } from '../../traffic/waiting.js';
import { type FieldSearch, findField } from '../find/fields.js';
import { holdsMade } from '../find/made-values.js';
import { onWire, type WirePlace } from '../find/on-wire.js';
import { on } from '../find/routes.js';
import { type Ground, pairOf, type Relocated, takesOtherData } from '../ground.js';
import { type Field, type ValueFault, wrongValue } from './fault.js';
import { listsFor, withTextForLists } from './joined.js';
import { pastItsTie, withCopies } from './neighbours.js';
import { inText } from './relocate-text.js';

type Word = Pick<Ground, 'changes' | 'moves'> &
  Partial<Pick<Ground, 'rename' | 'baseline'>> &
  Pick<FieldSearch, 'takesOtherData'>;
type Place = WirePlace<ValueFault>;

/** The same fact in another form: 4250 as "4250", or as 42.5. */
function restates(old: Json, now: Json): boolean {
  if (typeof old === 'string' && typeof now === 'string' && old.toLowerCase() === now.toLowerCase()) return true;
  const [a, b] = [old, now].map((value) =>
    typeof value === 'number' || /^-?\d+(\.\d+)?$/.test(String(value)) ? Number(value) : Number.NaN,
  );
  return [1, 100, 0.01].some((scale) => Math.abs(Number(a) * scale - Number(b)) < 1e-9);
}

/** A field may have become a new header of a like name, as a total does. */
function asHeader(fault: ValueFault, path: JsonPath, sealed: Call[], now: Call[]): Place | undefined {
  const isIt = ([name, value]: Header) =>
    value === String(fault.value) &&
    alike(name, lastKey(path)) > 0 &&
    !sealed.some(({ responseHeaders }) => headerOf(responseHeaders, name) !== undefined);
  const [name, value = ''] = now.flatMap(({ responseHeaders }) => responseHeaders).find(isIt) ?? [];
  return name ? { state: 'found', fault: { ...fault, field: { in: 'header', name }, value } } : undefined;
}

function inJson(fault: ValueFault, path: JsonPath, sealed: Call[], now: Call[], word: Word): Place {
  const { changes, moves, rename = (text) => text } = word;
  const { value: healthy, volatile } = fault;
  const part = withChanges(fault.part, changes);
  const holds = (value: Json) =>
    same(value, healthy) ||
    (!!part && String(value).includes(part)) ||
    same(value, withChanges(healthy, changes)) ||
    (!!volatile && typeof value === typeof healthy && value !== null);
  // Nothing may now be said with an empty list.
  const isKind = (value: Json) => isLeaf(value) || (healthy === null && same(value, []));
  const isAkin = (other: JsonPath) => alike(pathShape(path), pathShape(other)) > 0;
  // A list that the sealed answers had too is a fact of its own.
  const lists = listsFor(healthy, sealed).length > 0 ? [] : listsFor(healthy, now);
  const calls = lists.length > 0 ? now.map((call) => withTextForLists(healthy, call)) : now;
  const found = findField(
    {
      ...{ path, healthy, holds, rename, isKind, takesOtherData: word.takesOtherData },
      elsewhere: [
        (node) => holdsMade(healthy, node.value, word),
        (node) =>
          holds(node.value) &&
          (!volatile || isAkin(node.path) || shapeOf(String(node.value)) === shapeOf(String(healthy))),
        (node) => isAkin(node.path) && restates(healthy, node.value),
        // A flag has become a state that is named as it was: `isActive: true` and `status: "active"`.
        (node) => healthy === true && typeof node.value === 'string' && alike(lastKey(path), node.value) >= 0.5,
      ],
    },
    sealed,
    calls,
    moves,
  );
  // The faults on the whole text say what it means that this part is gone.
  if (part && (found.state !== 'found' || !String(found.value).includes(part))) return { state: 'idle' };
  if (found.state !== 'found') return asHeader(fault, path, sealed, now) ?? found;
  // Where a made name has gained more around it, such as a file's ending, the near miss is still of the name.
  const name = rename(String(healthy));
  const hasGained = fault.nudge === 'next' && !part && found.value !== name && holdsMade(healthy, found.value, word);
  const { separator } = lists.find((list) => same(list.path, found.path)) ?? {};
  return {
    state: 'found',
    fault: {
      ...fault,
      ...(separator && { separator }),
      field: { in: 'json', path: found.path },
      value: found.value,
      ...(part && { part }),
      ...(hasGained && { part: name }),
    },
    changed: found.intact ? undefined : { from: healthy, to: found.value },
    path: [path, found.path],
  };
}

/** A header may have become a field of an answer that has gained some, as a total does in an envelope. */
function inEnvelope(fault: ValueFault, name: string, sealed: Call[], now: Call[], { moves }: Word): Place {
  const known = fieldShapesIn(sealed);
  const fresh = leavesOf(now.at(-1)?.json).filter(
    ({ path }) => path.every((key) => typeof key === 'string') && !known.has(pathShape(path)),
  );
  const said = fresh.filter(({ path }) => moves.some(({ from, to }) => from === name && to === pathText(path)));
  const holding = fresh.filter(({ value }) => String(value) === fault.value);
  const [found, rival] = said.length > 0 ? said : holding;
  if (found && !rival)
    return { state: 'found', fault: { ...fault, field: { in: 'json', path: found.path }, value: found.value } };
  if (fresh.length === 0) return { state: 'missing' };
  const reason = `the header is gone, and ${rival ? 'several new fields hold' : 'no new field holds'} its value`;
  return { state: 'lost', reason, move: found && { from: name, to: pathText(found.path) } };
}

function inHeaders(fault: ValueFault, name: string, sealed: Call[], now: Call[], word: Word): Place {
  const { changes } = word;
  const declared = withChanges(fault.value, changes);
  const values = now.toReversed().flatMap((call) => headerOf(call.responseHeaders, name) ?? []);
  const kept = values.find((each) => each === fault.value || each === declared);
  const value = kept ?? values[0];
  if (value !== undefined) {
    const changed = fault.volatile || kept !== undefined ? undefined : { from: fault.value, to: value };
    return { state: 'found', fault: { ...fault, value }, changed };
  }
  const known = new Set(sealed.flatMap((call) => call.responseHeaders.map(([each]) => each)));
  const [renamed] =
    now.flatMap((call) => call.responseHeaders).find(([each, text]) => !known.has(each) && text === declared) ?? [];
  return renamed
    ? { state: 'found', fault: { ...fault, field: { in: 'header', name: renamed }, value: declared } }
    : inEnvelope(fault, name, sealed, now, word);
}

/** A text may have become JSON. It is then the field whose path was named before it. */
function asField(fault: ValueFault, { text, before }: Field & { in: 'text' }, now: Call[]): Place | undefined {
  const named = wordsOf(before);
  const [found, rival] = leavesOf(now.at(-1)?.json).filter(({ path, value }) => {
    const words = [...wordsOf(path.filter((key) => typeof key === 'string').join(' '))];
    return String(value) === text && words.length > 0 && words.every((word) => named.has(word));
  });
  if (!found || rival) return undefined;
  return { state: 'found', fault: { ...fault, field: { in: 'json', path: found.path }, value: found.value } };
}

/** Finds a fault's value in some responses: in the same place first, and then in a place that is new. */
export function findValue(fault: ValueFault, sealed: Call[], now: Call[], word: Word): Place {
  const { field } = fault;
  if (field.in === 'json') return inJson(fault, field.path, sealed, now, word);
  return field.in === 'header'
    ? inHeaders(fault, field.name, sealed, now, word)
    : (asField(fault, field, now) ?? inText(fault, field, [sealed, now], word.changes));
}

/** An id that the sealed check only carried to its next request. Once it has moved, any copy of it will do for that. */
function isCarried(required: RequiredFault, fault: ValueFault, ground: Ground): boolean {
  const { sealed } = pairOf(required, ground) ?? {};
  const isAsserted =
    !sealed || sealed.volatile || typeof sealed.received !== 'number' || sealed.received === fault.value;
  const inAddress = ({ url }: Call) => new URL(url).pathname.split('/').includes(String(fault.value));
  return !!fault.volatile && !isAsserted && ground.traffic.sealed.some(inAddress);
}

/** A field beside a list's items, such as a count of pages, that only led the check through the parts of that list. */
function onlyTurnsPages(required: RequiredFault, { field, route, value }: ValueFault, ground: Ground): boolean {
  const pair = pairOf(required, ground);
  const now = ground.routes.get(route);
  const turnsPages = (calls: Call[]) => new Set(calls.map(({ url }) => new URL(url).search)).size > 1;
  return (
    field.in === 'json' &&
    isOutsideLists(field) &&
    pair?.match === 'same' &&
    ![pair.sealed.received, ...pair.sealed.args].includes(value) &&
    turnsPages(on(ground.traffic.sealed, route)) &&
    now?.state === 'found' &&
    turnsPages(on(ground.traffic.patched, now.route))
  );
}

/** A near miss of a reworded text may fall beside the words that are asked for, where that of the old text fell on them. */
function fallsBeside(required: RequiredFault, was: ValueFault, now: ValueFault, ground: Ground): boolean {
  const verdicts = (asked: Predicate | undefined, fault: ValueFault) =>
    [fault.value, wrongValue(fault)].map((value) => asked && accepts(asked, value));
  return (
    same(verdicts(ground.baseline.assertions[required.assertion ?? -1], was), [true, false]) &&
    same(verdicts(pairOf(required, ground)?.sealed, now), [true, true])
  );
}

const wasAwaited = (calls: Call[]) =>
  calls.length > 1 &&
  !calls.some(({ write }) => write) &&
  inProgress(calls.slice(0, 1)) &&
  !inProgress(calls.slice(-1));

export function relocateValue(required: RequiredFault, fault: ValueFault, ground: Ground): Relocated {
  const idle = { required, state: 'idle' } as const;
  const word = { ...ground, takesOtherData: takesOtherData(required, ground) };
  const place = onWire(required, fault, ground, (aimed, sealed, now) => findValue(aimed, sealed, now, word));
  const now = place.state === 'found' && place.fault.kind === 'value' ? place.fault : undefined;
  if (place.state !== 'dropped' && isCarried(required, fault, ground) && !same(now?.field, fault.field)) return idle;
  if (place.state === 'lost' && onlyTurnsPages(required, fault, ground)) return idle;
  if (place.state !== 'found' || !now) return place;
  // A result that is polled may be wrong at first.
  const isPolled = on(ground.traffic.patched, now.route).some(({ write }) => !write);
  if (ground.pending && fault.once && (isPolled || now.route !== fault.route)) return idle;
  // So may one that the original polls too, which a patch may well read once more when it is ready.
  if (fault.once && fault.to === undefined && wasAwaited(on(ground.traffic.sealed, fault.route))) return idle;
  // The incident's own wrong value is no fault once a maintainer has made it the right one.
  const isRight =
    !place.changed || now.to === undefined || ground.changes.some(({ to }) => String(now.to).includes(to));
  if (isRight && same(wrongValue(now), now.value)) return idle;
  if (fallsBeside(required, fault, now, ground)) return idle;
  const type = typeAsked(pairOf(required, ground)?.sealed.args[0]);
  if (type === typeof now.to && type === typeof now.value && type !== typeof fault.value) return idle;
  // A value that the patched check makes itself is another in every run.
  const pair = pairOf(required, ground);
  const isOwn = place.changed && (pair?.now ?? pair?.sealed)?.echo;
  if (isOwn) return { ...place, fault: { ...now, volatile: true } };
  const isOtherData = place.changed && word.takesOtherData;
  return { ...place, fault: isOtherData ? pastItsTie(now, fault, ground) : withCopies(now, fault.route, ground) };
}
