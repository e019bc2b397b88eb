// Finding a piece of text again in an answer that is not JSON.
import type { IntendedChange } from '../../model/common.js';
import { withChanges } from '../../model/predicate.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { textIn } from '../../traffic/answer-text.js';
import type { Call } from '../../traffic/calls.js';
import type { WirePlace } from '../find/on-wire.js';
import { contextAt, placesOf } from './aim-text.js';
import type { Field, ValueFault } from './fault.js';

type TextField = Field & { in: 'text' };
type Bodies = [sealed: string[], now: string[]];

/** The same place among those of `mark`, in an answer that has as many of them. `at` is its place as sealed. */
function inSameTurn(mark: string, at: (body: string) => number, [sealed, now]: Bodies) {
  const old = sealed.find((body) => at(body) >= 0) ?? '';
  const olds = placesOf(mark, old);
  const body = now.find((each) => placesOf(mark, each).length === olds.length) ?? '';
  const index = placesOf(mark, body)[olds.indexOf(at(old))];
  return index === undefined ? undefined : { body, index };
}

/** What stands before the text now. That may have changed, as the prefix of a tag or the name of a label does. */
function contextNow({ text: old, before }: TextField, text: string, bodies: Bodies): string | undefined {
  // A word that stood by itself is not found within a longer one: PAID is not in UNPAID.
  const alone = (start: string, word: string) =>
    new RegExp(`${start ? escapeRegExp(start) : '(?<!\\w)'}${escapeRegExp(word)}(?!\\w)`);
  const wasAlone = bodies[0].some((body) => alone(before, old).test(body));
  const times = (start: string) =>
    bodies[1].map((body) => body.split(wasAlone ? alone(start, text) : start + text).length - 1);
  if (times(before).some(Boolean)) return before;
  const ends = [...before].map((_, i, all) => all.slice(i + 1).join(''));
  const sealedAt = (body: string) => (body.includes(before + old) ? body.indexOf(before + old) + before.length : -1);
  const same = inSameTurn(old, sealedAt, bodies);
  // Another mark right before it may be a part of another value: PAID is not in NOT_PAID either.
  const isKept = same && same.body[same.index - 1] === before.at(-1) && placesOf(text, same.body).length > 1;
  const byTurn = isKept ? contextAt(same.body, same.index) : undefined;
  const end = ends.find((each) => times(each).includes(1));
  // A short end may be another place's by chance.
  return byTurn && times(byTurn).some(Boolean) && (end?.length ?? 0) < before.length / 2 ? byTurn : end;
}

/** What stands in the place of a text that is gone. */
function successorOf({ text, before }: TextField, bodies: Bodies): string | undefined {
  if (!before) return undefined;
  const same = inSameTurn(before, (body) => body.indexOf(before + text), bodies);
  const rests = same ? [same.body.slice(same.index + before.length)] : bodies[1].map((body) => body.split(before)[1]);
  return rests.map((rest = '') => /^[^<\n"]+/.exec(rest)?.[0]).find(Boolean);
}

/** A fault in the last line as such stays in the last line of a file that has as many, whatever that says now. */
function inLastLine(fault: ValueFault, field: TextField, bodies: Bodies): ValueFault | undefined {
  const [sealed = [], now = []] = bodies.map((each) => each.map((body) => body.trimEnd().split('\n')));
  const old = sealed.find((lines) => `\n${lines.at(-1)}` === field.text);
  const lines = now.find(({ length }) => length === old?.length);
  if (!lines || typeof fault.to !== 'string') return undefined;
  const text = `\n${lines.at(-1)}`;
  return { ...fault, field: { ...field, text }, value: text, to: fault.to.replaceAll(field.text, () => text) };
}

export function inText(
  fault: ValueFault,
  field: TextField,
  [sealed, now]: [Call[], Call[]],
  changes: IntendedChange[],
): WirePlace<ValueFault> {
  const bodiesOf = (calls: Call[]) => calls.toReversed().map((call) => textIn(call.responseBody));
  const bodies: Bodies = [bodiesOf(sealed), bodiesOf(now)];
  for (const text of [field.text, String(withChanges(fault.value, changes))]) {
    const before = contextNow(field, text, bodies);
    if (before !== undefined)
      return { state: 'found', fault: { ...fault, field: { ...field, text, before }, value: text } };
  }
  const line = inLastLine(fault, field, bodies);
  if (line) return { state: 'found', fault: line };
  const text = successorOf(field, bodies);
  if (!text) return { state: 'lost', reason: 'the response no longer holds that text' };
  return {
    state: 'found',
    fault: { ...fault, field: { ...field, text }, value: text },
    changed: fault.volatile ? undefined : { from: fault.value, to: text },
  };
}
