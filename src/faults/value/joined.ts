// A text with separators may become the list of its pieces, as tags and scopes do.
import type { Json } from '../../model/common.js';
import type { JsonPath } from '../../model/fault.js';
import { nodesOf, withValue } from '../../model/json.js';
import type { Call } from '../../traffic/calls.js';

const isPieces = (value: Json | undefined): value is string[] =>
  Array.isArray(value) && value.length > 1 && value.every((each) => typeof each === 'string' && each !== '');

/** The text that a list of pieces stands for. Any other value stays as it is. */
export const joinedBy = (value: Json | undefined, separator: string | undefined): Json | undefined =>
  separator && isPieces(value) ? value.join(separator) : value;

export const splitBy = (value: Json | undefined, separator: string | undefined): Json | undefined =>
  separator && typeof value === 'string' ? (value ? value.split(separator) : []) : value;

function separatorOf(text: string, list: Json): string | undefined {
  const [separator] = (isPieces(list) && text.slice(list[0]?.length).match(/^[\s,;|]+/)) || [];
  return joinedBy(list, separator) === text ? separator : undefined;
}

/** The lists in some answers that spell out a text. */
export const listsFor = (text: Json, calls: Call[]): { path: JsonPath; separator: string }[] =>
  calls
    .flatMap(({ json }) => (typeof text === 'string' ? nodesOf(json) : []))
    .flatMap(({ path, value }) => {
      const separator = separatorOf(String(text), value);
      return separator ? { path, separator } : [];
    });

/** An answer with that text in the place of each. */
export const withTextForLists = (text: Json, call: Call): Call => ({
  ...call,
  json: listsFor(text, [call]).reduce((json, { path }) => withValue(json ?? null, path, text), call.json),
});
