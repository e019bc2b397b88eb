import { on, placeRoutes, type Traffic } from '../faults/place-routes.js';
import type { IntendedChange, Json } from '../model/common.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import type { PageSnapshot } from '../model/page.js';
import type { Run } from '../model/run.js';
import type { Pairing } from './pairing.js';
import { placeOnPage } from './place-on-page.js';
import { placeOnWire } from './place-on-wire.js';
import { impliedFaults } from './variants.js';

/** An owed fault, found again on the target. */
export type Placed = { owed: RequiredFault } & (
  | { state: 'placed'; fault: Fault; changed?: { from: Json; to: Json } }
  /** `dropped`: the patched check no longer asks its route. `missing`: the target lacks its field or element. */
  | { state: 'dropped' | 'missing' | 'moot' }
  | { state: 'lost'; reason: string }
);

export interface Ground {
  baseline: Omit<Baseline, 'accounts'>;
  /** The baseline's snapshots, showing what this run made in place of what the sealed run made. */
  pages: PageSnapshot[];
  traffic: Traffic;
  /** A healthy run of the patched check on the target. */
  run: Run;
  pairing: Pairing;
  changes: IntendedChange[];
  /** The result that the check reads comes later than it did, so reading again is not a retry. */
  pending: boolean;
  /** The files that the patch changes, and a number that follows from its content. */
  patch: { files: string[]; seed: number };
}

/**
 * True for a fault in how a page gets its data, where that has changed beyond recognition and the page's element
 * carries the assertion's faults. A write that is gone, or a route that now fails, is not the app's own affair.
 */
function isAppsAffair({ owed: { fault, assertion }, state }: Placed, all: Placed[], { traffic }: Ground): boolean {
  if ((state !== 'lost' && state !== 'missing') || fault.kind === 'element' || assertion === undefined) return false;
  const calls = on(traffic.sealed, fault.route);
  const isUnusedRead =
    !calls.some(({ write }) => write) && on([...traffic.original, ...traffic.patched], fault.route).length === 0;
  return (
    !calls.some(({ direct }) => direct) &&
    (fault.kind !== 'transport' || isUnusedRead) &&
    all.some((each) => each.state === 'placed' && each.fault.kind === 'element' && each.owed.assertion === assertion)
  );
}

/** Moves each owed fault to where its route, field or element is now, and adds the variants that the patch calls for. */
export function placeFaults(ground: Ground): Placed[] {
  const routes = placeRoutes(ground.traffic);
  const placed = ground.baseline.faults.map((owed): Placed => {
    const place =
      owed.fault.kind === 'element'
        ? placeOnPage(owed, owed.fault, ground)
        : placeOnWire(owed, owed.fault, ground, routes);
    // The original is green without it, so it is no longer something that the same assertion relies on.
    const unneeded = ground.traffic.originalGreen && ground.pairing.pairs[owed.assertion ?? -1]?.match === 'same';
    return unneeded && (place.state === 'lost' || place.state === 'missing') ? { owed, state: 'moot' } : place;
  });
  const owed = placed.map(
    (each): Placed => (isAppsAffair(each, placed, ground) ? { owed: each.owed, state: 'moot' } : each),
  );
  return [...owed, ...impliedFaults(owed, ground)];
}
