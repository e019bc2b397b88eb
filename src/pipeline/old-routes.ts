import { placeRoutes, type Traffic } from '../faults/place-routes.js';
import type { Recording } from '../model/recording.js';
import type { Call } from '../oracle/traffic.js';
import { headerOf } from '../scene/route.js';
import type { Bench } from './session.js';

const isChosen = (call: Call) => call.direct || /html/.test(headerOf(call.requestHeaders, 'accept') ?? '');

/** The old address, with the ids that the new one has in this run. */
function oldAddress(old: Call, now: Call): string {
  const segments = ({ route, url }: Call) => {
    const template = route.slice(route.indexOf('/')).split('/');
    return new URL(url).pathname.split('/').map((text, i) => ({ text, isId: template[i] === ':id' }));
  };
  const ids = segments(now).filter(({ isId }) => isId);
  const url = new URL(old.url);
  url.pathname = segments(old)
    .map(({ text, isId }) => (isId ? (ids.shift()?.text ?? text) : text))
    .join('/');
  return url.href;
}

/**
 * An original that fails early never reaches its later routes, so it cannot show whether those have moved too.
 * Where the patched check reads from a new route in place of one of them, the old one is asked once, as that check.
 */
export async function askOldRoutes({ stage }: Bench, traffic: Traffic): Promise<Recording> {
  const asked: Recording = [];
  for (const [route, place] of traffic.originalGreen ? [] : placeRoutes(traffic)) {
    const old = traffic.sealed.findLast((call) => call.route === route);
    const now =
      place.state === 'placed' && place.route !== route
        ? traffic.patched.findLast((call) => call.route === place.route)
        : undefined;
    if (old?.method !== 'GET' || !now || !isChosen(now) || traffic.original.some((call) => call.route === route))
      continue;
    asked.push(...(await stage.ask({ ...old, url: oldAddress(old, now), requestHeaders: now.requestHeaders })));
  }
  return asked;
}
