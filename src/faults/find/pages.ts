// What pages say about their own routes: that one has moved although it still answers, or that two are the same.
import type { IntendedChange } from '../../model/common.js';
import type { PageSnapshot } from '../../model/page.js';
import { assertionThatFailed, type Run, stepThatFailed } from '../../model/run.js';
import { type Call, isHealthy, isPage, isServerError } from '../../traffic/calls.js';
import { opensPage, pathOf } from '../../traffic/route.js';
import { findRoutes, on, type RoutePlace, type Traffic } from './routes.js';

interface Pages {
  sealed: PageSnapshot[];
  /** The original's run on the target, and the patched check's. */
  original?: Run;
  patched: Run;
}

const linksOn = ({ url, elements }: PageSnapshot) =>
  elements.flatMap(({ attributes: { href } }) => (href && URL.canParse(href, url) ? new URL(href, url).pathname : []));
const isAmong = (links: string[], { url }: Call) => links.includes(new URL(url).pathname);

/** The page on which a run failed, where it found nothing there. */
function emptyPage(run: Run): PageSnapshot | undefined {
  const { sighting } = assertionThatFailed(run) ?? stepThatFailed(run) ?? {};
  return sighting?.elements.length === 0 ? run.snapshots[sighting.snapshot] : undefined;
}

/**
 * The page on which the original finds nothing has handed its content on, where it holds a new link to the other.
 * An app that routes in the browser gives one document for any address, so only its links tell which it has.
 */
function movedPages(traffic: Traffic, { sealed, original, patched }: Pages) {
  const [page, old] = [original && emptyPage(original), traffic.original.findLast(isPage)];
  if (!page || !old || on(traffic.patched, old.route).length > 0) return [];
  const [known, today] = [sealed.flatMap(linksOn), [page, ...patched.snapshots].flatMap(linksOn)];
  const isGivenUp = !isAmong(today, old) && !traffic.original.some(isServerError);
  return traffic.patched
    .filter((call) => isPage(call) && on(traffic.sealed, call.route).length === 0 && !isAmong(known, call))
    .flatMap((call) => {
      const move = { from: old.route, to: call.route };
      if (isAmong(linksOn(page), call)) return { move, isShown: true };
      const isSameDocument = old.status === 200 && String(old.responseBody) === String(call.responseBody);
      return isSameDocument && isGivenUp ? { move, isShown: isAmong(today, call) } : [];
    });
}

/** SvelteKit, React Router and Nuxt ask for a page's data at its address with such an ending. */
const pageOf = (route: string) => route.replace(/(\/__data\.json|\.data|\/_payload\.json)$/, '');

/**
 * The browser follows a link or posts a form by itself until the page's script has loaded, and the script does from
 * then on. Which of the two a run meets is chance, so either stands for the other, unless the check opened that page.
 */
function askedEitherWay({ sealed, patched }: Traffic, { steps }: Run): IntendedChange[] {
  const isOpened = ({ url, write }: Call) =>
    !write && steps.some(({ call, detail = '' }) => call === 'Frame.goto' && pathOf(url) === pathOf(detail));
  const isPagesOwn = (call: Call) => !call.direct && isHealthy(call);
  const own = patched.filter((call) => isPagesOwn(call) && !isOpened(call));
  return sealed.filter(isPagesOwn).flatMap((old) => {
    const alike = own.filter(({ route }) => pageOf(route) === pageOf(old.route));
    const [other] = alike.every((call) => opensPage(call) !== opensPage(old)) ? alike : [];
    const isAsked = other?.route !== old.route && on(patched, old.route).length > 0;
    return other && !isAsked ? { from: old.route, to: other.route } : [];
  });
}

/** Finds each sealed route on the target, with what the pages there say about their own. */
export function findRoutesAndPages(traffic: Traffic, moves: IntendedChange[], pages: Pages): Map<string, RoutePlace> {
  const moved = movedPages(traffic, pages);
  const places = findRoutes(traffic, [
    ...moves,
    ...moved.flatMap(({ move, isShown }) => (isShown ? move : [])),
    ...askedEitherWay(traffic, pages.patched),
  ]);
  for (const { move } of moved) {
    const reason = `the original finds nothing at ${move.from}, and no link leads to ${move.to}`;
    if (places.get(move.from)?.state === 'dropped') places.set(move.from, { state: 'lost', reason, move });
  }
  return places;
}
