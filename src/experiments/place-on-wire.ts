import { judgeSelection } from '../faults/graphql-fields.js';
import { wrongValue } from '../faults/inject.js';
import { type FieldPlace, placeField } from '../faults/place-fields.js';
import { on, type RoutePlace } from '../faults/place-routes.js';
import type { Json } from '../model/common.js';
import type { RequiredFault, WireFault } from '../model/fault.js';
import { accepts } from '../model/predicate.js';
import { same } from '../support/collections.js';
import type { Call } from '../traffic/calls.js';
import { isNotReady } from './diagnose.js';
import type { Ground, Placed } from './placement.js';

type Routes = Map<string, RoutePlace>;

/** The reads between the last use of a route and the next write. */
function readsAfter(calls: Call[], route: string): Call[] {
  const later = calls.slice(calls.findLastIndex((call) => call.route === route) + 1);
  const end = later.findIndex(({ write }) => write);
  return end < 0 ? later : later.slice(0, end);
}

/**
 * A value that has left its response may now take a request of its own, as the result of a job does: one to a route
 * that is new, or a new read right after the request that used to answer with it.
 */
function inNewRequest(fault: WireFault, route: string, ground: Ground, routes: Routes): FieldPlace | undefined {
  const { traffic, changes } = ground;
  if (traffic.originalGreen) return undefined;
  const routesOf = (calls: Call[]) =>
    new Set(
      calls.flatMap((call) => {
        const place = routes.get(call.route);
        return [call.route, ...(place?.state === 'placed' ? [place.route] : [])];
      }),
    );
  const [known, followed] = [routesOf(traffic.sealed), routesOf(readsAfter(traffic.sealed, fault.route))];
  const calls = [
    ...readsAfter(traffic.patched, route).filter((call) => known.has(call.route) && !followed.has(call.route)),
    ...traffic.patched.filter((call) => !known.has(call.route)),
  ];
  return [...new Set(calls.map((call) => call.route))]
    .toReversed()
    .map((each) => placeField(fault, traffic.sealed, calls, each, changes))
    .find((each) => each.state === 'placed' && !each.changed);
}

/** True where the target already answers as the fault would. */
export function changesNothing(fault: WireFault, { traffic }: Ground): boolean {
  if (fault.kind === 'value') return same(wrongValue(fault, fault.value), fault.value);
  if (fault.kind !== 'transport') return false;
  const { effect } = fault;
  const answers = on(traffic.patched, fault.route);
  // On a fast target the first answer may already be the last.
  if (effect.type === 'stale') return same(answers[0]?.json, answers.at(-1)?.json);
  return effect.type === 'status' && answers.every(({ status }) => status === effect.status);
}

/** The status that the sealed assertion pinned, and the one that it refuses and the target now gives. */
function changedStatus(owed: RequiredFault, fault: WireFault, ground: Ground): { from: Json; to: Json } | undefined {
  const { traffic, pairing, pending } = ground;
  const { sealed } = pairing.pairs[owed.assertion ?? -1] ?? {};
  if (!sealed || pending || owed.fault.kind !== 'transport' || owed.fault.effect.type !== 'status') return undefined;
  const answers = on(traffic.patched, fault.route);
  const from = on(traffic.sealed, owed.fault.route).find(({ status }) => status === sealed.received)?.status;
  const to = answers.at(-1)?.status ?? 0;
  const refused = to !== 202 && answers.every(({ status }) => accepts(sealed, status) === false);
  return from !== undefined && refused ? { from, to } : undefined;
}

/** An id that the sealed check only carried to its next request. Once it has moved, any copy of it will do for that. */
function isPlumbing({ fault, assertion }: RequiredFault, { traffic, pairing }: Ground): boolean {
  if (fault.kind !== 'value' || !fault.volatile) return false;
  const { sealed } = pairing.pairs[assertion ?? -1] ?? {};
  const value = String(fault.value);
  const isAsserted =
    !sealed || sealed.volatile || typeof sealed.received !== 'number' || sealed.received === fault.value;
  return !isAsserted && traffic.sealed.some(({ url }) => new URL(url).pathname.split('/').includes(value));
}

/** Finds the route and the field of a fault in a response on the target. */
export function placeOnWire(owed: RequiredFault, fault: WireFault, ground: Ground, routes: Routes): Placed {
  const { traffic, pending, pairing, changes } = ground;
  const moot: Placed = { owed, state: 'moot' };
  const route = routes.get(fault.route) ?? { state: 'placed', route: fault.route };
  if (route.state !== 'placed') return { owed, ...route };
  const polls = pending && !!fault.once && on(traffic.patched, route.route).some(({ write }) => !write);
  if (polls && fault.kind === 'value') return moot;
  const anchor = fault.after ? routes.get(fault.after) : undefined;
  const aimed = {
    ...fault,
    after: anchor?.state === 'placed' ? anchor.route : undefined,
    once: polls ? undefined : fault.once,
  };

  const here = placeField(aimed, traffic.sealed, traffic.patched, route.route, changes);
  const fieldOf = (each: WireFault) => (each.kind === 'value' ? each.field : null);
  if (isPlumbing(owed, ground) && !(here.state === 'placed' && same(fieldOf(here.fault), fieldOf(fault)))) return moot;
  const hasLeft = here.state !== 'placed' || (pending && here.changed && isNotReady(here.changed.to));
  const elsewhere = hasLeft ? inNewRequest(aimed, route.route, ground, routes) : undefined;
  if (elsewhere && pending && fault.once) return moot;
  const place = elsewhere ?? here;
  if (place.state !== 'placed') return { owed, ...place };

  const doubt = judgeSelection(fault, place.fault, traffic);
  if (doubt) return { owed, ...doubt };

  // A value that the patched check makes itself is another in every run.
  const isOwn = place.changed && pairing.pairs[owed.assertion ?? -1]?.now?.echo;
  const now = isOwn && place.fault.kind === 'value' ? { ...place.fault, volatile: true } : place.fault;
  const changed = place.changed ?? changedStatus(owed, now, ground);
  // The incident's own wrong value is no fault once a maintainer has made it the right one.
  return !changed && changesNothing(now, ground) ? moot : { owed, state: 'placed', fault: now, changed };
}
