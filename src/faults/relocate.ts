import { isOfWholeValues } from '../model/changes.js';
import type { RequiredFault } from '../model/fault.js';
import { leavesOf } from '../model/json.js';
import type { Predicate } from '../model/predicate.js';
import { textConditions } from '../model/selector.js';
import { distinct } from '../support/collections.js';
import { on } from './find/routes.js';
import { type Ground, hasElementFault, pairOf, type Relocated } from './ground.js';
import { KINDS, kindOf } from './kinds.js';

const isNowhere = ({ state }: Relocated) => state === 'lost' || state === 'missing';

/**
 * True for a fault in how a page gets its data, where that has changed beyond recognition and the page's element
 * carries the assertion's faults. A request that the check makes itself is not the app's own affair, and neither is
 * the failure of a write that is gone or of a route that is still asked.
 */
function isAppsAffair({ required: { fault, assertion } }: Relocated, all: Relocated[], { traffic }: Ground): boolean {
  if (!('route' in fault) || assertion === undefined) return false;
  const calls = on(traffic.sealed, fault.route);
  const isUnusedRead =
    !calls.some(({ write }) => write) && on([...traffic.original, ...traffic.patched], fault.route).length === 0;
  return (
    !calls.some(({ direct }) => direct) &&
    (fault.kind !== 'transport' || isUnusedRead) &&
    hasElementFault(all, assertion)
  );
}

/** True for a fault in an item that a maintainer has declared to be gone from the expected list. */
function isDeclaredGone({ required }: Relocated, ground: Ground): boolean {
  const { fault, assertion = -1 } = required;
  const value = fault.kind === 'element' ? fault.element?.text : fault.kind === 'value' ? fault.value : undefined;
  const names = (each?: Predicate) => leavesOf(each?.args).some((leaf) => leaf.value === value);
  const pair = pairOf(required, ground);
  const isWhole = ground.changes.some(isOfWholeValues);
  return isWhole && pair?.match === 'same' && names(ground.baseline.assertions[assertion]) && !names(pair.now);
}

/** A page's route cannot have become one that is first asked when the check has moved on from the fault's assertion. */
function inTime(place: Relocated, ground: Ground): Relocated {
  const { required } = place;
  const { traffic, run } = ground;
  const now = pairOf(required, ground)?.now;
  if (place.state !== 'found' || !now || !('route' in place.fault) || !('route' in required.fault)) return place;
  const { route } = place.fault;
  const [first] = route === required.fault.route ? [] : on(traffic.patched, route);
  const movedOn = run.steps.find(({ began = 0 }) => began > now.at)?.began;
  return first && !first.direct && movedOn && run.startedAt + first.startMs > movedOn
    ? { required, state: 'lost', reason: `${route} is asked only after that assertion` }
    : place;
}

/** A locator finds a text in any capitals. That is taken where a search for a text has become a locator for it. */
function isOnlyInCapitals({ required }: Relocated, ground: Ground): boolean {
  const { sealed, now } = pairOf(required, ground) ?? {};
  const { effect } = required.fault.kind === 'element' ? required.fault : {};
  const isCase = !!effect && 'nudge' in effect && effect.nudge === 'case' && effect.to === undefined;
  const isNamed = textConditions(now?.selector).some(({ args }) => args[0] === sealed?.args[0]);
  return isCase && isNamed && /^toContain(Text)?$/.test(sealed?.matcher ?? '');
}

/** Finds each of these faults where its route, field or element is now. */
export function relocateFaults(faults: RequiredFault[], ground: Ground): Relocated[] {
  const all = faults
    .map(
      (required): Relocated =>
        kindOf(required.fault).relocate?.(required, required.fault, ground) ?? {
          required,
          state: 'found',
          fault: required.fault,
        },
    )
    .map((place) => inTime(place, ground));
  // Where the original is green without it, the same assertion no longer relies on it.
  const isUnused = ({ required }: Relocated) =>
    ground.traffic.originalGreen && pairOf(required, ground)?.match === 'same';
  return all.map((each) =>
    isOnlyInCapitals(each, ground) ||
    (isNowhere(each) && (isUnused(each) || isDeclaredGone(each, ground) || isAppsAffair(each, all, ground)))
      ? { required: each.required, state: 'idle' }
      : each,
  );
}

/** The faults that a patch calls for beyond the sealed ones. */
export function furtherFaults(relocated: Relocated[], ground: Ground): Relocated[] {
  const hasNearMiss = ({ fault }: RequiredFault) => ('effect' in fault && 'nudge' in fault.effect) || 'part' in fault;
  const variants = distinct(
    relocated.filter((each) => each.state === 'found'),
    ({ required }) => `${required.assertion} ${required.fault.kind} ${hasNearMiss(required)}`,
  ).flatMap((found) => kindOf(found.fault).variants?.(found, found.fault, ground) ?? []);
  const effectOf = (each: Relocated) =>
    `${each.required.about} ${each.state === 'found' ? kindOf(each.fault).describe(each.fault) + JSON.stringify({ ...each.fault, nudge: undefined, to: undefined }) : each.required.id}`;
  const known = new Set(relocated.map(effectOf));
  const proposed = KINDS.flatMap((kind) => kind.propose?.(ground) ?? []);
  // The original would refuse a value that a maintainer has since made the right one.
  const isDeclared = ({ required: { fault } }: Relocated) =>
    'to' in fault && ground.changes.some(({ to }) => to === fault.to);
  return distinct([...proposed, ...variants], effectOf).filter(
    (each) => !known.has(effectOf(each)) && !isDeclared(each) && !isOnlyInCapitals(each, ground),
  );
}
