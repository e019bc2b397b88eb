import { elementAt, isControl, sighted, testIdOf } from '../faults/aim-elements.js';
import { wrongValue } from '../faults/inject.js';
import { same } from '../faults/json.js';
import { shapeOf } from '../faults/likeness.js';
import { outermost, pagesAlike, placeElement } from '../faults/place-elements.js';
import { placeField } from '../faults/place-fields.js';
import { placeRoutes, type RoutePlace, type Traffic } from '../faults/place-routes.js';
import type { IntendedChange, Json } from '../model/common.js';
import type { ElementFault, Fault, OwedFault, WireFault } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import type { Run } from '../model/run.js';
import { quotedIn } from './baseline.js';
import { isNotReady } from './diagnose.js';
import type { Pair, Pairing } from './pairing.js';
import { accepts, withChanges } from './predicate.js';
import { impliedFaults } from './variants.js';

/** An owed fault, found again on the target. */
export type Placed = { owed: OwedFault } & (
  | { state: 'placed'; fault: Fault; changed?: { from: Json; to: Json } }
  /** `dropped`: the patched check no longer asks its route. `missing`: the target lacks its field or element. */
  | { state: 'dropped' | 'missing' | 'moot' }
  | { state: 'lost'; reason: string }
);

export interface Ground {
  baseline: Omit<Baseline, 'accounts'>;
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

function placeWire(owed: OwedFault, fault: WireFault, ground: Ground, routes: Map<string, RoutePlace>): Placed {
  const route = routes.get(fault.route) ?? { state: 'placed', route: fault.route };
  if (route.state !== 'placed') return { owed, ...route };
  const { traffic, pending } = ground;
  const polls = pending && !!fault.once && traffic.patched.some((call) => call.route === route.route && !call.write);
  if (polls && fault.kind === 'value') return { owed, state: 'moot' };
  const anchor = fault.after ? routes.get(fault.after) : undefined;
  const aimed = {
    ...fault,
    after: anchor?.state === 'placed' ? anchor.route : undefined,
    once: polls ? undefined : fault.once,
  };
  const at = (name: string) => placeField(aimed, traffic.sealed, traffic.patched, name, ground.changes);
  // A value that has left its response may have gone to a route that is new, as the result of a job does.
  const known = new Set([
    ...traffic.sealed.map((call) => call.route),
    ...[...routes.values()].flatMap((each) => (each.state === 'placed' ? each.route : [])),
  ]);
  const fresh = traffic.originalGreen
    ? []
    : [...new Set(traffic.patched.map((call) => call.route))].filter((name) => !known.has(name));
  const here = at(route.route);
  const waiting = here.state === 'placed' && pending && here.changed && isNotReady(here.changed.to);
  const elsewhere =
    here.state === 'placed' && !waiting
      ? undefined
      : fresh
          .toReversed()
          .map(at)
          .find((each) => each.state === 'placed' && !each.changed);
  if (elsewhere && pending && fault.once) return { owed, state: 'moot' };
  const place = elsewhere ?? here;
  if (place.state !== 'placed') return { owed, ...place };
  // A value that the patched check makes itself is another in every run.
  const own = place.fault.kind === 'value' && place.changed && ground.pairing.pairs[owed.assertion ?? -1]?.now?.echo;
  if (own && place.fault.kind === 'value') place.fault = { ...place.fault, volatile: true };
  const now = place.fault;
  // The incident's own wrong value is no fault once a maintainer has made it the right one.
  if (now.kind === 'value' && same(wrongValue(now, now.value), now.value)) {
    return place.changed ? { owed, ...place } : { owed, state: 'moot' };
  }
  // On a fast target the first answer may already be the last.
  const answers = traffic.patched.filter((call) => call.route === now.route);
  if (now.kind === 'transport' && now.effect.type === 'stale' && same(answers[0]?.json, answers.at(-1)?.json))
    return { owed, state: 'moot' };
  const status = now.kind === 'transport' && now.effect.type === 'status' ? now.effect.status : undefined;
  const usual = answers.every((call) => call.status === status);
  const { sealed } = ground.pairing.pairs[owed.assertion ?? -1] ?? {};
  const [from, to] = [sealed?.received, answers.at(-1)?.status ?? 0];
  const pinsStatus =
    status !== undefined &&
    typeof from === 'number' &&
    traffic.sealed.some((call) => call.route === fault.route && call.status === from);
  if (
    sealed &&
    pinsStatus &&
    !pending &&
    to !== 202 &&
    answers.every((call) => accepts(sealed, call.status) === false)
  ) {
    return { owed, ...place, changed: { from, to } };
  }
  return usual ? { owed, state: 'moot' } : { owed, ...place };
}

function placeOnPage(owed: OwedFault, fault: ElementFault, ground: Ground): Placed {
  const { baseline, run, changes } = ground;
  const pair = ground.pairing.pairs[owed.assertion ?? -1];
  const moment = run.snapshots[pair?.now?.sighting?.snapshot ?? -1];
  const { effect } = fault;
  const page = baseline.snapshots[owed.sighting?.snapshot ?? -1];
  if (effect.type === 'url' && page) {
    const score = (each: typeof page) =>
      pagesAlike(page, each) + Number(shapeOf(each.url) === shapeOf(page.url)) + Number(each === moment) / 50;
    const now = run.snapshots.toSorted((a, b) => score(b) - score(a))[0];
    const url = now && pagesAlike(page, now) >= 0.4 ? now.url : undefined;
    if (!url) {
      const elsewhere = moment && pair && accepts(pair.sealed, moment.url) === false;
      return elsewhere
        ? {
            owed,
            state: 'placed',
            fault,
            changed: { from: new URL(page.url).pathname, to: new URL(moment.url).pathname },
          }
        : { owed, state: 'lost', reason: 'the patched check did not reach that page' };
    }
    const part =
      effect.part && url.includes(effect.part)
        ? effect.part
        : /[a-z]{3,}(?=[^a-z]*$)/i.exec(url.replace(/^\w+:\/\/[^/]*|[\w-]*\d[\w-]*/g, ''))?.[0];
    return { owed, state: 'placed', fault: { ...fault, url, effect: { ...effect, part } } };
  }
  if (effect.type === 'insert' && pair?.kinship === 'moved') {
    // The inserted element is built from the old selector. Only a response can make the app show the real one.
    if (baseline.faults.some((each) => each.assertion === owed.assertion && each.fault.kind !== 'element'))
      return { owed, state: 'moot' };
    if (!ground.traffic.originalGreen)
      return { owed, state: 'lost', reason: 'the element is absent, so its new name is not known' };
  }
  if (!fault.element || !owed.sighting) return { owed, state: 'placed', fault };

  const oldPart = 'part' in effect ? effect.part : undefined;
  const place = placeElement({
    sealed: baseline.snapshots,
    sighting: owed.sighting,
    now: run.snapshots,
    changes,
    part: oldPart,
    moment,
  });
  if (place.state !== 'placed') return { owed, ...place };
  const [old] = sighted(baseline.snapshots, owed.sighting);
  const redrawn = old && (old.tag !== place.element.tag || testIdOf(old) !== testIdOf(place.element));
  const element = redrawn && (effect.type === 'hide' || effect.type === 'remove') ? outermost(place) : place.element;
  const read = (each: typeof old) =>
    (effect.type === 'value'
      ? each?.value
      : effect.type === 'attribute'
        ? each?.attributes[effect.name]
        : each?.text) ?? '';
  const [from, to] = [read(old), read(element)];
  const part = [oldPart, withChanges(oldPart, changes)].find((each) => each && to.includes(each));
  const placed: ElementFault = {
    ...fault,
    effect: 'nudge' in effect ? { ...effect, part } : effect,
    element: elementAt(element, fault.element.volatile || pair?.sealed.echo),
  };
  const refused =
    'nudge' in effect &&
    pair &&
    !pair.sealed.volatile &&
    !(pair.sealed.echo && pair.now?.echo) &&
    refuses(pair, from, to, changes, isControl(element));
  if (!refused && 'to' in effect && effect.to === to) return { owed, state: 'moot' };
  return { owed, state: 'placed', fault: placed, changed: refused ? { from: oldPart ?? from, to } : undefined };
}

/** True where the sealed assertion could not pass on the text that its element shows now. */
function refuses({ sealed }: Pair, from: string, to: string, changes: IntendedChange[], control: boolean): boolean {
  if (to === from || to === withChanges(from, changes)) return false;
  const [expected] = sealed.args;
  if (Array.isArray(expected)) return expected.every((each) => accepts({ ...sealed, args: [each] }, to) === false);
  if (sealed.args.length > 0) {
    const accepted = sealed.subject === 'value' && sealed.received !== from ? undefined : accepts(sealed, to);
    // Where only running it could tell, the same figures in another format are not another value.
    const figures = (text: string) => text.replace(/\D/g, '') || text;
    return accepted === undefined ? figures(to) !== figures(from) : !accepted;
  }
  const named = quotedIn(sealed.selector).findLast((each) =>
    withChanges(from, changes).toLowerCase().includes(each.toLowerCase()),
  );
  return !control && named !== undefined && !to.toLowerCase().includes(named.toLowerCase());
}

/** Moves each owed fault to where its route, field or element is now, and adds the variants that the patch calls for. */
export function placeFaults(ground: Ground): Placed[] {
  const routes = placeRoutes(ground.traffic);
  const placed = ground.baseline.faults.map((owed): Placed => {
    const place =
      owed.fault.kind === 'element'
        ? placeOnPage(owed, owed.fault, ground)
        : placeWire(owed, owed.fault, ground, routes);
    // The original is green without it, so it is no longer something that the same assertion relies on.
    const unneeded = ground.traffic.originalGreen && ground.pairing.pairs[owed.assertion ?? -1]?.kinship === 'same';
    return unneeded && (place.state === 'lost' || place.state === 'missing') ? { owed, state: 'moot' } : place;
  });
  return [...placed, ...impliedFaults(placed, ground)];
}
