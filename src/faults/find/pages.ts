import type { IntendedChange } from '../../model/common.js';
import type { PageSnapshot } from '../../model/page.js';
import type { Run } from '../../model/run.js';
import { isPage } from '../../traffic/calls.js';
import { on, type Traffic } from './routes.js';

const linksOn = ({ url, elements }: PageSnapshot) =>
  elements.flatMap(({ attributes: { href } }) => (href && URL.canParse(href, url) ? new URL(href, url).pathname : []));

/** A page that still loads has handed its content on, where the original finds nothing there but a new link to the other. */
export function movedPages(traffic: Traffic, sealed: PageSnapshot[], red: Run | undefined): IntendedChange[] {
  const { assertion = -1, step = -1 } = red?.failure ?? {};
  const { sighting } = red?.assertions[assertion] ?? red?.steps[step] ?? {};
  const page = sighting?.elements.length === 0 ? red?.snapshots[sighting.snapshot] : undefined;
  const old = traffic.original.findLast(isPage);
  if (!page || !old || on(traffic.patched, old.route).length > 0) return [];
  const known = new Set(sealed.flatMap(linksOn));
  const links = linksOn(page).filter((path) => !known.has(path));
  return traffic.patched
    .filter(
      (call) =>
        isPage(call) && on(traffic.sealed, call.route).length === 0 && links.includes(new URL(call.url).pathname),
    )
    .map(({ route }) => ({ from: old.route, to: route }));
}
