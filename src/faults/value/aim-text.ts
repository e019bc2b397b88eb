// Faults in a response that is text, and not JSON.

import type { Json } from '../../model/common.js';
import type { Seen } from '../../model/comparison.js';
import { isLeaf, isObject, leavesOf } from '../../model/json.js';
import { distinct } from '../../support/collections.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { textIn } from '../../traffic/answer-text.js';
import type { Call } from '../../traffic/calls.js';
import { textsIn } from '../../traffic/html.js';
import { headerOf } from '../../traffic/route.js';
import { inTurn, type Probe, type View } from '../probe.js';
import type { ValueFault } from './fault.js';
import { ladder, valueFault } from './ladder.js';

const MAX_ITEMS = 12;

/** The texts in a list or an object that are long enough to look for. */
const partsOf = (received: Json): string[] =>
  (isLeaf(received) ? [] : leavesOf(received)).map(({ value }) => String(value)).filter(({ length }) => length >= 2);

export const placesOf = (text: string, body: string): number[] =>
  [...body.matchAll(new RegExp(escapeRegExp(text), 'g'))].map(({ index }) => index);

/** What stands before a place, back to the last digit. */
export const contextAt = (body: string, at: number): string =>
  /[^\d]{0,40}$/.exec(body.slice(Math.max(at - 40, 0), at))?.[0] ?? '';

/** What stands before each of the first places of a text. */
function contextsOf(text: string, body: string): string[] {
  return [
    ...new Set(
      placesOf(text, body)
        .slice(0, 3)
        .map((at) => contextAt(body, at)),
    ),
  ];
}

function wordProbes(view: View, call: Call, body: string, assertion: Seen, aim: number): Probe<ValueFault>[] {
  const whole =
    typeof assertion.received === 'string' && assertion.received !== '' && body.startsWith(assertion.received);
  const [expected] = assertion.args;
  const pattern =
    isObject(expected) && typeof expected.$regex === 'string'
      ? new RegExp(expected.$regex, String(expected.flags))
      : undefined;
  const text = String((whole ? (pattern?.exec(body)?.[0] ?? expected) : assertion.received) ?? '');
  if (text.length < 2 || !body.includes(text) || assertion.negated) return [];
  // In markup, the fault goes into the words between the tags.
  const words = textsIn(text).sort((a, b) => b.length - a.length)[0] || text;
  // An assertion that searches the whole text is content with any place that holds the words.
  const reach = whole ? { everywhere: true } : {};
  return (whole ? [''] : contextsOf(words, body)).flatMap((context) =>
    ladder(valueFault(view, call, { in: 'text', text: words, before: context, ...reach }, words), assertion, aim),
  );
}

/** For what a check makes of a file's lines: one of them changed, and the last one lost or doubled. */
function lineProbes(
  view: View,
  call: Call,
  body: string,
  { received = null, args }: Seen,
  aim: number,
): Probe<ValueFault>[] {
  const lines = body.trimEnd().split('\n');
  const found = partsOf(received).filter((part) => body.includes(part));
  const counts = received === lines.length || received === lines.length - 1;
  if (lines.length < 2 || (found.length === 0 && !counts)) return [];
  const at = (text: string) => valueFault(view, call, { in: 'text', text, before: '' }, text);
  const last = `\n${lines.at(-1)}`;
  const sought = found.filter((part) => leavesOf(args).some(({ value }) => value === part)).slice(0, 1);
  return [
    ...distinct([...found.slice(0, 1), ...found.slice(-1), ...sought], String).map((text) => at(text)),
    ...sought.flatMap((text) => (['prefix', 'suffix'] as const).map((nudge) => ({ ...at(text), nudge }))),
    ...['', last + last].map((to) => ({ ...at(last), to })),
  ].map((fault) => ({ fault, aim }));
}

/** For a list that a check has picked out of markup: each item changed, in the first of its places that the check reads. */
function itemProbes(view: View, call: Call, body: string, { received = null }: Seen, aim: number): Probe<ValueFault>[] {
  return [...new Set(partsOf(received))].slice(0, MAX_ITEMS).flatMap((text) => {
    const faults = contextsOf(text, body).map((before) => valueFault(view, call, { in: 'text', text, before }, text));
    return inTurn(faults.map((fault) => ({ fault, aim })));
  });
}

/** Faults for an assertion on text that the check asked for itself, or that a page downloaded for it. */
export function aimAtText(view: View, call: Call, assertion: Seen, aim: number): Probe<ValueFault>[] {
  const isFile = /csv|tab-sep|text\/(plain|calendar)|ndjson/.test(headerOf(call.responseHeaders, 'content-type') ?? '');
  if (call.json !== undefined || !(call.direct || isFile)) return [];
  const body = textIn(call.responseBody);
  return [
    ...wordProbes(view, call, body, assertion, aim),
    ...(isFile ? lineProbes : itemProbes)(view, call, body, assertion, aim),
  ];
}
