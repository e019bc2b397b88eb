// What the kinds share in making near misses for an assertion that a patch has changed.
import type { Json } from '../model/common.js';
import { asksTheSame, type Pair } from '../model/comparison.js';
import type { Fault, Nudge, RequiredFault } from '../model/fault.js';
import { expectsMadeValue, type SealedAssertion } from '../model/incident.js';
import { accepts, literalsOf } from '../model/predicate.js';
import { shapeOf } from '../support/likeness.js';
import { type Found, type Ground, pairOf, tentative } from './ground.js';
import { nudge } from './nudge.js';
import { faultId } from './probe.js';
import { type Rewording, rewordings } from './rewordings.js';

export const NEAR_MISSES: Nudge[] = [
  'next',
  'previous',
  'prefix',
  'suffix',
  'case',
  'truncate',
  'scramble',
  'far-above',
  'far-below',
];

export const wordsIn = (text: string): string[] => [...new Set(text.match(/\p{L}{2,}|\d+/gu))];

export const nudged = (text: string, how: Nudge, part = text): string =>
  text.replace(part, () => String(nudge(part, how)));

export interface Doubt {
  pair: Pair;
  /** What the original asks. An expected value that each run makes is taken from this run. */
  sealed: SealedAssertion;
  /** The values that the patch's assertions name, which they are likeliest to let through. */
  named: Json[];
  /** True for a value that the sealed assertion refuses by its definition, and that the patched one might accept. */
  mayLeak(value: Json | undefined): boolean;
  /** A few changes to `pin`, the part of a text that is asked for, which the patched assertion accepts by its definition. */
  leaks(text: string, pin?: string): Rewording[];
}

/** An element may have gained hidden text or given some to its label. To be as strict is then to ask for all that it holds now. */
function onItsText(sealed: SealedAssertion, { fault, changed }: Found): SealedAssertion {
  const text = fault.kind === 'element' && fault.effect.type === 'text' ? fault.element?.text : undefined;
  // A field's value or a title may have become a text.
  const isNowText = /^toHave(Value|Attribute)$/.test(sealed.matcher) && typeof sealed.args.at(-1) === 'string';
  if (text && isNowText && !changed && !sealed.negated) return { ...sealed, matcher: 'toHaveText', args: [text] };
  const isExact = sealed.matcher === 'toHaveText' && !sealed.negated && typeof sealed.args[0] === 'string';
  return text && isExact && !changed && accepts(sealed, text) === false
    ? { ...sealed, args: [text, ...sealed.args.slice(1)] }
    : sealed;
}

/** Where a declared value has a number with more digits, any number of that length stands for the one that was there. */
function withOldDigits(value: Json | undefined, was: Json | undefined, is: Json | undefined): Json | undefined {
  if (typeof value !== 'string' || typeof was !== 'string' || typeof is !== 'string') return value;
  const [olds, news] = [was.match(/\d+/g), is.match(/\d+/g)];
  let at = 0;
  return value.replace(/\d+/g, (digits) => {
    const [old, now] = [olds?.[at], news?.[at++]];
    return old && now?.length === digits.length && old.length !== now.length ? old : digits;
  });
}

/** Undefined where the assertion is unchanged. A check that `mayBranch` on the value is doubted all the same. */
export function doubtAbout(found: Found, ground: Ground, mayBranch = false): Doubt | undefined {
  const pair = pairOf(found.required, ground);
  if (!pair || (pair.match === 'same' && !mayBranch)) return undefined;
  const { now } = pair;
  const sealed = asksTheSame(pair) && now ? now : onItsText(pair.sealed, found);
  const named = [now, ...ground.pairing.added].flatMap((each) => (each ? literalsOf(each) : [])).slice(0, 12);
  const was = ground.baseline.assertions[found.required.assertion ?? -1]?.received;
  const isOutgrown = sealed.received !== was && accepts(sealed, sealed.received) === false;
  // What a run makes up is blanked in a sealed text, and so must be in one that is held to it.
  const isBlanked = sealed !== now && expectsMadeValue(sealed);
  const asSealed = (value: Json | undefined) => (isBlanked && typeof value === 'string' ? shapeOf(value, '…') : value);
  const mayLeak: Doubt['mayLeak'] = (value) =>
    accepts(sealed, isOutgrown ? withOldDigits(value, was, sealed.received) : asSealed(value)) === false &&
    (mayBranch || !now || accepts(now, value) !== false);
  const banned = sealed.negated ? literalsOf({ args: sealed.args }) : [];
  // Each text that was banned is a claim of its own, and is tried unless the patched assertion bans it too.
  const bans = (text: string) =>
    banned.flatMap(
      (each) =>
        rewordings(text, text, [each])
          .slice(0, 2)
          .findLast(({ wrong }) => mayLeak(wrong)) ?? [],
    );
  const loosenings = (text: string, pin: string) =>
    rewordings(text, pin, named).filter(({ wrong }) => now && accepts(now, wrong) && mayLeak(wrong));
  return {
    pair,
    sealed,
    named,
    mayLeak,
    leaks: (text, pin = text) => [...bans(text), ...loosenings(text, pin).slice(0, 3)],
  };
}

/** A fault that the assertion which caught `found` refuses by its definition. */
export const impliedBy = (found: Found, fault: Fault): Found => ({
  state: 'found',
  fault,
  required: { ...found.required, id: faultId(fault), fault, implied: true },
});

/** A tentative fault in the same place: one change, made to the fault on the target and to the sealed one alike. */
export function varied<F extends Fault>(
  found: Found,
  fault: F,
  change: Partial<F>,
  more: Partial<RequiredFault> = {},
): Found {
  const { id: _id, fault: sealed, ...caught } = found.required;
  return tentative({ ...fault, ...change }, { ...caught, ...more, fault: { ...sealed, ...change } });
}
