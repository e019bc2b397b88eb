// The lines of an aria snapshot, each of which is an assertion of its own.
import { createRequire } from 'node:module';
import { diffArrays } from 'diff';
import type { Json } from './common.js';
import { isObject } from './json.js';
import type { Assertion } from './run.js';

export interface AriaLine {
  source: string;
  /** A role, `text`, or a property such as `/url`. */
  role: string;
  /** The name and the content that it asks for, each a text or a `/pattern/`. */
  texts: string[];
  states: string[];
}

function lineOf(key: string, content?: Json): AriaLine {
  const [, role = key, quoted, pattern, rest = ''] =
    /^(\/?[\w-]+)\s*(?:"((?:\\.|[^"])*)"|(\/.*\/))?(.*)$/.exec(key) ?? [];
  const text = content === undefined || content === null || typeof content === 'object' ? undefined : String(content);
  return {
    source: text === undefined ? key : `${key}: ${text}`,
    role,
    texts: [quoted?.replace(/\\(.)/g, '$1') ?? pattern, text].filter((each) => each !== undefined),
    states: rest.match(/\[[^\]]*\]/g) ?? [],
  };
}

function linesIn(node: Json): AriaLine[] {
  if (Array.isArray(node)) return node.flatMap(linesIn);
  if (!isObject(node)) return typeof node === 'string' ? [lineOf(node)] : [];
  return Object.entries(node).flatMap(([key, inner]) => [
    lineOf(key, inner),
    ...(Array.isArray(inner) ? linesIn(inner) : []),
  ]);
}

/** Undefined for another kind of assertion, and for a snapshot whose text was not recorded. */
export function ariaLinesOf(
  assertion: Pick<Assertion, 'matcher' | 'args' | 'template' | 'negated'> | undefined,
): AriaLine[] | undefined {
  const template = assertion?.template ?? assertion?.args[0];
  if (assertion?.matcher !== 'toMatchAriaSnapshot' || assertion.negated || typeof template !== 'string')
    return undefined;
  const yaml = createRequire(import.meta.url)('yaml') as typeof import('yaml');
  const lines = linesIn(yaml.parseDocument(template, { schema: 'failsafe' }).toJS() ?? []);
  return lines.filter(({ source }) => source !== '/children: contain');
}

/** True where a text is the one that a line asks for. */
export function fitsAria(wanted: string, text: string): boolean {
  const pattern = /^\/(.+)\/$/.exec(wanted)?.[1];
  if (wanted === text || pattern === undefined) return wanted === text;
  try {
    return !/^\/.+\/$/.test(text) && new RegExp(pattern).test(text);
  } catch {
    return false;
  }
}

export const namesTheSame = (old: AriaLine, now: AriaLine): boolean =>
  old.role === now.role &&
  old.texts.every((wanted) => now.texts.some((text) => fitsAria(wanted, text) || text === `deep-${wanted}`));

/** Roles that serve a user alike. */
const KINDRED = [/^(link|button)$/, /^(textbox|searchbox|combobox)$/, /^((grid)?cell|(column|row)header)$/];

/** True where a line has another role, and has lost nothing by it. Plain text may become anything. */
const isRecast = (old: AriaLine, now: AriaLine) =>
  (/^(text|paragraph)$/.test(old.role) || KINDRED.some((roles) => roles.test(old.role) && roles.test(now.role))) &&
  old.texts.length > 0 &&
  namesTheSame({ ...old, role: now.role }, now);

/** True where some lines have other roles that serve as well, and all else is as strict as it was. */
export const isOnlyRecast = (before: AriaLine[] = [], after: AriaLine[] = []): boolean =>
  lostLines(before, after).length > 0 &&
  lostLines(before, after, (old, now) => namesTheSame(old, now) || isRecast(old, now)).length === 0;

/** The lines of a snapshot for which a later one has no line that is as strict, in the same order. */
export function lostLines(before: AriaLine[], after: AriaLine[], isSame = namesTheSame): AriaLine[] {
  const comparator = (old: AriaLine, now: AriaLine) =>
    isSame(old, now) && old.states.every((state) => now.states.includes(state));
  return diffArrays(before, after, { comparator }).flatMap(({ removed, value }) => (removed ? value : []));
}
