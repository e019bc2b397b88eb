import { lastKey, leavesOf } from '../../model/json.js';
import type { PageSnapshot } from '../../model/page.js';
import { shapeOf, wordsOf } from '../../support/likeness.js';
import { type Call, fieldsSent } from '../../traffic/calls.js';

const IDENTIFIES = /^(id|uuid|number|ref|reference|code|slug)$/;

/** What a run's writes sent, and the ids that they got back, by name. A short value could be part of any text. */
function madeIn(calls: Call[]): { name: string; value: string }[] {
  const named = (name: string) => [...wordsOf(name)];
  return calls
    .filter(({ write }) => write)
    .flatMap((call) => [
      ...fieldsSent(call),
      ...leavesOf(call.json)
        .map(({ path, value }) => [lastKey(path), String(value)] as const)
        .filter(([name]) => IDENTIFIES.test(named(name).at(-1) ?? '')),
    ])
    .filter(([, value]) => value.length >= 4 && /\d/.test(value))
    .map(([name, value]) => ({ name: named(name).join(), value }));
}

/**
 * The sealed pages, with the names and ids that the sealed run made replaced by those that this run made.
 * The run's own row is then told from the rows that earlier runs left behind.
 */
export function withMadeValues(pages: PageSnapshot[], sealed: Call[], now: Call[]): PageSnapshot[] {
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
  if (renames.size === 0) return pages;
  const rename = (text: string) => [...renames].reduce((result, [from, to]) => result.replaceAll(from, () => to), text);
  return pages.map((page) => ({
    ...page,
    elements: page.elements.map((each) => ({ ...each, text: rename(each.text), label: rename(each.label) })),
  }));
}
