// The other addresses that a patch's own patterns accept.
import { asksTheSame } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import { accepts, regexOf, samplesOf } from '../../model/predicate.js';
import { distinct } from '../../support/collections.js';
import { pathOf } from '../../traffic/route.js';
import { caughtBy, type Found, type Ground, tentative } from '../ground.js';
import { nudged } from '../variants.js';
import type { ElementFault } from './fault.js';

/** Where a new pattern matches a page's address by one branch, the address is changed to each of its other branches. */
export function otherAddresses({ code, run, baseline }: Ground): Found[] {
  const sealed = new Set(baseline.snapshots.map(({ url }) => pathOf(url)));
  const urls = distinct(
    run.snapshots.map(({ url }) => url),
    String,
  ).filter((url) => sealed.has(pathOf(url)));
  return code.literals.flatMap((literal) => {
    const pattern = regexOf(literal);
    const branches = pattern ? samplesOf(pattern.source) : [];
    return urls.flatMap((url) => {
      const part = branches.find((each) => each && pathOf(url).includes(each));
      return (part ? branches.filter((each) => !url.includes(each)) : []).map((to) => {
        const fault: ElementFault = { kind: 'element', effect: { type: 'url', nudge: 'next', part, to }, url };
        return tentative(fault, {});
      });
    });
  });
}

/** Where a changed assertion was on `page.url()` or a part of it, each word of that address which it refused another for. */
export const readAddresses = ({ pairing, run, baseline }: Ground): Found[] =>
  pairing.pairs.flatMap((pair, index) => {
    const { sealed, now } = pair;
    const read = sealed.subject === 'value' && !asksTheSame(pair) ? sealed.received : undefined;
    if (typeof read !== 'string' || baseline.snapshots.length === 0) return [];
    const isPart = /^[/?#]./.test(read) && now?.matcher === 'toHaveURL';
    const was = /^https?:/.test(read) ? read : isPart && baseline.snapshots.find(({ url }) => url.includes(read))?.url;
    const shown = run.snapshots[now?.sighting?.snapshot ?? -1]?.url ?? now?.received;
    const url = typeof shown === 'string' && /^https?:/.test(shown) ? shown : was;
    if (!url || !(was || (isPart && url.includes(read)))) return [];
    const path = pathOf(read);
    const origin = read.slice(0, read.length - path.length);
    const words = (path.match(sealed.volatile ? /[a-z]{2,}/gi : /[a-z]{2,}|\d+/gi) ?? []).filter((part) =>
      url.includes(part),
    );
    const isRefused = ({ part, nudge }: { part: string; nudge: Nudge }) =>
      accepts(sealed, origin + nudged(path, nudge, part)) === false;
    const ofWords = words.map((part) => ({ part, nudge: 'next' }) as const).filter(isRefused);
    // The whole of what was read is changed too, as a word of it may stand earlier in the address.
    const ofWhole = isPart
      ? (['next', 'suffix'] as const).map((nudge) => ({ part: path, nudge })).filter(isRefused)
      : [];
    return [...ofWords.slice(-6), ...ofWhole].map((miss) => {
      const at = (address: string): ElementFault => ({
        kind: 'element',
        effect: { type: 'url', ...miss },
        url: address,
      });
      const about = `address ${index} ${miss.part}`;
      return tentative(at(url), { ...caughtBy(sealed, index), about, fault: at(was || url) });
    });
  });
