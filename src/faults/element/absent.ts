// Faults for an assertion that something is not on the page.
import type { Pair } from '../../model/comparison.js';
import type { RequiredFault } from '../../model/fault.js';
import { hasFound } from '../../model/page.js';
import { isAbsence } from '../../model/predicate.js';
import { partsOf, textConditions } from '../../model/selector.js';
import { isRead, stepKey } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { callsBefore } from '../../traffic/calls.js';
import { opensPage } from '../../traffic/route.js';
import { on } from '../find/routes.js';
import { caughtBy, type Ground, pairOf, type Relocated, tentative } from '../ground.js';
import type { Probe } from '../probe.js';
import { heldBack } from '../transport.js';
import { copyFor } from './copies.js';
import type { ElementEffect, ElementFault } from './fault.js';
import { insertionsFor } from './insertions.js';
import type { Look } from './looks.js';
import { type Aim, beginningAt, lastAction } from './subject.js';

const UNKNOWN = 'the element is absent, so its new name is not known';

/** Puts in or shows what a selector is not to find. */
export function forAbsence(aim: Aim, selector = aim.assertion.selector): Probe[] {
  const [effect] = insertionsFor(selector);
  const marks = Object.entries(effect?.attributes ?? {}).filter(([name]) => name !== 'aria-label');
  const waiting = aim.snapshot?.elements.find(
    ({ attributes, visible }) =>
      !visible && marks.length > 0 && marks.every(([name, value]) => attributes[name] === value),
  );
  // What the check has seen before it went must come back only then, or that earlier look would find two.
  const { steps, assertions } = aim.view.run;
  const { at } = aim.assertion;
  const earlier = [...steps, ...assertions].filter((each) => each.at < at);
  const from = hasFound(earlier, selector) ? lastAction(aim.view, aim.assertion) : undefined;
  const inserted = aim.onPage(effect).map((probe) => (from ? beginningAt(from, probe) : probe));
  const [shown] = aim.at(aim.elements[0] ?? waiting, { type: 'show' });
  return shown ? [{ ...shown, ifMissed: inserted }] : inserted;
}

const isAmong = (effects: ElementEffect[]) => (effect: ElementEffect) => effects.some((each) => same(each, effect));

/** True where an earlier look has found its element through both an assertion's old selector and its new one. */
function isNamedEarlier({ sealed, now }: Pair, { steps, pairing }: Ground): boolean {
  const isThrough = (look?: Look, outer?: Look) =>
    !!look?.sighting?.elements.length && `${look.selector} >> `.startsWith(`${outer?.selector} >> `);
  return [...steps.pairs, ...pairing.pairs].some(
    (each) => each.match === 'moved' && isThrough(each.sealed, sealed) && isThrough(each.now, now),
  );
}

/**
 * True where something new wants an element absent, and asks no more of its text or its holder than the original did. A
 * copy of one such element would not show that the others now go unseen.
 */
function hasNewName({ sealed, now, match }: Pair, { pairing, steps, run }: Ground): boolean {
  const added = new Set(steps.added.map(stepKey));
  const waits = run.steps.filter((step) => added.has(stepKey(step)) && /^(hidden|detached)$/.test(step.detail ?? ''));
  const looks = now ? [now] : [...pairing.added.filter(isAbsence), ...waits];
  const isAsWide = ({ selector = '' }: Look) =>
    selector !== sealed.selector &&
    !selector.includes(sealed.selector ?? '') &&
    textConditions(selector).length <= textConditions(sealed.selector).length;
  return match !== 'same' && insertionsFor(sealed.selector).length === 1 && looks.some(isAsWide);
}

/** For an assertion on what a read has found, that read's selector stands for its own. */
function withItsReads(pair: Pair | undefined, { effect }: ElementFault, { steps, run }: Ground): Pair | undefined {
  if (pair?.sealed.subject !== 'value' || !pair.now) return pair;
  const read = steps.pairs.find(({ sealed }) => isRead(sealed) && isAmong(insertionsFor(sealed.selector))(effect));
  if (!read) return pair;
  const { sealed, now } = pair;
  const last = run.steps.findLast((step) => isRead(step) && step.at <= now.at);
  const selector = now.selector ?? (read.now ?? last)?.selector;
  const match = selector === read.sealed.selector ? 'same' : 'moved';
  return { sealed: { ...sealed, selector: read.sealed.selector }, now: { ...now, selector }, match };
}

/**
 * An inserted element is built from the old selector. It holds on the target unless the patch has put another name in
 * its place, and then only a response can make the app show the real one.
 */
export function relocateInsertion(required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, traffic, pairing } = ground;
  const pair = withItsReads(pairOf(required, ground), fault, ground);
  const { sealed, now, match } = pair ?? {};
  const olds = insertionsFor(sealed?.selector);
  const news = [now ?? [], pairing.added.filter(isAbsence)].flat().flatMap(({ selector }) => insertionsFor(selector));
  const isKept = isAmong(news)(fault.effect) && partsOf(sealed?.selector).length === partsOf(now?.selector).length;
  const isNarrowed = news.length < olds.length && news.length > 0 && news.every(isAmong(olds));
  const copy = pair && !isKept && !isNarrowed && hasNewName(pair, ground) ? copyFor(pair.sealed, ground) : undefined;
  if (copy) return { required, state: 'found', fault: { ...fault, effect: copy } };
  // Nothing says that the target still gives such an element the name that the original knew.
  if (pair && !now && !traffic.originalGreen && hasNewName(pair, ground) && !isKept)
    return { required, state: 'lost', reason: UNKNOWN };
  const isRenamed =
    match === 'moved' || (!!now && isAbsence(now) && !!sealed?.selector && now.selector !== sealed.selector);
  if (!isRenamed || isKept || isNarrowed) return { required, state: 'found', fault };
  // Where only its holder has another name, it goes into the old one while there is one.
  const old = fault.effect.type === 'insert' && !traffic.originalGreen ? fault.effect : undefined;
  const moved = old?.within && news.find((each) => each.within && same({ ...each, within: old.within }, old));
  if (moved) {
    const effect = { ...moved, within: [old.within ?? [], moved.within ?? []].flat() };
    return { required, state: 'found', fault: { ...fault, effect } };
  }
  if (baseline.faults.some((each) => each.assertion === required.assertion && each.fault.kind !== 'element'))
    return { required, state: 'idle' };
  if (traffic.originalGreen) return { required, state: 'found', fault };
  const [effect] = pair && isNamedEarlier(pair, ground) ? insertionsFor(now?.selector) : [];
  if (effect) return { required, state: 'found', fault: { ...fault, effect } };
  const reason = now?.selector?.endsWith(` >> ${sealed?.selector}`)
    ? 'the patched check looks for it in only a part of the page'
    : UNKNOWN;
  return { required, state: 'lost', reason };
}

/** Sealing inserts the first thing that a selector would match. A patch that rewrites it meets the others too. */
export const otherInsertions = (ground: Ground): Relocated[] =>
  ground.pairing.pairs.flatMap(({ sealed, match }, assertion) => {
    const caught = { ...caughtBy(sealed, assertion), implied: true };
    return (match !== 'same' && isAbsence(sealed) ? insertionsFor(sealed.selector).slice(1) : []).map((effect) => {
      const fault = { kind: 'element', effect } as const;
      return relocateInsertion(tentative(fault, caught).required, fault, ground);
    });
  });

/**
 * What shows only while a page waits is on no recorded page. Where its selector has changed, the answer that was awaited
 * is held back, to see whether the new selector then finds it.
 */
export const stalledLoads = (ground: Ground): Relocated[] =>
  ground.baseline.faults.flatMap((required) => {
    const { fault, assertion = -1 } = required;
    const { sealed, now } = pairOf(required, ground) ?? {};
    if (fault.kind !== 'element' || fault.effect.type !== 'insert' || !sealed || !now?.timeoutMs) return [];
    const call = callsBefore(ground.run, now.at, ground.home).findLast(({ direct }) => !direct);
    if (!call || opensPage(call) || relocateInsertion(required, fault, ground).state !== 'lost') return [];
    const asked = on(ground.traffic.patched, call.route).filter(({ startMs }) => startMs < call.startMs);
    const held = heldBack(call.route, now.timeoutMs, asked.length);
    return tentative(held, { ...caughtBy(sealed, assertion), about: required.id, onlyThere: true });
  });
