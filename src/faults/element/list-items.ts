// Faults for the items of an expected list of texts, and for their number.
import { boundKey, type Claim, claimsOf } from '../../model/claims.js';
import type { SealedAssertion } from '../../model/incident.js';
import { type Sighting, sighted } from '../../model/page.js';
import { accepts, boundOf, fold } from '../../model/predicate.js';
import { isRead } from '../../model/steps.js';
import { caughtBy, type Ground, type Relocated, tentative } from '../ground.js';
import { lostClaimsIn, missesOf } from '../lost-claims.js';
import { type ElementEffect, elementAt, onElement } from './fault.js';
import { relocateElement } from './relocate.js';

/** The elements that an assertion looked at, or those of the read that gave it all of its texts. */
function listOf({ sighting, received, test }: SealedAssertion, { steps, snapshots }: Ground['baseline']) {
  if (sighting || !Array.isArray(received)) return sighting;
  const gaveAll = (each: Sighting | undefined) => {
    const texts = new Set(sighted(snapshots, each).map(({ text }) => text));
    return received.every((item) => typeof item === 'string' && texts.has(fold(item)));
  };
  return steps.findLast((step) => step.test === test && isRead(step) && gaveAll(step.sighting))?.sighting;
}

/** For each claim, the position of its text: the next one that it accepts, or else the first. */
function holdersOf(claims: Claim[], texts: string[]): number[] {
  let last = -1;
  return claims.map((claim) => {
    const next = texts.findIndex((text, i) => i > last && accepts(claim, text));
    last = next >= 0 ? next : texts.findIndex((text) => accepts(claim, text));
    return last;
  });
}

/** Each item that the patched check no longer asks for as strictly: its element is removed, and given other text. */
export function lostListItems(ground: Ground): Relocated[] {
  return lostClaimsIn(ground).flatMap(({ assertion, lost }) => {
    const list = listOf(assertion, ground.baseline);
    if (!list) return [];
    const elements = sighted(ground.baseline.snapshots, list);
    const texts = elements.map(({ text }) => text);
    const holders = holdersOf(claimsOf(assertion), texts);
    return lost.flatMap((each) => {
      const at = holders[each.position] ?? -1;
      const element = elements[at];
      if (!element) return [];
      const sighting = { snapshot: list.snapshot, elements: list.elements.slice(at, at + 1) };
      const effects: ElementEffect[] = [
        { type: 'remove' },
        ...missesOf(each, element.text).map(({ nudge, part }) => ({ type: 'text' as const, nudge, part })),
      ];
      return effects.map((effect) => {
        const fault = { kind: 'element', effect, element: elementAt(element, assertion.volatile) } as const;
        return relocateElement(tentative(fault, { ...each.required, sighting }).required, fault, ground);
      });
    });
  });
}

/** Where a patch rewrites a least number of items, the list is cut to one fewer than that. */
export const shortLists = (ground: Ground): Relocated[] =>
  ground.pairing.pairs.flatMap(({ sealed, match }, assertion) => {
    const length = boundOf(sealed)?.refused ?? -1;
    const { steps, snapshots } = ground.baseline;
    const isCounted = ({ call, test, sighting }: (typeof steps)[number]) => {
      const count = sighting?.elements.length ?? 0;
      return test === sealed.test && /queryCount|All$/.test(call) && count > length && accepts(sealed, count);
    };
    const lists = match === 'same' || length < 0 ? [] : steps.filter(isCounted).flatMap((step) => step.sighting ?? []);
    return lists.flatMap((list) => {
      const sighting = { snapshot: list.snapshot, elements: list.elements.slice(0, 1) };
      const caught = {
        ...caughtBy(sealed, assertion),
        sighting,
        about: boundKey(assertion),
      };
      return sighted(snapshots, sighting)
        .map((first) => onElement(first, { type: 'cut', length }))
        .map((fault) => relocateElement(tentative(fault, caught).required, fault, ground))
        .filter(({ state }) => state === 'found');
    });
  });
