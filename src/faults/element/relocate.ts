import type { IntendedChange } from '../../model/common.js';
import { makesSameMove, type Pair } from '../../model/comparison.js';
import { selectorText } from '../../model/describe.js';
import type { RequiredFault } from '../../model/fault.js';
import { isControl, type PageElement, type PageSnapshot, sighted, testIdOf } from '../../model/page.js';
import { accepts, quotedIn, withChanges } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { lastWord, shapeOf } from '../../support/likeness.js';
import { findElement, outermost, pagesAlike } from '../find/elements.js';
import { areOnlyFit, spotsOf } from '../find/only-fit.js';
import type { Spot } from '../find/page-items.js';
import { type Ground, pairOf, type Relocated } from '../ground.js';
import { type ElementEffect, type ElementFault, elementAt } from './fault.js';

/** The page as it was when the patched check made the assertion that caught this fault. */
const momentOf = (required: RequiredFault, ground: Ground): PageSnapshot | undefined =>
  ground.run.snapshots[pairOf(required, ground)?.now?.sighting?.snapshot ?? -1];

/** Finds the address of the sealed page. */
function findAddress(
  required: RequiredFault,
  fault: ElementFault & { effect: Extract<ElementEffect, { nudge: unknown }> },
  page: PageSnapshot,
  ground: Ground,
): Relocated {
  const [pair, moment] = [pairOf(required, ground), momentOf(required, ground)];
  const score = (each: PageSnapshot) =>
    pagesAlike(page, each) + Number(shapeOf(each.url) === shapeOf(page.url)) + Number(each === moment) / 50;
  const now = ground.run.snapshots.toSorted((a, b) => score(b) - score(a))[0];
  if (now?.url && pagesAlike(page, now) >= 0.4) {
    const { effect } = fault;
    const kept = effect.part && now.url.includes(effect.part);
    const part = kept ? effect.part : lastWord(shapeOf(now.url.replace(/^\w+:\/\/[^/]*/, ''), ''));
    return { required, state: 'found', fault: { ...fault, url: now.url, effect: { ...effect, part } } };
  }
  if (!moment || !pair || accepts(pair.sealed, moment.url) !== false)
    return { required, state: 'lost', reason: 'the patched check did not reach that page' };
  const changed = { from: new URL(page.url).pathname, to: new URL(moment.url).pathname };
  return { required, state: 'found', fault, changed };
}

/** An inserted element is built from the old selector. Only a response can make the app show the real one. */
function staleInsertion(required: RequiredFault, fault: ElementFault, { baseline, traffic }: Ground): Relocated {
  if (baseline.faults.some((each) => each.assertion === required.assertion && each.fault.kind !== 'element'))
    return { required, state: 'idle' };
  return traffic.originalGreen
    ? { required, state: 'found', fault }
    : { required, state: 'lost', reason: 'the element is absent, so its new name is not known' };
}

function textUnder(effect: ElementEffect, element: PageElement | undefined): string {
  if (effect.type === 'value') return element?.value ?? '';
  return (effect.type === 'attribute' ? element?.attributes[effect.name] : element?.text) ?? '';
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

/** Aims a fault at the element that its own has become. */
function moveTo(spot: Spot, required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, changes } = ground;
  const { effect } = fault;
  const pair = pairOf(required, ground);
  const [old] = sighted(baseline.snapshots, required.sighting);
  const redrawn = old && (old.tag !== spot.element.tag || testIdOf(old) !== testIdOf(spot.element));
  const element = redrawn && ['hide', 'remove', 'double'].includes(effect.type) ? outermost(spot) : spot.element;
  const moved = { ...fault, element: elementAt(element, fault.element?.volatile || pair?.sealed.echo) };
  const [from, to] = [textUnder(effect, old), textUnder(effect, element)];
  if (!('nudge' in effect)) return { required, state: 'found', fault: moved };

  const isConstant = pair && !pair.sealed.volatile && !(pair.sealed.echo && pair.now?.echo);
  const refused = isConstant && refuses(pair, from, to, changes, isControl(element));
  if (!refused && 'to' in effect && effect.to === to) return { required, state: 'idle' };
  const part = [effect.part, withChanges(effect.part, changes)].find((each) => each && to.includes(each));
  const changed = refused ? { from: effect.part ?? from, to } : undefined;
  return { required, state: 'found', fault: { ...moved, effect: { ...effect, part } }, changed };
}

/** True where a new selector gives the only elements that fit the old ones, here or in another assertion. */
const isShownByContent = (pair: Pair | undefined, { pairing, pages, run }: Ground): boolean =>
  !!pair &&
  pairing.pairs.some(
    (other) =>
      makesSameMove(pair, other) &&
      areOnlyFit(spotsOf(pages, other.sealed.sighting), spotsOf(run.snapshots, other.now?.sighting)),
  );

/** Finds the element or the address of a fault on the target's pages. */
export function relocateElement(required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, run, changes } = ground;
  const { effect } = fault;
  const page = baseline.snapshots[required.sighting?.snapshot ?? -1];
  if (effect.type === 'url' && page) return findAddress(required, { ...fault, effect }, page, ground);
  if (effect.type === 'insert' && pairOf(required, ground)?.match === 'moved')
    return staleInsertion(required, fault, ground);
  if (!fault.element || !required.sighting) return { required, state: 'found', fault };
  const { sealed, now } = pairOf(required, ground) ?? {};
  const move =
    sealed?.selector && now?.selector
      ? { from: selectorText(sealed.selector), to: selectorText(now.selector) }
      : undefined;
  const moment = momentOf(required, ground);
  const position = sealed?.sighting?.elements.indexOf(required.sighting.elements[0] ?? -1) ?? -1;
  const named = sighted(run.snapshots, now?.sighting)[position];
  if (named && moment && ground.moves.some((each) => same(each, move)))
    return moveTo({ element: named, page: moment }, required, fault, ground);
  const place = findElement({
    sealed: ground.pages,
    sighting: required.sighting,
    now: run.snapshots,
    changes,
    part: 'part' in effect ? effect.part : undefined,
    moment,
    byPosition: /\bnth=|:(first|last|nth)-/.test(sealed?.selector ?? ''),
  });
  if (place.state === 'found') return moveTo(place, required, fault, ground);
  if (place.state === 'lost' && named && moment && isShownByContent(pairOf(required, ground), ground))
    return moveTo({ element: named, page: moment }, required, fault, ground);
  return { required, ...place, ...(place.state === 'lost' && named && move?.from !== move?.to ? { move } : {}) };
}
