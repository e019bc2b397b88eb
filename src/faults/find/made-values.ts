import type { Json } from '../../model/common.js';
import { lastKey, leavesOf } from '../../model/json.js';
import type { PageSnapshot } from '../../model/page.js';
import { shapeOf, wordsOf } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import { type Call, fieldsSent } from '../../traffic/calls.js';
import type { Ground } from '../ground.js';

const IDENTIFIES = /^(id|uuid|number|ref|reference|code|slug)$/;

/** What a run's writes sent or named, and the ids that they got back, by name. A short value could be part of any text. */
const madeIn = memo((calls: Call[]): { name: string; value: string }[] => {
  const named = (name: string) => [...wordsOf(name)];
  return calls
    .filter(({ write }) => write)
    .flatMap((call) => [
      ...fieldsSent(call),
      ...new URL(call.url).pathname.split(/[/.]/).map((segment) => ['path', segment] as const),
      ...leavesOf(call.json)
        .map(({ path, value }) => [lastKey(path), String(value)] as const)
        .filter(([name]) => IDENTIFIES.test(named(name).at(-1) ?? '')),
    ])
    .filter(([, value]) => value.length >= 4)
    .map(([name, value]) => ({ name: named(name).join(), value }));
});

const hasOneShape = (a: string, b: string) => /\d/.test(a) && shapeOf(a) === shapeOf(b);

/** A word of random letters and digits has only letters now and then, and not every run says what it made up. */
function differByChance(a: string, b: string): boolean {
  const [some = [], others = []] = [a, b].map((text) => text.split(/([^a-z\d]+)/i));
  const [pair = [], ...more] = some.map((word, i) => [word, others[i] ?? '']).filter(([x, y]) => x !== y);
  const [mixed = ''] = pair.filter((word) => /\d[a-z]|[a-z]\d+[a-z]/i.test(word));
  const isLetters = (word: string) => /^[a-z]{5,}$/i.test(word) && Math.abs(word.length - mixed.length) <= 1;
  return some.length === others.length && more.length === 0 && pair.some(isLetters);
}

/** Turns the names and ids that the sealed run made into those that this run made, in any text. */
export function renaming(sealed: Call[], now: Call[]): (text: string) => string {
  const [before, after] = [madeIn(sealed), madeIn(now)];
  const renames = new Map<string, string>();
  const taken = new Set(before.map(({ value }) => value));
  const kept = new Set(after.map(({ value }) => value));
  for (const areTwins of [hasOneShape, differByChance]) {
    for (const { name, value } of before) {
      if (renames.has(value) || kept.has(value)) continue;
      const made = after.find((each) => each.name === name && !taken.has(each.value) && areTwins(value, each.value));
      if (made && taken.add(made.value)) renames.set(value, made.value);
    }
  }
  return (text) => [...renames].reduce((result, [from, to]) => result.replaceAll(from, () => to), text);
}

/** The sealed pages as this run would see them, so that its own row is told from those that earlier runs left behind. */
export const withMadeValues = (pages: PageSnapshot[], rename: (text: string) => string): PageSnapshot[] =>
  pages.map((page) => ({
    ...page,
    elements: page.elements.map((each) => ({ ...each, text: rename(each.text), label: rename(each.label) })),
  }));

/** True where a value in a response holds what this run made in place of a sealed value, perhaps with more around it. */
export function holdsMade(sealed: Json, now: Json, ground: Partial<Pick<Ground, 'rename' | 'baseline'>>): boolean {
  if (typeof sealed !== 'string' || typeof now !== 'string') return false;
  const own = ground.rename?.(sealed) ?? sealed;
  return (own !== sealed || !!ground.baseline?.made?.some(({ value }) => sealed.includes(value))) && now.includes(own);
}
