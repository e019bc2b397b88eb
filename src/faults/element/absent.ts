// Faults for an assertion that something is not on the page.
import type { RequiredFault } from '../../model/fault.js';
import { isAbsence, quotedIn, samplesOf } from '../../model/predicate.js';
import { branchesOf, partsOf, textConditions } from '../../model/selector.js';
import { same } from '../../support/collections.js';
import { caughtBy, type Ground, pairOf, type Relocated, tentative } from '../ground.js';
import type { ElementEffect, ElementFault } from './fault.js';

export type Insertion = Extract<ElementEffect, { type: 'insert' }>;

const ROLE_TAGS: Record<string, string> = { button: 'button', heading: 'h2', listitem: 'li', row: 'tr', dialog: 'div' };

/** An element that one alternative of a selector's last link would match. */
function insertionFor(link: string, text: string | undefined): Insertion[] {
  const role = /^internal:role=(\w+)/.exec(link)?.[1];
  const css = link.startsWith('internal:') ? '' : (link.split(/\s+(?![^[]*\])/).at(-1) ?? '');
  const attributes: Record<string, string> = role ? { role } : {};
  for (const [, name = '', value = ''] of (role ? '' : css || link).matchAll(/\[([\w-]+)=["']?([^"'\]]*)/g))
    attributes[name] = value;
  const bare = css.replace(/\[.*?\]/g, '');
  const classes = [...bare.matchAll(/\.([\w-]+)/g)].map(([, name]) => name).join(' ');
  const id = /#([\w-]+)/.exec(bare)?.[1];
  Object.assign(attributes, classes ? { class: classes } : {}, id ? { id } : {});
  if (!text && Object.keys(attributes).length === 0) return [];
  const tag = /^[a-z][\w-]*(?!=)/.exec(bare)?.[0] ?? ROLE_TAGS[role ?? ''] ?? 'div';
  return [{ type: 'insert', tag, attributes, text: text ?? 'Unexpected' }];
}

/** One element for each thing that a selector would match: each `.or()`, selector of a list and branch of a pattern. */
export const insertionsFor = (selector = ''): Insertion[] =>
  branchesOf(selector).flatMap((branch) => {
    const link = partsOf(branch).findLast((part) => !/^(nth|visible)=/.test(part)) ?? '';
    const pattern = /(?:name|text)=\/(.*)\/\w*\]?$/.exec(link)?.[1];
    const texts = pattern ? samplesOf(pattern) : [textConditions(link)[0]?.args[0] ?? quotedIn(link)[0]];
    return texts.flatMap((text) => insertionFor(link, text?.toString()));
  });

const isAmong = (effects: ElementEffect[]) => (effect: ElementEffect) => effects.some((each) => same(each, effect));

/**
 * An inserted element is built from the old selector. It holds on the target unless the patch has put another name in
 * its place, and then only a response can make the app show the real one.
 */
export function relocateInsertion(required: RequiredFault, fault: ElementFault, ground: Ground): Relocated {
  const { baseline, traffic, pairing } = ground;
  const { sealed, now, match } = pairOf(required, ground) ?? {};
  const olds = insertionsFor(sealed?.selector);
  const news = [now ?? [], pairing.added.filter(isAbsence)].flat().flatMap(({ selector }) => insertionsFor(selector));
  const isKept = isAmong(news)(fault.effect) && partsOf(sealed?.selector).length === partsOf(now?.selector).length;
  const isNarrowed = news.length < olds.length && news.length > 0 && news.every(isAmong(olds));
  if (match !== 'moved' || isKept || isNarrowed) return { required, state: 'found', fault };
  if (baseline.faults.some((each) => each.assertion === required.assertion && each.fault.kind !== 'element'))
    return { required, state: 'idle' };
  return traffic.originalGreen
    ? { required, state: 'found', fault }
    : { required, state: 'lost', reason: 'the element is absent, so its new name is not known' };
}

/** Sealing inserts the first thing that a selector would match. A patch that rewrites it meets the others too. */
export const otherInsertions = (ground: Ground): Relocated[] =>
  ground.pairing.pairs.flatMap(({ sealed, match }, assertion) => {
    const caught = { ...caughtBy(sealed, assertion), implied: true };
    return (match !== 'same' && isAbsence(sealed) ? insertionsFor(sealed.selector).slice(1) : []).map((effect) => {
      const fault = { kind: 'element', effect } as const;
      return relocateInsertion(tentative(fault, caught).required, fault, ground);
    });
  });
