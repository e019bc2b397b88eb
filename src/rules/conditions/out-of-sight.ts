// An assertion that something has gone holds wherever that thing could not be seen anyway.
import type { Comparison } from '../../experiments/compare.js';
import { pageAddress } from '../../faults/element/previews.js';
import { describeAssertion } from '../../model/describe.js';
import { isInside, type PageElement, type PageSnapshot, type Sighting, sighted } from '../../model/page.js';
import { isAbsence } from '../../model/predicate.js';
import { textConditions } from '../../model/selector.js';
import { shapeOf } from '../../support/likeness.js';
import type { Doubt } from './doubt.js';

type Use = { selector?: string; sighting?: Sighting };
type Looks = { steps: Use[]; assertions: Use[]; snapshots: PageSnapshot[] };

const isDialog = ({ tag, attributes }: PageElement) => tag === 'dialog' || /dialog$/.test(attributes.role ?? '');

/** Why a run could not have found an element that it had seen, at the moment when it wanted it gone. */
function hindrance({ selector = '', sighting }: Use, { steps, assertions, snapshots }: Looks): string | undefined {
  const at = sighting?.snapshot ?? -1;
  const [seen] = [...steps, ...assertions]
    .flatMap((use) => (use.selector?.startsWith(selector) && use.sighting?.elements.length ? use.sighting : []))
    .filter(({ snapshot }) => snapshot < at)
    .sort((a, b) => b.snapshot - a.snapshot);
  const [[element], then, now] = [sighted(snapshots, seen), snapshots[seen?.snapshot ?? -1], snapshots[at]];
  if (!element || !then || !now) return undefined;
  // A dialog or a spinner may well go with its page. Something that is picked by its words is an item of that page.
  const isItem =
    textConditions(selector).length > 0 && !then.elements.some((one) => isDialog(one) && isInside(element, one.path));
  if (isItem && pageAddress(then.url) !== pageAddress(now.url)) return 'on another page than the one that showed it';
  const shown = now.elements.filter(({ visible }) => visible);
  const veil = shown.find(({ attributes, path }) => attributes['aria-hidden'] === 'true' && isInside(element, path));
  const isBehind =
    veil && selector.includes('role=') && shown.some((one) => isDialog(one) && !isInside(one, veil.path));
  return isBehind ? 'while a dialog hides the page from roles' : undefined;
}

export const blindAbsences = ({ pairing, baseline, run, steps, traffic }: Comparison): Doubt[] =>
  pairing.pairs.flatMap(({ sealed, now, match }) => {
    const isLeftAlone = traffic.originalGreen && match === 'same' && steps.added.length === 0;
    const reason = now && !isLeftAlone && isAbsence(sealed) && isAbsence(now) && hindrance(now, run);
    if (!reason || hindrance(sealed, baseline)) return [];
    return {
      key: `blind ${shapeOf(now.selector ?? '')}`,
      message: `${describeAssertion(now)} is now made ${reason}, so it holds whether or not that element has gone.`,
      question: 'Does it no longer matter that this element goes?',
      next: 'Wait until the page that showed it is back, and assert then.',
      stack: now.stack,
    };
  });
