// The other addresses that a patch's own patterns accept.
import { regexOf, samplesOf } from '../../model/predicate.js';
import { distinct } from '../../support/collections.js';
import { type Found, type Ground, tentative } from '../ground.js';
import type { ElementFault } from './fault.js';

/** Where a new pattern matches a page's address by one branch, the address is changed to each of its other branches. */
export function otherAddresses({ code, run, baseline }: Ground): Found[] {
  const pathOf = (url: string) => url.replace(/^\w+:\/\/[^/]*/, '');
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
