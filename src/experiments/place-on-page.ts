import { elementAt, isControl, sighted, testIdOf } from '../faults/aim-elements.js';
import { quotedIn } from '../faults/baseline.js';
import type { Spot } from '../faults/page-items.js';
import { outermost, pagesAlike, placeElement } from '../faults/place-elements.js';
import type { IntendedChange } from '../model/common.js';
import type { ElementEffect, ElementFault, RequiredFault } from '../model/fault.js';
import type { PageElement, PageSnapshot } from '../model/page.js';
import { accepts, withChanges } from '../model/predicate.js';
import { lastWord, shapeOf } from '../support/likeness.js';
import type { Pair } from './pairing.js';
import type { Ground, Placed } from './placement.js';

const pairOf = (owed: RequiredFault, { pairing }: Ground): Pair | undefined => pairing.pairs[owed.assertion ?? -1];

/** The page as it was when the patched check made the assertion that owes this fault. */
const momentOf = (owed: RequiredFault, ground: Ground): PageSnapshot | undefined =>
  ground.run.snapshots[pairOf(owed, ground)?.now?.sighting?.snapshot ?? -1];

/** Finds the address of the sealed page. */
function placeAddress(
  owed: RequiredFault,
  fault: ElementFault & { effect: Extract<ElementEffect, { nudge: unknown }> },
  page: PageSnapshot,
  ground: Ground,
): Placed {
  const [pair, moment] = [pairOf(owed, ground), momentOf(owed, ground)];
  const score = (each: PageSnapshot) =>
    pagesAlike(page, each) + Number(shapeOf(each.url) === shapeOf(page.url)) + Number(each === moment) / 50;
  const now = ground.run.snapshots.toSorted((a, b) => score(b) - score(a))[0];
  if (now?.url && pagesAlike(page, now) >= 0.4) {
    const { effect } = fault;
    const kept = effect.part && now.url.includes(effect.part);
    const part = kept ? effect.part : lastWord(shapeOf(now.url.replace(/^\w+:\/\/[^/]*/, ''), ''));
    return { owed, state: 'placed', fault: { ...fault, url: now.url, effect: { ...effect, part } } };
  }
  if (!moment || !pair || accepts(pair.sealed, moment.url) !== false)
    return { owed, state: 'lost', reason: 'the patched check did not reach that page' };
  const changed = { from: new URL(page.url).pathname, to: new URL(moment.url).pathname };
  return { owed, state: 'placed', fault, changed };
}

/** An inserted element is built from the old selector. Only a response can make the app show the real one. */
function placeStaleInsertion(owed: RequiredFault, fault: ElementFault, { baseline, traffic }: Ground): Placed {
  if (baseline.faults.some((each) => each.assertion === owed.assertion && each.fault.kind !== 'element'))
    return { owed, state: 'moot' };
  return traffic.originalGreen
    ? { owed, state: 'placed', fault }
    : { owed, state: 'lost', reason: 'the element is absent, so its new name is not known' };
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
function moveTo(spot: Spot, owed: RequiredFault, fault: ElementFault, ground: Ground): Placed {
  const { baseline, changes } = ground;
  const { effect } = fault;
  const pair = pairOf(owed, ground);
  const [old] = sighted(baseline.snapshots, owed.sighting);
  const redrawn = old && (old.tag !== spot.element.tag || testIdOf(old) !== testIdOf(spot.element));
  const element = redrawn && ['hide', 'remove', 'double'].includes(effect.type) ? outermost(spot) : spot.element;
  const moved = { ...fault, element: elementAt(element, fault.element?.volatile || pair?.sealed.echo) };
  const [from, to] = [textUnder(effect, old), textUnder(effect, element)];
  if (!('nudge' in effect)) return { owed, state: 'placed', fault: moved };

  const isConstant = pair && !pair.sealed.volatile && !(pair.sealed.echo && pair.now?.echo);
  const refused = isConstant && refuses(pair, from, to, changes, isControl(element));
  if (!refused && 'to' in effect && effect.to === to) return { owed, state: 'moot' };
  const part = [effect.part, withChanges(effect.part, changes)].find((each) => each && to.includes(each));
  const changed = refused ? { from: effect.part ?? from, to } : undefined;
  return { owed, state: 'placed', fault: { ...moved, effect: { ...effect, part } }, changed };
}

/** Finds the element or the address of a fault on the target's pages. */
export function placeOnPage(owed: RequiredFault, fault: ElementFault, ground: Ground): Placed {
  const { baseline, run, changes } = ground;
  const { effect } = fault;
  const page = baseline.snapshots[owed.sighting?.snapshot ?? -1];
  if (effect.type === 'url' && page) return placeAddress(owed, { ...fault, effect }, page, ground);
  if (effect.type === 'insert' && pairOf(owed, ground)?.match === 'moved')
    return placeStaleInsertion(owed, fault, ground);
  if (!fault.element || !owed.sighting) return { owed, state: 'placed', fault };
  const place = placeElement({
    sealed: ground.pages,
    sighting: owed.sighting,
    now: run.snapshots,
    changes,
    part: 'part' in effect ? effect.part : undefined,
    moment: momentOf(owed, ground),
    byPosition: /\bnth=|:(first|last|nth)-/.test(pairOf(owed, ground)?.sealed.selector ?? ''),
  });
  return place.state === 'placed' ? moveTo(place, owed, fault, ground) : { owed, ...place };
}
