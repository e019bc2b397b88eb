// Wrong texts, from which the definitions of two assertions pick those that tell them apart.
import type { Json } from '../model/common.js';
import { distinct } from '../support/collections.js';
import { nudge } from './nudge.js';

/** The first `part` of a text becomes `to`, which makes it `wrong`. */
export interface Rewording {
  part: string;
  to: string;
  wrong: string;
}

const MAX_WORDS = 40;

/** One wrong text that gets past is a witness, so a few of those that may are enough. */
export const TRIED = 3;

/**
 * `pin` is the part of the text that is asked for, and `named` are texts that an assertion spells out. Those take its
 * place or follow it. Then each of its words is changed, denied and left out.
 */
export function rewordings(text: string, pin: string, named: Json[] = []): Rewording[] {
  const others = named.filter((each) => typeof each === 'string');
  const words = [...new Set(pin.match(/\p{L}+|\d+/gu))].slice(0, MAX_WORDS);
  const inWords = (change: (word: string) => string) => words.map((word) => pin.replace(word, () => change(word)));
  const pins = [
    ...others,
    ...others.map((other) => `${pin} ${other}`),
    ...inWords((word) => String(nudge(word, 'next'))),
    ...(['prefix', 'suffix'] as const).map((how) => String(nudge(pin, how))),
    ...inWords((word) => `not ${word}`),
    ...inWords(() => '???'),
    ...inWords(() => ''),
  ];
  const all = pins.map((to) => ({ part: pin, to, wrong: text.replace(pin, () => to) }));
  return distinct(all, ({ wrong }) => wrong).filter(({ wrong }) => wrong !== text);
}
