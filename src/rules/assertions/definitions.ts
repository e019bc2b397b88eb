// What two assertions show by their definitions alone, with no run.
import { nudge } from '../../faults/nudge.js';
import { ariaLinesOf, lostLines, namesTheSame } from '../../model/aria.js';
import type { Json } from '../../model/common.js';
import type { Pair } from '../../model/comparison.js';
import type { SealedAssertion } from '../../model/incident.js';
import { isLeaf, isObject, type JsonObject } from '../../model/json.js';
import { accepts, canonical } from '../../model/predicate.js';

const NEAR = [
  'next',
  'previous',
  'prefix',
  'suffix',
  'case',
  'scramble',
  'far-above',
  'far-below',
  'null',
  'absent',
] as const;
const TOLERANCES = { threshold: 0.2, maxDiffPixels: 0, maxDiffPixelRatio: 0 };

/** A value that the new assertion accepts and the old one refused, or the knowledge that there is none. */
export function strictness({ sealed, now }: Pair): { weakerOn: Json | undefined } | 'stricter' | 'unknown' {
  const healthy = sealed.received ?? sealed.args[0];
  if (!now || sealed.selector !== now.selector || healthy === undefined || !isLeaf(healthy)) return 'unknown';
  const refused = [now.received ?? null, ...NEAR.map((how) => nudge(healthy, how))].filter(
    (value) => accepts(sealed, value) === false,
  );
  const leak = refused.findIndex((value) => accepts(now, value));
  const isComparable =
    sealed.subject === now.subject && (sealed.subject !== 'value' || typeof now.received === typeof healthy);
  if (leak >= 0 && isComparable) return { weakerOn: refused[leak] };
  const exact = /^to(Be|Equal|HaveText)$/.test(now.matcher) && !now.negated && isLeaf(now.args[0]);
  return exact && accepts(sealed, now.args[0]) && now.received === sealed.received ? 'stricter' : 'unknown';
}

/** The option or the state with which a snapshot now tolerates more, or looks at less. */
export function loosening({ sealed, now }: Pair): string | undefined {
  if (!now || now.matcher !== sealed.matcher) return undefined;
  const [lines, kept] = [ariaLinesOf(sealed), ariaLinesOf(now)];
  if (lines && kept) {
    const isLaxer = (old: (typeof lines)[number]) =>
      old.role === '/children' ||
      kept.some((line) => namesTheSame(old, line) && line.states.length < old.states.length);
    return lostLines(lines, kept).find(isLaxer)?.source;
  }
  if (!/Screenshot|MatchSnapshot/.test(now.matcher)) return undefined;
  const [before = {}, after = {}] = [sealed, now].map(({ args }) => args.findLast(isObject));
  const count = (options: JsonObject, name: string) => [options[name] ?? []].flat().length;
  return (
    Object.entries(TOLERANCES).find(
      ([name, usual]) => Number(after[name] ?? usual) > Number(before[name] ?? usual),
    )?.[0] ?? ['mask', 'clip', 'stylePath'].find((name) => count(after, name) > count(before, name))
  );
}

/** True for an assertion that a locator or a promise exists, which it always does. */
export function isAlwaysTrue(assertion: SealedAssertion): boolean {
  const { matcher, negated, args } = canonical(assertion);
  const { received } = assertion;
  const asksExistence = negated ? matcher === 'toBe' && args[0] === null : /^toBe(Truthy|Defined)$/.test(matcher);
  return asksExistence && isObject(received) && ('$locator' in received || '$function' in received);
}
