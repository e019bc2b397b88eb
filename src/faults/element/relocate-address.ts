// Finding a page's address again, where the patched check may expect another.
import type { Pair } from '../../model/comparison.js';
import type { RequiredFault } from '../../model/fault.js';
import type { PageSnapshot } from '../../model/page.js';
import { accepts, withChanges } from '../../model/predicate.js';
import { lastWord, shapeOf } from '../../support/likeness.js';
import { pathOf } from '../../traffic/route.js';
import { pagesAlike } from '../find/elements.js';
import { type Ground, momentOf, pairOf, type Relocated } from '../ground.js';
import type { ElementEffect, ElementFault } from './fault.js';

const headingOf = ({ elements }: PageSnapshot) =>
  shapeOf(
    ['h1', 'h2'].map((level) => elements.find(({ tag, visible }) => visible && tag === level)?.text).find(Boolean) ??
      '',
  );

/**
 * Every page of an app has the same frame. Where the check only looks at the address, a page under another address and
 * another heading may as well be the wrong one.
 */
function mayBeAnotherPage(page: PageSnapshot, now: PageSnapshot, pair: Pair, ground: Ground): boolean {
  const { baseline, run, pairing, steps, changes } = ground;
  const addressOf = ({ url }: PageSnapshot) => shapeOf(pathOf(url).replace(/\?.*/, ''));
  if (withChanges(addressOf(page), changes) === addressOf(now)) return false;
  const isUsed = [...pairing.pairs, ...steps.pairs].some(
    ({ now: use }) => use !== pair.now && use?.selector && run.snapshots[use.sighting?.snapshot ?? -1]?.url === now.url,
  );
  // A page that is drawn after its address has changed may still show the heading of the one before.
  const isNowhereIn = (pages: PageSnapshot[], heading: string) =>
    !!heading && pages.every((each) => headingOf(each) !== heading);
  const isRetitled = isNowhereIn(run.snapshots, headingOf(page)) && isNowhereIn(baseline.snapshots, headingOf(now));
  return !isUsed && (isRetitled || baseline.snapshots.some((each) => addressOf(each) === addressOf(now)));
}

/** Finds the address of the sealed page. */
export function findAddress(
  required: RequiredFault,
  fault: ElementFault & { effect: Extract<ElementEffect, { nudge: unknown }> },
  page: PageSnapshot,
  ground: Ground,
): Relocated {
  const [pair, moment] = [pairOf(required, ground), momentOf(required, ground)];
  const score = (each: PageSnapshot) =>
    pagesAlike(page, each) + Number(shapeOf(each.url) === shapeOf(page.url)) + Number(each === moment) / 50;
  // However much a page was rebuilt, it is the same one where the assertion still finds it at the same address.
  const stayed = moment?.url && pathOf(moment.url) === pathOf(page.url) ? moment : undefined;
  const likest = ground.run.snapshots.toSorted((a, b) => score(b) - score(a))[0];
  const now = likest && pagesAlike(page, likest) >= 0.4 ? likest : stayed;
  if (moment?.url && pair && mayBeAnotherPage(page, moment, pair, ground) && pagesAlike(page, moment) >= 0.4)
    return { required, state: 'lost', reason: `${pathOf(moment.url)} may be another page than ${pathOf(page.url)}` };
  if (now?.url) {
    const { effect } = fault;
    const kept = effect.part && now.url.includes(effect.part);
    const part = kept || effect.to !== undefined ? effect.part : lastWord(shapeOf(pathOf(now.url), ''));
    return { required, state: 'found', fault: { ...fault, url: now.url, effect: { ...effect, part } } };
  }
  if (!moment || !pair || accepts(pair.sealed, moment.url) !== false)
    return { required, state: 'lost', reason: 'the patched check did not reach that page' };
  const changed = { from: new URL(page.url).pathname, to: new URL(moment.url).pathname };
  return { required, state: 'found', fault, changed };
}
