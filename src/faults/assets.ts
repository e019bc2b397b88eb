// A picture, a font or a style sheet that does not load. Only a check's own script or listener can see that.
import type { TransportFault } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { distinct, same } from '../support/collections.js';
import { isHealthy } from '../traffic/calls.js';
import { headerOf, isAsset, isFromPage, routeOf } from '../traffic/route.js';
import { caughtBy, type Found, type Ground, tentative } from './ground.js';

const MAX_NAMED = 3;

/** Those that the patch names, and the last and the first of each type. */
function likeliest({ run, code, home }: Ground): string[] {
  const assets = run.recording.filter((each) => isFromPage(each) && isAsset(each) && isHealthy(each));
  const named = code.words.texts.flatMap(
    (text) => assets.find(({ url }) => text.length > 2 && url.includes(text)) ?? [],
  );
  const onePerType = (some: typeof assets) =>
    distinct(some, ({ responseHeaders }) => headerOf(responseHeaders, 'content-type')?.split('/')[0] ?? '');
  const chosen = [...named.slice(0, MAX_NAMED), ...onePerType(assets.toReversed()), ...onePerType(assets)];
  return [...new Set(chosen.map((each) => routeOf(each, home)))];
}

export function missingAssets(ground: Ground): Found[] {
  const { pairing, open, code, baseline } = ground;
  const mayWatch = ({ subject, received, test, breakable }: SealedAssertion) =>
    subject === 'value' &&
    (breakable || !code.outline) &&
    (same(received, []) || baseline.steps.some((step) => step.test === test && step.call.includes('evaluate')));
  return pairing.pairs.flatMap(({ sealed }, assertion) =>
    (open.has(assertion) && mayWatch(sealed) ? likeliest(ground) : []).map((route) => {
      const fault: TransportFault = {
        kind: 'transport',
        route,
        effect: { type: 'status', status: 404, keepBody: false },
      };
      return tentative(fault, { ...caughtBy(sealed, assertion), onlyThere: true });
    }),
  );
}
