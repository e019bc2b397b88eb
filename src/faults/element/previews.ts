// A page that shows what is about to be saved says nothing of what is saved, so a fault in the result must spare it.
import type { PageElement, PageSnapshot } from '../../model/page.js';
import type { Ground } from '../ground.js';
import { showsAlike } from './fault.js';

/** A page's address without its origin, query and ids. This runs in the browser too. */
export const pageAddress = (url: string): string =>
  url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').replace(/[\w-]*\d[\w-]*/g, '9');

const addressesShowing = (element: PageElement, pages: PageSnapshot[]): string[] =>
  pages.filter(({ elements }) => elements.some((each) => showsAlike(each, element))).map(({ url }) => pageAddress(url));

/** The addresses that show an element only before the last write ahead of its own page, and did not show the `old` one. */
export function previewsOf(page: PageSnapshot, element: PageElement, old: PageElement, ground: Ground): string[] {
  const { run, traffic, baseline } = ground;
  const looks = [...run.steps, ...run.assertions];
  const seenAt = (snapshot: PageSnapshot) =>
    Math.min(...looks.flatMap(({ sighting, at }) => (run.snapshots[sighting?.snapshot ?? -1] === snapshot ? at : [])));
  const shownAt = seenAt(page);
  const write = traffic.patched.findLast((call) => call.write && run.startedAt + call.startMs < shownAt);
  if (!write) return [];
  const before = run.snapshots.filter((each) => seenAt(each) < run.startedAt + write.startMs);
  const since = run.snapshots.filter((each) => !before.includes(each));
  const kept = [...addressesShowing(element, since), ...addressesShowing(old, baseline.snapshots)];
  return [...new Set(addressesShowing(element, before))].filter((each) => !kept.includes(each));
}
