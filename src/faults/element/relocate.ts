import type { IntendedChange } from '../../model/common.js';
import type { Pair } from '../../model/comparison.js';
import { selectorText } from '../../model/describe.js';
import type { RequiredFault } from '../../model/fault.js';
import { expectsMadeValue } from '../../model/incident.js';
import type { Beginning } from '../../model/instruments.js';
import {
  ATTRIBUTE_SHOWN,
  isControl,
  isCut,
  isInside,
  isOn,
  isSplitFrom,
  looksAsItDid,
  nested,
  type PageElement,
  type PageSnapshot,
  sighted,
  testIdOf,
} from '../../model/page.js';
import { accepts, quotedIn, withChanges } from '../../model/predicate.js';
import { positionsIn, textConditions } from '../../model/selector.js';
import { isUsersStep, stepKey, typedIn } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { findElement, outermost, pagesAlike } from '../find/elements.js';
import { areOnlyFit, spotsOf } from '../find/only-fit.js';
import { itemOf, type Spot } from '../find/page-items.js';
import { type Ground, momentOf, pairOf, type Relocated } from '../ground.js';
import { relocateInsertion } from './absent.js';
import { type ElementEffect, type ElementFault, elementAt, otherRows } from './fault.js';
import { toHide } from './lists.js';
import { previewsOf } from './previews.js';
import { findAddress } from './relocate-address.js';
import { restated } from './restated.js';
import { beginningOf } from './subject.js';

const RANGE_VALUE = 'aria-valuenow';

function textUnder(effect: ElementEffect, element: PageElement | undefined): string {
  if (effect.type === 'value') return element?.value ?? element?.attributes[RANGE_VALUE] ?? element?.text ?? '';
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
  const isRefused = textConditions(sealed.selector).some(
    (each) => accepts(each, withChanges(from, changes)) && accepts(each, to) === false,
  );
  return !control && (isRefused || (named !== undefined && !to.toLowerCase().includes(named.toLowerCase())));
}

/**
 * The attribute that now marks an element's state, where the one that did is gone. It is new on that element, and the
 * neighbours lack it, as `aria-current` in the place of a class.
 */
function newMark(old: PageElement, { element, page }: Spot, { sealed, now }: Pair, left: string): string | undefined {
  const name = now?.matcher === 'toHaveAttribute' && !now.negated && !sealed.negated ? String(now.args[0]) : '';
  const value = element.attributes[name];
  const beside = page.elements.filter((each) => each.parent === element.parent && each !== element);
  const isOwn =
    value !== undefined && !(name in old.attributes) && beside.every((each) => each.attributes[name] !== value);
  const isGone = beside.every(({ tag, attributes }) => tag !== element.tag || (attributes.class ?? '') === left);
  return isOwn && isGone && /Class$/.test(sealed.matcher) && accepts(sealed, left) !== true ? name : undefined;
}

const isOnlyNamed = ({ matcher, selector = '' }: Pair['sealed']) =>
  /role=\w+\[name=/.test(selector) && /^toBe(Visible|Attached)$/.test(matcher);

/** Aims a fault at the element that its own has become. */
function moveTo(spot: Spot, required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, changes } = ground;
  const { effect } = fault;
  const pair = pairOf(required, ground);
  const [old] = sighted(baseline.snapshots, required.sighting);
  const redrawn = old && (old.tag !== spot.element.tag || testIdOf(old) !== testIdOf(spot.element));
  const own = redrawn && ['hide', 'remove', 'double'].includes(effect.type) ? outermost(spot) : spot.element;
  const isOfFirst = effect.type === 'hide' && pair?.sealed.selector?.endsWith(' >> nth=0');
  const element = isOfFirst ? toHide({ ...spot, element: own }, pair?.sealed.selector, ground) : own;
  const aim = elementAt(element, fault.element?.volatile || pair?.sealed.echo);
  const spared = aim.volatile || ground.run.made ? otherRows(element, spot.page) : [];
  const notAt = previewsOf(spot.page, element, old ?? element, ground);
  const moved = {
    ...fromItsStep(fault, required, ground),
    element: { ...aim, ...(spared.length > 0 && { spared }), ...(notAt.length > 0 && { notAt }) },
  };
  const [from, to] = [textUnder(effect, old), textUnder(effect, element)];
  // A page that used to hide it may now take it away.
  if (effect.type === 'show' && spot.page !== momentOf(required, ground))
    return { required, state: 'found', fault: { ...moved, effect: { ...effect, stays: true } } };
  if (!('nudge' in effect)) return { required, state: 'found', fault: moved };

  const attribute = effect.type === 'attribute' && old && pair && newMark(old, spot, pair, to);
  if (attribute)
    return { required, state: 'found', fault: { ...moved, effect: { type: 'pass', attribute } }, restated: true };
  // A role's name may now come from a label, which then stands for the text.
  const isLabelled = !!from && element.attributes['aria-label'] === from && old?.attributes['aria-label'] === undefined;
  if (effect.type === 'text' && isLabelled && pair?.match === 'same' && isOnlyNamed(pair.sealed)) {
    const { nudge, part } = effect;
    const label = { type: 'attribute', name: 'aria-label', nudge, part, to: effect.to } as const;
    return { required, state: 'found', fault: { ...moved, effect: label } };
  }
  // A field may have become a slider, or an element whose text is edited in place.
  const drawn =
    RANGE_VALUE in element.attributes
      ? ({ type: 'attribute', name: RANGE_VALUE } as const)
      : ({ type: 'text' } as const);
  const type = effect.type === 'value' && element.value === undefined ? drawn : {};

  // What a snapshot does not keep of a long text may well hold the words.
  const isBeyond = effect.type === 'attribute' ? to.length === ATTRIBUTE_SHOWN : isCut(to) && effect.everywhere;
  const isConstant = pair && !expectsMadeValue(pair.sealed) && !(pair.sealed.echo && pair.now?.echo);
  const refused =
    isConstant &&
    !isBeyond &&
    !(old && (isSplitFrom(old, element) || looksAsItDid(old, element, spot.page))) &&
    refuses(pair, from, to, changes, isControl(element));
  if (!refused && 'to' in effect && effect.to === to) return { required, state: 'idle' };
  const declared = withChanges(effect.part, changes);
  const part = [effect.part, declared].find((each) => each && to.includes(each)) ?? (isBeyond ? declared : undefined);
  const changed = refused ? { from: effect.part ?? from, to } : undefined;
  return { required, state: 'found', fault: { ...moved, effect: { ...effect, ...type, part } }, changed };
}

/** What an element has become, where some assertion's new elements are the only ones that fit its old ones. */
function byContent(old: PageElement | undefined, moment: PageSnapshot | undefined, ground: Ground): Spot | undefined {
  const { pairing, pages, run } = ground;
  const isLike = (a: PageElement, b?: PageElement) => a.tag === b?.tag && a.text === b.text;
  const [found] = pairing.pairs.flatMap(({ sealed, now }) => {
    const [olds, news] = [spotsOf(pages, sealed.sighting), spotsOf(run.snapshots, now?.sighting)];
    const spot = news[olds.findIndex(({ element }) => isLike(element, old))];
    return spot && areOnlyFit(olds, news) ? spot : [];
  });
  const again = moment?.elements.find((each) => isLike(each, found?.element));
  return moment && again ? { element: again, page: moment } : found;
}

/** A fault for one test begins at the last step before what its assertion has become. With none, it stays in its test. */
function inItsTest(from: Beginning, required: RequiredFault, ground: Ground): Beginning {
  const now = pairOf(required, ground)?.now;
  const own = ground.run.steps.filter(
    (each) => now && each.test === now.test && isUsersStep(each) && each.at <= now.at,
  );
  const step = own.findLast((each) => stepKey(each) === stepKey(from)) ?? own.at(-1);
  return now && step ? { ...beginningOf(step, ground.run, now.at), test: now.test } : from;
}

/** A fault that begins at a step begins at what that step has become. */
function fromItsStep({ from, ...fault }: ElementFault, required: RequiredFault, ground: Ground): ElementFault {
  const at = pairOf(required, ground)?.now?.at ?? 0;
  if (from?.test !== undefined) return { ...fault, from: inItsTest(from, required, ground) };
  const paired = from && ground.steps.pairs.find(({ sealed }) => stepKey(sealed) === stepKey(from))?.now;
  const step = from && (paired ?? ground.run.steps.findLast((each) => isUsersStep(each) && each.at <= at));
  if (step) return { ...fault, from: beginningOf(step, ground.run, from?.skips ? at : 0) };
  // A step with no selector is known by its call alone.
  return from && !from.selector ? { ...fault, from } : fault;
}

/** A selector that names a row by a text in it counts only the cells of that row. */
function isByPosition(selector = '', spot?: Spot): boolean {
  if (positionsIn(selector) === 0) return false;
  const item = spot && itemOf(spot)?.item;
  const inside = spot?.page.elements.filter((each) => item && isInside(each, item.path)) ?? [];
  return !textConditions(selector).some((each) => inside.some(({ text }) => accepts(each, text)));
}

/** True where an action has made the same trade of selectors, and is known to be on the same element as before. */
const isMoveOfAStep = (was: Pair['now' | 'sealed'], is: Pair['now'], { steps }: Ground) =>
  steps.pairs.some(
    ({ sealed, now, match }) =>
      match === 'moved' && sealed.selector === was?.selector && now?.selector === is?.selector,
  );

/** True where the same trade of selectors takes the same typed text to a field that no sealed page had. */
function isNewFieldOfAStep(was: Pair['now' | 'sealed'], is: Pair['now'], { baseline, run, pages }: Ground): boolean {
  const typed = typedIn(baseline.steps.filter(({ selector }) => selector === was?.selector));
  const isKnown = (field: PageElement) =>
    isOn(pages, field) && pages.some(({ elements }) => elements.some((each) => testIdOf(each) === testIdOf(field)));
  return run.steps.some(
    (step) =>
      step.selector === is?.selector &&
      typedIn([step]).some((text) => typed.includes(text)) &&
      !sighted(run.snapshots, step.sighting).some(isKnown),
  );
}

/** A class that marks a state may have moved to an element within or around its own, as from a group to its field. */
function bearerOfClass(
  spot: Spot,
  effect: ElementEffect,
  named: PageElement | undefined,
  changes: IntendedChange[],
): Spot {
  const part = effect.type === 'attribute' && effect.name === 'class' && withChanges(effect.part, changes);
  const bears = ({ attributes }: PageElement) => !!part && !!attributes.class?.includes(part);
  return named && nested(named, spot.element) && bears(named) && !bears(spot.element)
    ? { ...spot, element: named }
    : spot;
}

/** Finds the element or the address of a fault on the target's pages. */
export function relocateElement(required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, run, changes } = ground;
  const { effect } = fault;
  const page = baseline.snapshots[required.sighting?.snapshot ?? -1];
  if (effect.type === 'url' && page)
    return findAddress(required, { ...fromItsStep(fault, required, ground), effect }, page, ground);
  if (effect.type === 'insert' && !fault.element)
    return relocateInsertion(required, fromItsStep(fault, required, ground), ground);
  if (!fault.element || !required.sighting) return { required, state: 'found', fault };
  const otherwise = restated(required, effect, ground);
  if (otherwise) return otherwise;
  const { sealed, now } = pairOf(required, ground) ?? {};
  const move =
    sealed?.selector && now?.selector
      ? { from: selectorText(sealed.selector), to: selectorText(now.selector) }
      : undefined;
  const moment = momentOf(required, ground);
  const position = sealed?.sighting?.elements.indexOf(required.sighting.elements[0] ?? -1) ?? -1;
  const watched = sighted(run.snapshots, now?.sighting);
  const named = watched[position];
  if (named && moment && ground.moves.some((each) => same(each, move)))
    return moveTo({ element: named, page: moment }, required, fault, ground);
  const place = findElement({
    sealed: ground.pages,
    sighting: required.sighting,
    now: run.snapshots,
    changes,
    part: 'part' in effect ? effect.part : undefined,
    moment,
    byPosition: isByPosition(sealed?.selector, spotsOf(baseline.snapshots, required.sighting)[0]),
  });
  // A fault that leaves the text alone knows its element by what that shows as it is asserted, which may now be more.
  const isFoundEarly = place.state === 'found' && place.page !== moment && place.element.path === named?.path;
  if (isFoundEarly && named && moment && fault.from && !('nudge' in effect))
    return moveTo({ element: named, page: moment }, required, fault, ground);
  if (place.state === 'found') return moveTo(bearerOfClass(place, effect, named, changes), required, fault, ground);
  // A tie among the elements of one list leaves nothing to choose, as long as the assertion still takes them all.
  const isWatched = ({ path, text }: PageElement) => watched.some((each) => each.path === path && each.text === text);
  const isAll = watched.length === sealed?.sighting?.elements.length;
  const isAsItWas = sealed?.selector === now?.selector && !!page && !!moment && pagesAlike(page, moment) >= 0.5;
  // Items that are only counted may show something else in each run.
  const pathsOf = (elements: PageElement[]) => elements.map(({ path }) => path);
  const isSameList =
    'counted' in effect && same(pathsOf(sighted(baseline.snapshots, sealed?.sighting)), pathsOf(watched));
  const isSettled =
    isAsItWas ||
    isSameList ||
    isNewFieldOfAStep(sealed, now, ground) ||
    (place.state === 'lost' && (place.tied?.every(isWatched) || isMoveOfAStep(sealed, now, ground)));
  if (named && moment && isAll && isSettled) return moveTo({ element: named, page: moment }, required, fault, ground);
  const shown = place.state === 'lost' && byContent(sighted(ground.pages, required.sighting)[0], moment, ground);
  if (shown) return moveTo(shown, required, fault, ground);
  if (place.state === 'missing') return { required, ...place };
  return { required, state: 'lost', reason: place.reason, ...(named && move?.from !== move?.to && { move }) };
}
