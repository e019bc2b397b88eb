// Wrong data that never passes the proxy. Its shape is not known beforehand, so each edit names the value that it is after.
import type { Json } from '../model/common.js';
import { groupBy } from '../support/collections.js';
import type { Criterion } from './ground.js';

export type DataEdit =
  /** Each field with this value gets another, or is left out. With `once`, only the first does. */
  | { type: 'field'; value: Json; to?: Json; once?: boolean }
  /** A list gains a copy of its last item, with this text in the first of these fields that it has. */
  | { type: 'stray'; names: string[]; text: string }
  /** The innermost list that holds this value loses or doubles that item, or is reversed. */
  | { type: 'list'; value: Json; change: 'drop' | 'double' | 'swap' };

/** Gives the same text where the edit finds nothing. Sent to the browser as source text, so it may use only its arguments. */
export function editedJson(text: string, edit: DataEdit): string {
  let isDone = false;
  const holds = (part: Json, value: Json): boolean =>
    part === value || (!!part && typeof part === 'object' && Object.values(part).some((each) => holds(each, value)));
  const changePart = (_key: string, part: Json) => {
    if (isDone) return part;
    if (edit.type === 'field') {
      isDone = !!edit.once && part === edit.value;
      return part === edit.value ? edit.to : part;
    }
    if (!Array.isArray(part)) return part;
    if (edit.type === 'stray') {
      const last = Object(part[part.length - 1]);
      const name = edit.names.find((each) => typeof last[each] === 'string');
      return name ? [...part, { ...last, [name]: edit.text }] : part;
    }
    const items = part.filter((item) => holds(item, edit.value));
    isDone = items.length > 0;
    if (!isDone) return part;
    const drop = part.filter((item) => !items.includes(item));
    return { drop, double: [...part, items[0]], swap: [...part].reverse() }[edit.change];
  };
  try {
    const wrong = JSON.stringify(JSON.parse(text, changePart)) ?? '';
    return wrong === JSON.stringify(JSON.parse(text)) ? text : wrong;
  } catch {
    return text;
  }
}

/** For each text that a check looks for, one more item that has it. */
export const straysFor = (criteria: Criterion[]): Extract<DataEdit, { type: 'stray' }>[] =>
  [
    ...groupBy(
      criteria.filter(({ value }) => typeof value === 'string'),
      ({ value }) => String(value),
    ),
  ].map(([text, each]) => ({ type: 'stray', names: each.map(({ name }) => name), text }));
