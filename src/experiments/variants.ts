import { elementAt, nudged, sighted, wordsIn } from '../faults/aim-elements.js';
import { wrongValue } from '../faults/inject.js';
import { nudge } from '../faults/nudge.js';
import { faultId } from '../faults/probe.js';
import type { Json } from '../model/common.js';
import type { ElementEffect, Fault, Nudge } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import { valueAt } from '../model/json.js';
import { accepts, isTextMatcher, literalsOf } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { distinct, same } from '../support/collections.js';
import { droppedControls } from './dropped-controls.js';
import { isTwin } from './pairing.js';
import { changesNothing } from './place-on-wire.js';
import type { Ground, Placed } from './placement.js';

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

/** Wrong values that the sealed assertion refuses by its definition, and that the patched one might accept. */
function variants(placed: Placed, ground: Ground, looksMore: boolean): Fault[] {
  const pair = ground.pairing.pairs[placed.owed.assertion ?? -1];
  if (placed.state !== 'placed' || !pair || (pair.match === 'same' && !looksMore)) return [];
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

/** The faults that the patch calls for beyond the sealed ones. The original catches each by its definition. */
export function impliedFaults(placed: Placed[], ground: Ground): Placed[] {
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
    [...variants(each, ground, looksAt(each)), ...unavailable(each, ground), ...unforeseen(each, ground)]
      .filter((fault) => fault.kind === 'element' || !changesNothing(fault, ground))
      .map(
        (fault): Placed => ({
          state: 'placed',
          fault,
          owed: { ...each.owed, id: faultId(fault), fault, implied: true },
        }),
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
  return [...droppedControls(ground), ...distinct(implied, effectOf).filter((each) => !owed.has(effectOf(each)))];
}
