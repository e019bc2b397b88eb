import { elementAt, isControl, nudged, sighted, testIdOf, wordsIn } from '../faults/aim-elements.js';
import { selectorText } from '../faults/describe.js';
import { wrongValue } from '../faults/inject.js';
import { same, valueAt } from '../faults/json.js';
import { shapeOf } from '../faults/likeness.js';
import { nudge } from '../faults/nudge.cjs';
import { outermost, pagesAlike, placeElement } from '../faults/place-elements.js';
import { placeField, placeRoutes, type RoutePlace, type Traffic } from '../faults/place-wire.js';
import { faultId } from '../faults/probe.js';
import type { IntendedChange, Json } from '../model/common.js';
import type { ElementEffect, ElementFault, Fault, Nudge, OwedFault, WireFault } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import type { Run } from '../model/run.js';
import { quotedIn } from './baseline.js';
import { isNotReady } from './diagnose.js';
import { isTwin, type Pair, type Pairing } from './pairing.js';
import { accepts, isTextMatcher, literalsOf, withChanges } from './predicate.js';
import { distinct } from './traffic.js';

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

const NEAR_MISSES: Nudge[] = [
  'next',
  'previous',
  'prefix',
  'suffix',
  'case',
  'truncate',
  'scramble',
  'far-above',
  'far-below',
];
const LOOKS =
  /\.(innerText|textContent|innerHTML|inputValue|getAttribute|is[A-Z]\w+|queryCount|eval\w+|waitFor\w+|querySelector\w*|reload)$/;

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

/** Wrong values that the sealed assertion refuses by its definition, and that the patched one might accept. */
function variants(placed: Placed, ground: Ground, looksMore: boolean): Fault[] {
  const pair = ground.pairing.pairs[placed.owed.assertion ?? -1];
  if (placed.state !== 'placed' || !pair || (pair.kinship === 'same' && !looksMore)) return [];
  const { fault } = placed;
  const { now } = pair;
  // An expected value that the check makes itself is not in the bundle, but its twin in this run shows it.
  const sealed = isTwin(pair) && now ? now : pair.sealed;
  const named = [now, ...ground.pairing.added].flatMap((each) => (each ? literalsOf(each) : [])).slice(0, 12);
  const open = (value: Json | undefined) =>
    accepts(sealed, value) === false && (looksMore || !now || accepts(now, value) !== false);

  if (
    fault.kind === 'transport' &&
    fault.effect.type === 'status' &&
    sealed.subject !== 'locator' &&
    typeof sealed.received === 'number'
  ) {
    const statuses = [...named, 204, 302, 404].filter(
      (each): each is number => typeof each === 'number' && each >= 200 && each < 600 && open(each),
    );
    return statuses.map((status) => ({
      ...fault,
      once: undefined,
      effect: { type: 'status', status, keepBody: true },
    }));
  }
  if (fault.kind === 'value' && same(sealed.received, fault.value) && !isTwin(pair)) {
    const values = [
      ...named.filter((each) => typeof each === typeof fault.value),
      ...NEAR_MISSES.map((how) => nudge(fault.value, how) ?? null),
    ];
    return values.filter(open).map((to) => ({ ...fault, once: undefined, to }));
  }
  if (fault.kind !== 'element' || !('nudge' in fault.effect) || sealed.negated) return [];
  const { effect, element } = fault;
  const change = (to: ElementEffect): Fault => ({ ...fault, effect: to });
  const gone = element && sealed.subject === 'locator' ? [change({ type: 'remove' })] : [];
  const [expected] = sealed.args;
  if (Array.isArray(expected)) {
    if (isTwin(pair) && !looksMore) return [];
    const items = sighted(ground.run.snapshots, now?.sighting)
      .filter((each) => each.path !== element?.path)
      .slice(0, 4);
    const exact = sealed.matcher === 'toHaveText' && expected.every((each) => typeof each === 'string');
    const near = (['prefix', 'suffix', 'case'] as const)
      .filter(() => exact)
      .map((how) => change({ ...effect, to: undefined, nudge: how }));
    const others = items
      .filter(() => exact)
      .map((each): Fault => ({ kind: 'element', effect: { type: 'text', nudge: 'next' }, element: elementAt(each) }));
    const swapped = items
      .slice(0, 1)
      .map((each): Fault => ({ kind: 'element', effect: { type: 'swap' }, element: elementAt(each) }));
    return [...gone, ...near, ...others, ...(exact ? [change({ type: 'double' }), ...swapped] : [])];
  }
  const text =
    effect.type === 'url'
      ? fault.url
      : effect.type === 'text' && isTextMatcher(sealed.matcher)
        ? element?.text
        : typeof expected === 'string' && effect.type === 'value'
          ? expected
          : undefined;
  if (text === undefined) return gone;
  const parts = distinct([effect.part, undefined], String);
  const words = effect.type === 'url' ? [] : wordsIn(effect.part ?? text).slice(0, 4);
  const misses = [
    ...parts.flatMap((part) => NEAR_MISSES.map((how) => ({ how, part }))),
    ...words.map((part) => ({ how: 'next' as const, part })),
  ];
  const near = misses.map(({ how, part }) => ({ how, part, wrong: nudged(text, how, part) }));
  return [
    ...named
      .filter((each) => typeof each === 'string' && effect.type !== 'url' && open(each))
      .map((to) => change({ ...effect, part: undefined, to: String(to) })),
    ...distinct(near, ({ wrong }) => wrong)
      .filter(({ wrong, how }) => open(wrong) && (effect.type !== 'url' || how !== 'prefix'))
      .slice(0, 10)
      .map(({ how, part }) => change({ ...effect, to: undefined, nudge: how, part })),
    ...gone,
  ];
}

/** A wrong value that the patch's author could not know, against a check that fails only on the faults it expects. */
function unforeseen(placed: Placed, { pairing, patch }: Ground): Fault[] {
  const { sealed, now } = pairing.pairs[placed.owed.assertion ?? -1] ?? {};
  if (
    placed.state !== 'placed' ||
    placed.fault.kind !== 'value' ||
    !sealed ||
    !now?.stack.some(({ file }) => patch.files.includes(file))
  )
    return [];
  const { value } = placed.fault;
  const to =
    typeof value === 'number' ? value + 2 + (patch.seed % (Math.ceil(Math.abs(value)) + 10)) : patch.seed.toString(36);
  return typeof to === typeof value && same(sealed.received, value) && accepts(sealed, to) === false
    ? [{ ...placed.fault, once: undefined, to }]
    : [];
}

/** Where an asserted value now comes from another request, or only after waiting, it must not be all right that it never comes. */
function unavailable(placed: Placed, { traffic, pending }: Ground): Fault[] {
  const { fault: sealed } = placed.owed;
  if (
    placed.state !== 'placed' ||
    placed.fault.kind !== 'value' ||
    sealed.kind !== 'value' ||
    placed.fault.field.in !== 'json'
  )
    return [];
  const { route, value, field } = placed.fault;
  const [first] = traffic.patched.filter((call) => call.route === route);
  const late = pending && first !== undefined && !same(valueAt(first.json, field.path), value);
  return [
    ...(route === sealed.route
      ? []
      : [{ kind: 'transport', route, effect: { type: 'status', status: 500, keepBody: false } } as const]),
    ...(late ? [{ kind: 'transport', route, effect: { type: 'stale' } } as const] : []),
  ];
}

/** A control that the original clicks and the patched check does not: it is put out of order, to see whether that shows. */
function droppedControls({ baseline, run, traffic, changes }: Ground): Placed[] {
  const isClick = ({ call }: { call: string }) => call === 'Frame.click';
  const used = new Set(run.steps.map(({ selector }) => shapeOf(selector ?? '')));
  const clicked = run.steps.filter(isClick).flatMap((step) => sighted(run.snapshots, step.sighting));
  return baseline.steps.filter(isClick).flatMap(({ selector = '', sighting, stack }): Placed[] => {
    const [old] = sighted(baseline.snapshots, sighting);
    if (!old || !sighting || used.has(shapeOf(selector))) return [];
    const faultAt = (element: typeof old): Fault => ({
      kind: 'element',
      effect: { type: element.tag === 'button' ? 'disable' : 'hide' },
      element: elementAt(element),
    });
    const owed = {
      id: faultId(faultAt(old)),
      fault: faultAt(old),
      caughtAt: stack[0],
      caughtBy: `click(${selectorText(selector)})`,
      implied: true,
    };
    const place = placeElement({ sealed: baseline.snapshots, sighting, now: run.snapshots, changes });
    if (place.state !== 'placed')
      return traffic.originalGreen && clicked.length < baseline.steps.filter(isClick).length
        ? [{ owed, state: 'dropped' }]
        : [];
    const { path, text } = place.element;
    const stillClicked = clicked.some(
      (each) =>
        (`${each.path}/`.startsWith(`${path}/`) || path.startsWith(`${each.path}/`)) &&
        (text.includes(each.text) || each.text.includes(text)),
    );
    return stillClicked ? [] : [{ owed, state: 'placed', fault: faultAt(place.element) }];
  });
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
  // A check can branch on what a page shows only by looking at it.
  const looks = (steps: Baseline['steps']) =>
    new Set(steps.filter(({ call }) => LOOKS.test(call)).map(({ call, selector }) => `${call} ${selector}`));
  const before = looks(ground.baseline.steps);
  const newLooks = ground.run.steps.filter(
    ({ call, selector }) => LOOKS.test(call) && !before.has(`${call} ${selector}`),
  );
  const looksAt = ({ owed, ...place }: Placed) => {
    const { now } = ground.pairing.pairs[owed.assertion ?? -1] ?? {};
    const path = place.state === 'placed' && place.fault.kind === 'element' ? place.fault.element?.path : undefined;
    const touches = (step: Run['steps'][number]) =>
      sighted(ground.run.snapshots, step.sighting).some((each) => `${path}/`.startsWith(`${each.path}/`));
    return (
      path !== undefined && newLooks.some((step) => !step.sighting || step.selector === now?.selector || touches(step))
    );
  };
  const implied = distinct(
    placed,
    ({ owed }) =>
      `${owed.assertion} ${owed.fault.kind} ${'nudge' in (owed.fault.kind === 'element' ? owed.fault.effect : {})}`,
  ).flatMap((each) =>
    [...variants(each, ground, looksAt(each)), ...unavailable(each, ground), ...unforeseen(each, ground)].map(
      (fault): Placed => ({ state: 'placed', fault, owed: { ...each.owed, id: faultId(fault), fault, implied: true } }),
    ),
  );
  const effectOf = (each: Placed) =>
    each.state !== 'placed'
      ? each.owed.id
      : JSON.stringify(
          each.fault.kind === 'value'
            ? { ...each.fault, nudge: undefined, to: [wrongValue(each.fault, each.fault.value)] }
            : each.fault,
        );
  const owed = new Set(placed.map(effectOf));
  return [
    ...placed,
    ...droppedControls(ground),
    ...distinct(implied, effectOf).filter((each) => !owed.has(effectOf(each))),
  ];
}
