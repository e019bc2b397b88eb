import type { Json } from '../../model/common.js';
import { lastKey, leavesOf } from '../../model/json.js';
import type { PageSnapshot } from '../../model/page.js';
import { shapeOf, wordsOf } from '../../support/likeness.js';
import { type Call, fieldsSent } from '../../traffic/calls.js';

const IDENTIFIES = /^(id|uuid|number|ref|reference|code|slug)$/;

/** What a run's writes sent or named, and the ids that they got back, by name. A short value could be part of any text. */
function madeIn(calls: Call[]): { name: string; value: string }[] {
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
    .filter(([, value]) => value.length >= 4 && /\d/.test(value))
    .map(([name, value]) => ({ name: named(name).join(), value }));
}

/** Turns the names and ids that the sealed run made into those that this run made, in any text. */
export function renaming(sealed: Call[], now: Call[]): (text: string) => string {
  const [before, after] = [madeIn(sealed), madeIn(now)];
  const renames = new Map<string, string>();
  const taken = new Set(before.map(({ value }) => value));
  for (const { name, value } of before) {
    if (renames.has(value) || after.some((each) => each.value === value)) continue;
    const made = after.find(
      (each) => each.name === name && !taken.has(each.value) && shapeOf(each.value) === shapeOf(value),
    );
    if (made && taken.add(made.value)) renames.set(value, made.value);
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
export const holdsMade = (sealed: Json, now: Json, rename: (text: string) => string): boolean =>
  typeof sealed === 'string' && typeof now === 'string' && rename(sealed) !== sealed && now.includes(rename(sealed));
