// What a Playwright selector asks of the texts on a page.
import type { Predicate } from './predicate.js';

const QUOTED = String.raw`"(?:\\.|[^"\\])*"`;
const PATTERN = String.raw`/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\])+/[a-z]*`;
const PART = new RegExp(String.raw`((?:${QUOTED}|\\.|.)+?)(?: >> |$)`, 'gs');
const NESTED = new RegExp(`^internal:(?:has|and|or|chain)=(${QUOTED})$`);
const OF_ENGINE = new RegExp(String.raw`(?:^internal:(?:text|has-text)|\[name)=(${QUOTED}[is]?|${PATTERN})`, 'g');
const OF_CSS = new RegExp(String.raw`:(has-text|text|text-is)\((${QUOTED}|'(?:\\.|[^'\\])*')\)`, 'g');

/** The links of a selector's chain. */
export const partsOf = (selector = ''): string[] => [...selector.matchAll(PART)].map(([, part = '']) => part);

/** False for a link that only narrows what the link before it has found. */
export const findsAnew = (part: string): boolean => !/^(nth=|visible=|internal:has)/.test(part);

/** True where a selector does not find what is hidden. */
export const takesOnlyVisible = (selector = ''): boolean =>
  /\bvisible=true|:visible|internal:role=(?!.*include-hidden=true)/.test(selector);

/** How often a selector picks by position. */
export const positionsIn = (selector = ''): number => selector.match(/\bnth=|:(first|last|nth)-/g)?.length ?? 0;

const unquoted = (text: string) => text.slice(1, -1).replace(/\\(.)/g, '$1');

const exactly = (text: string): Predicate => ({ matcher: 'toHaveText', negated: false, args: [text] });
const somewhere = (text: string): Predicate => ({
  ...{ matcher: 'toContainText', negated: false },
  args: [text, { ignoreCase: true }],
});

function conditionOf(value: string): Predicate {
  const [, $regex, flags = ''] = /^\/(.+)\/([a-z]*)$/s.exec(value) ?? [];
  if ($regex) return { matcher: 'toContainText', negated: false, args: [{ $regex, flags }] };
  const [, quoted, flag] = /^(".*"|'.*')([is]?)$/s.exec(value) ?? [];
  if (!quoted) return somewhere(value);
  return (flag === 'i' ? somewhere : exactly)(unquoted(quoted));
}

/** Each text that a selector looks for, as the assertion that would ask the same of the element which shows it. */
export function textConditions(selector = ''): Predicate[] {
  return partsOf(selector).flatMap((part) => {
    const inner = NESTED.exec(part)?.[1];
    if (inner) return textConditions(JSON.parse(inner));
    if (part.startsWith('text=')) return conditionOf(part.slice('text='.length));
    if (/^(internal:|role=)/.test(part))
      return [...part.matchAll(OF_ENGINE)].map(([, value = '']) => conditionOf(value));
    return [...part.matchAll(OF_CSS)].map(([, how, text = '']) =>
      (how === 'text-is' ? exactly : somewhere)(unquoted(text)),
    );
  });
}

/** The selectors that `.or()` or a comma joins. */
export function branchesOf(selector = ''): string[] {
  const parts = partsOf(selector);
  const joined = (before: string[], branches: string[], at: number) =>
    branches.map((branch) => [...before, branch, ...parts.slice(at + 1)].join(' >> '));
  const or = parts.findLastIndex((part) => part.startsWith('internal:or='));
  const inner = NESTED.exec(parts[or] ?? '')?.[1];
  if (inner) return joined([], [parts.slice(0, or).join(' >> '), JSON.parse(inner)].flatMap(branchesOf), or);
  const at = parts.findLastIndex((part) => !/^(nth|visible)=/.test(part));
  const link = parts[at] ?? '';
  const listed = /^(internal:|\w+=|\/\/)/.test(link) ? [link] : link.split(/\s*,\s*(?![^[(]*[\])])/);
  return joined(parts.slice(0, Math.max(at, 0)), listed, at);
}
