import type { Json } from '../../model/common.js';
import { asksTheSame } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import type { SealedAssertion } from '../../model/incident.js';
import { sighted } from '../../model/page.js';
import { accepts, isTextMatcher, pinned } from '../../model/predicate.js';
import { isRead } from '../../model/steps.js';
import { distinct, same } from '../../support/collections.js';
import { pathOf } from '../../traffic/route.js';
import { type Found, type Ground, pairOf, tentative } from '../ground.js';
import type { Rewording } from '../rewordings.js';
import { type Doubt, doubtAbout, impliedBy, NEAR_MISSES, nudged, varied, wordsIn } from '../variants.js';
import { type ElementEffect, type ElementFault, onElement } from './fault.js';
import { aheadOf } from './lists.js';
import { strayItems, unlikeItems } from './strays.js';

type Reworded = ElementFault & { effect: Extract<ElementEffect, { nudge: unknown }> };

/** These ask more than that an element is enabled or visible, which is all that their sealed faults show. */
const FINER: Record<string, 'lock' | 'displace'> = { toBeEditable: 'lock', toBeInViewport: 'displace' };

/** A check can branch on what a page shows only by looking at it. */
function isNewlyRead({ required }: Found, { element }: ElementFault, ground: Ground): boolean {
  const holdsIt = ({ path }: { path: string }) => `${element?.path}/`.startsWith(`${path}/`);
  const selector = pairOf(required, ground)?.now?.selector;
  const looks = [
    ...ground.steps.added,
    ...ground.steps.pairs.flatMap(({ now, match }) => (match === 'same' ? [] : (now ?? []))),
  ];
  return (
    !!element &&
    looks
      .filter((step) => isRead(step) || step.call.endsWith('.reload'))
      .some(
        (step) =>
          !step.sighting || step.selector === selector || sighted(ground.run.snapshots, step.sighting).some(holdsIt),
      )
  );
}

/** For an assertion on the exact texts of a list: each item reworded, one doubled, and two swapped. */
function ofList(fault: Reworded, { pair, sealed }: Doubt, { run }: Ground): ElementFault[] {
  const [expected] = sealed.args;
  if (sealed.matcher !== 'toHaveText' || ![expected].flat().every((each) => typeof each === 'string')) return [];
  const items = sighted(run.snapshots, pair.now?.sighting);
  const others = items.filter(({ path }) => path !== fault.element?.path);
  const last = run.snapshots.flatMap(({ elements }) => elements).findLast(({ path }) => path === fault.element?.path);
  const text = fault.element?.text ?? '';
  const isRefused = (how: Nudge) =>
    accepts({ ...sealed, args: sealed.args.with(0, text) }, nudged(text, how)) === false;
  const page = run.snapshots[pair.now?.sighting?.snapshot ?? -1];
  const unlike = items.flatMap((each, index) => {
    const next = items[index + 1] ?? last;
    return (each.text !== next?.text && aheadOf(each, next, page)) || [];
  });
  return [
    ...(['prefix', 'suffix', 'case'] as const).filter(isRefused).map((how) => ({
      ...fault,
      effect: { ...fault.effect, to: undefined, nudge: how },
    })),
    ...others.slice(0, 4).map((each) => onElement(each, { type: 'text', nudge: 'next' })),
    { ...fault, effect: { type: 'double' } },
    ...unlike.slice(0, 1).map((each) => onElement(each, { type: 'swap' })),
  ];
}

function ofText(fault: Reworded, { pair, sealed, named, mayLeak, leaks }: Doubt, { run }: Ground): ElementFault[] {
  const { effect } = fault;
  const seen = [...run.snapshots.flatMap(({ elements }) => elements), ...sighted(run.snapshots, pair.now?.sighting)];
  const shown = seen.findLast(({ path }) => path === fault.element?.path);
  const isSearched = sealed.subject === 'value' && /^to(Contain|Match)$/.test(sealed.matcher) && !!effect.part;
  // Words that change wherever they stand are, for the assertion, all the text that there is.
  const own = 'everywhere' in effect ? effect.part : undefined;
  const texts = {
    url: fault.url,
    text: own ?? (isTextMatcher(sealed.matcher) || isSearched ? fault.element?.text : undefined),
    value: sealed.matcher === 'toBeEmpty' ? '' : sealed.args[0],
    attribute: 'name' in effect ? shown?.attributes[effect.name] : undefined,
  };
  const text = texts[effect.type];
  if (typeof text !== 'string') return [];
  const isAddress = effect.type === 'url';
  // A page cannot change its own origin.
  const rest = isAddress ? pathOf(text) : text;
  const origin = text.slice(0, text.length - rest.length);
  const misses = [
    ...distinct([effect.part, undefined], String).flatMap((part) => NEAR_MISSES.map((how) => ({ how, part }))),
    ...(isAddress ? [] : wordsIn(effect.part ?? text).slice(0, 4)).map((part) => ({ how: 'next' as const, part })),
  ].map(({ how, part }) => ({ how, part, wrong: origin + nudged(rest, how, part) }));
  const pinOf = ({ matcher, args }: SealedAssertion) => pinned(text, args[Number(matcher === 'toHaveAttribute')]);
  const pin = isAddress ? effect.part : (pinOf(sealed) ?? pinOf(pair.sealed));
  const words = (value: Json) => (isAddress ? wordsIn(String(value)) : []);
  const elsewhere = named.flatMap(words).filter((to) => pin && to !== pin && mayLeak(text.replace(pin, to)));
  // An app that turns a visitor away often keeps the address that was asked for at the end of its own.
  const detours = isAddress ? [`/elsewhere?next=${rest}`].filter((to) => mayLeak(origin + to)) : [];
  return [
    ...detours.map((to) => ({ part: undefined, to })),
    ...((fault.element?.volatile && !pair.sealed.constant) || (isAddress && !pin) ? [] : leaks(text, pin)).map(
      ({ part, to }) => ({ part, to }),
    ),
    ...elsewhere.slice(0, 3).map((to) => ({ part: pin, to })),
    ...named
      .filter((each) => typeof each === 'string' && !isAddress && each !== text && mayLeak(each))
      .map((to) => ({ part: undefined, to: String(to) })),
    ...distinct(misses, ({ wrong }) => wrong)
      .filter(({ wrong, how }) => wrong !== text && mayLeak(wrong) && !(isAddress && how === 'prefix'))
      .slice(0, 10)
      .map(({ how, part }) => ({ to: undefined, nudge: how, part })),
  ].map((change) => ({ ...fault, effect: { ...effect, ...change, part: change.part ?? own } }));
}

/**
 * Where the original is red beside this very element, hidden, the patched check must not take a hidden one either.
 * What a selector needs to be visible may be the element, or the list that holds it.
 */
function stillHidden({ required }: Found, fault: ElementFault, { original, baseline }: Ground): Found[] {
  const now = original?.outcome === 'red' ? (original.snapshots.at(-1)?.elements ?? []) : [];
  const before = baseline.snapshots[required.sighting?.snapshot ?? -1]?.elements ?? [];
  const hidden = now.find(({ path, text }) => path === fault.element?.path && text === fault.element.text);
  const [old] = sighted(baseline.snapshots, required.sighting);
  const { id: _id, ...rest } = required;
  return [
    [hidden, old],
    [now[hidden?.parent ?? -1], before[old?.parent ?? -1]],
  ].flatMap(([element, sealed]) =>
    element && sealed && !element.visible
      ? [tentative(onElement(element, { type: 'hide' }), { ...rest, fault: onElement(sealed, { type: 'hide' }) })]
      : [],
  );
}

/** A text that is now looked for in more of the page, although its element is as it was, may stand in a wrong place. */
function misplaced(found: Found, fault: Reworded, { pair }: Doubt, { baseline, run }: Ground): Found[] {
  const [[old], [wider]] = [
    sighted(baseline.snapshots, pair.sealed.sighting),
    sighted(run.snapshots, pair.now?.sighting),
  ];
  const own = run.snapshots[pair.now?.sighting?.snapshot ?? -1]?.elements.find(
    ({ path }) => path === fault.element?.path,
  );
  if (!old || !own || !wider || pair.now?.matcher !== 'toContainText' || Array.isArray(pair.sealed.args[0])) return [];
  const isWider = own.path.startsWith(`${wider.path}/`) && own.text !== wider.text;
  const effect = { type: 'misplace', words: pinned(own.text, pair.sealed.args[0]) ?? own.text } as const;
  return isWider && own.text === old.text && same(own.attributes, old.attributes)
    ? [impliedBy(found, { ...fault, effect })]
    : [];
}

/** An exact text that is now asked of one inner element, picked by its position, may have come to stand there twice. */
function doubledWithin(found: Found, fault: Reworded, { pair, sealed }: Doubt, { run }: Ground): Found[] {
  const [inner] = sighted(run.snapshots, pair.now?.sighting);
  const outer = fault.element;
  const positions = ({ selector = '' }: Partial<SealedAssertion> = {}) => selector.split('nth=').length;
  const isExact = sealed.matcher === 'toHaveText' && typeof sealed.args[0] === 'string';
  const isNarrowed = outer && inner?.path.startsWith(`${outer.path}/`) && inner.text === outer.text;
  return inner && isExact && isNarrowed && positions(pair.now) > positions(pair.sealed)
    ? [impliedBy(found, onElement(inner, { type: 'double' }))]
    : [];
}

/** Wrong texts that the sealed assertion refuses by its definition, and that the patched one might accept. */
export function elementVariants(found: Found, fault: ElementFault, ground: Ground): Found[] {
  const mayBranch = isNewlyRead(found, fault, ground);
  const doubt = doubtAbout(found, ground, mayBranch);
  const { effect } = fault;
  if (!doubt) return [];
  if (doubt.sealed.negated) {
    const text = isTextMatcher(doubt.sealed.matcher) && !asksTheSame(doubt.pair) ? fault.element?.text : undefined;
    // An element's text may end in a script, where words that are added would not show.
    const effectOf = ({ part, to, wrong }: Rewording): ElementEffect =>
      wrong.startsWith(`${text} `)
        ? { type: 'append', text: wrong.slice(`${text} `.length) }
        : { type: 'text', nudge: 'next', part, to };
    return (text === undefined ? [] : doubt.leaks(text)).map((each) =>
      impliedBy(found, { ...fault, effect: effectOf(each) }),
    );
  }
  const finer = FINER[doubt.sealed.matcher];
  if (finer && !asksTheSame(doubt.pair)) return [impliedBy(found, { ...fault, effect: { type: finer } })];
  if (effect.type === 'style') {
    // A browser may refuse a value, or write it otherwise, so the original has to confirm each.
    const others = doubt.named.filter((to) => to !== effect.name && typeof to === 'string' && doubt.mayLeak(to));
    return others.map((to) => varied(found, fault, { effect: { ...effect, to } }));
  }
  if (!('nudge' in effect)) return [strayItems, unlikeItems].flatMap((each) => each(found, fault, ground));
  const rewording = { ...fault, effect };
  const gone: ElementFault[] =
    fault.element && doubt.sealed.subject === 'locator' ? [{ ...fault, effect: { type: 'remove' } }] : [];
  const ofItems = () => (asksTheSame(doubt.pair) && !mayBranch ? [] : [...gone, ...ofList(rewording, doubt, ground)]);
  const faults = Array.isArray(doubt.sealed.args[0]) ? ofItems() : [...ofText(rewording, doubt, ground), ...gone];
  // Only the original knows what its own code makes of another attribute.
  const isWorkedOut = effect.type === 'attribute' && typeof doubt.sealed.received === 'boolean';
  return [
    ...stillHidden(found, fault, ground),
    ...[misplaced, doubledWithin].flatMap((each) => each(found, rewording, doubt, ground)),
    ...faults.map((each) => (isWorkedOut ? varied(found, fault, { effect: each.effect }) : impliedBy(found, each))),
  ];
}
