// A value that a check looks for in the hope of not finding it, as in `jobs.filter((job) => job.state === 'failed')`
// or `job.lag > 300`. No near miss of a healthy value is that text, and a far one says nothing of that limit.
import type { Json } from '../../model/common.js';
import type { Pair } from '../../model/comparison.js';
import type { RequiredFault } from '../../model/fault.js';
import type { SealedAssertion } from '../../model/incident.js';
import { lastKey, leavesOf, type Node } from '../../model/json.js';
import { literalsOf } from '../../model/predicate.js';
import { distinct } from '../../support/collections.js';
import { textIn } from '../../traffic/answer-text.js';
import type { Call } from '../../traffic/calls.js';
import { type CollectionFault, copyHolding } from '../collection.js';
import { on } from '../find/routes.js';
import { type Criterion, caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { isDate } from './edge.js';
import type { ValueFault } from './fault.js';
import { splitBy } from './joined.js';
import { relocateValue } from './relocate.js';
import { likeliest } from './spared.js';
import { endsOf } from './sweep.js';
import { beyondRenames } from './validated.js';

const MAX_PLACES = 4;
const MAX_FAULTS = 16;
const MAX_EXCUSES = 2;
const MAX_LINE = 500;

/** The same text in a copy of its item. Other assertions may watch the items that are there. */
function inNewItem(
  { route, field, separator }: ValueFault,
  text: Json,
  hasBecomeList = false,
): CollectionFault | undefined {
  const path = field.in === 'json' ? field.path : [];
  return copyHolding(route, path, splitBy(text, separator) ?? null, hasBecomeList ? path.slice(0, -1) : path);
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

const at = ({ route }: Call, { path, value }: Node, to: Json): ValueFault => ({
  ...{ kind: 'value', route, field: { in: 'json', path }, value, nudge: 'next', to },
  ...(isDate(value) && { volatile: true }),
});

/** The faults that meet a criterion in some places of an answer, and in the items that the patch may except. */
function meeting(value: Criterion['value'], places: Node[], call: Call, ground: Ground): ValueFault[] {
  const spared = likeliest(places, call, beyondRenames(ground).gained).slice(0, 2);
  if (typeof value === 'number')
    return spared.flatMap((leaf) =>
      atTheLimit(value, leaf.value, ground.run.startedAt).map((to) => at(call, leaf, to)),
    );
  const isFound = places.some((leaf) => leaf.value === value);
  return isFound
    ? []
    : [...new Set([...endsOf(places, true).slice(0, MAX_PLACES), ...spared])].map((leaf) => at(call, leaf, value));
}

/** In an answer that is not JSON, the text joins a line: the first, and the last. */
function inLines(text: string, { route, responseBody }: Call): ValueFault[] {
  const body = textIn(responseBody);
  const lines = body.includes(text)
    ? []
    : body.split(/\r?\n/).filter((line) => /\w/.test(line) && line.length < MAX_LINE);
  return [...new Set([...lines.slice(0, 1), ...lines.slice(-1)])].map((line) => ({
    ...{ kind: 'value', route, field: { in: 'text', text: line, before: '' }, value: line, nudge: 'next' },
    to: `${text} ${line}`,
  }));
}

/** A patch may excuse a sought text where it stands beside another, which the patch must then name. */
export function withExcuses(criteria: Criterion[], ground: Ground): Criterion[] {
  const { gained } = beyondRenames(ground);
  const named = literalsOf({ args: ground.code.literals })
    .map(String)
    .filter((text) => gained.some((word) => /\p{L}{3}/u.test(word) && text.includes(word)));
  const excused = criteria.flatMap(({ name, value, isPart }) =>
    isPart ? named.slice(0, MAX_EXCUSES).map((text) => ({ name, value: `${value} ${text}` })) : [],
  );
  return [...criteria, ...excused];
}

function faultsFor(criteria: Criterion[], call: Call, ground: Ground): ValueFault[] {
  const leaves = leavesOf(call.json).filter(({ value }) => /string|number/.test(typeof value));
  return distinct(criteria, ({ name, value }) => `${name} ${value}`).flatMap(({ name, value }) =>
    meeting(
      value,
      leaves.filter(({ path }) => lastKey(path) === name),
      call,
      ground,
    ),
  );
}

const isItem = ({ field }: ValueFault) => field.in === 'json' && typeof field.path.at(-1) === 'number';

/** A text may also come in a new item. One that a field holds already can come only there. */
function placed(fault: ValueFault, caught: Partial<RequiredFault>, ground: Ground): Relocated[] {
  const { to, value, volatile } = fault;
  const sought = to === value ? { ...fault, to: undefined } : fault;
  const place = relocateValue(tentative(sought, caught).required, sought, ground);
  if (place.state !== 'found' || place.fault.kind !== 'value') return [];
  const now = place.fault;
  const [was, is] =
    typeof to === 'string' && !volatile
      ? [inNewItem(fault, to), inNewItem(now, now.to ?? now.value, isItem(now) && !isItem(fault))]
      : [];
  const joined = was && is ? [tentative(is, { ...caught, fault: was })] : [];
  return to === value ? joined : [{ ...place, changed: undefined }, ...joined];
}

/** An assertion on the items that meet a criterion may come to look at only the first of them. */
function oneMore(criteria: Criterion[], { received }: SealedAssertion, call: Call): ValueFault[] {
  if (!Array.isArray(received) && typeof received !== 'number') return [];
  return criteria.flatMap(({ name, value }) => {
    const leaf = leavesOf(call.json).find((each) => lastKey(each.path) === name && each.value === value);
    return leaf && typeof value === 'string' ? at(call, leaf, value) : [];
  });
}

function forAssertion(sealed: SealedAssertion, ground: Ground): ValueFault[] {
  const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
  if (!call || sealed.subject !== 'value') return [];
  const criteria = withExcuses(ground.criteria?.(sealed) ?? [], ground);
  const texts = new Set(criteria.flatMap(({ value }) => (typeof value === 'string' && /\w/.test(value) ? value : [])));
  if (call.json === undefined) return [...texts].flatMap((text) => inLines(text, call));
  const { received, negated, args } = sealed;
  const listed = leavesOf(call.json).filter(
    ({ value }) => negated && Array.isArray(received) && received.includes(value),
  );
  const banned = literalsOf({ args }).flatMap((text) =>
    typeof text === 'string' ? meeting(text, listed, call, ground) : [],
  );
  const more = ground.code.outline ? [] : oneMore(criteria, sealed, call);
  return [...faultsFor(criteria, call, ground), ...banned, ...more];
}

export function soughtValues(ground: Ground): Relocated[] {
  const { pairing, open, traffic, code } = ground;
  const own = [...open].flatMap((index) => {
    const { sealed } = pairing.pairs[index] as Pair;
    return forAssertion(sealed, ground)
      .slice(0, MAX_FAULTS)
      .map((fault) => ({ fault, caught: caughtBy(sealed, index) }));
  });
  const { lost, gained } = beyondRenames(ground);
  const criteria =
    code.outline || lost.length + gained.length === 0 ? [] : withExcuses(ground.criteria?.() ?? [], ground);
  const others = distinct(traffic.sealed.filter(({ direct }) => direct).toReversed(), ({ route }) => route)
    .flatMap((call) => faultsFor(criteria, call, ground))
    .slice(0, MAX_FAULTS * 2)
    .map((fault) => ({ fault, caught: {} }));
  return distinct([...own, ...others], ({ fault }) => JSON.stringify(fault)).flatMap(({ fault, caught }) =>
    placed(fault, caught, ground),
  );
}
