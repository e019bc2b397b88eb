// A maintainer's word on a change is two texts. These spell a change of type, or of a whole list or object, in that form.
import type { IntendedChange, Json } from './common.js';
import { isLeaf, isObject, nodesOf } from './json.js';

const NOT_A_TEXT = /^(-?(0|[1-9]\d*)(\.\d+)?|true|false)$/;

const NOTHING = /^(null|\[\]|"")$/;

/** True for `3=>"3"`, for `"3"=>3`, and where one way to say nothing becomes another, as in `null=>[]`. */
export const isRetyping = ({ from, to }: IntendedChange): boolean =>
  (NOT_A_TEXT.test(from) && to === JSON.stringify(from)) ||
  (NOT_A_TEXT.test(to) && from === JSON.stringify(to)) ||
  (NOTHING.test(from) && NOTHING.test(to));

function isListOrObject(text: string): boolean {
  try {
    return !isLeaf(JSON.parse(text));
  } catch {
    return false;
  }
}

/** True where both sides are JSON, and stand for whole values: as in `["a"]=>["a","b"]`, or in a change of type. */
export const isOfWholeValues = (change: IntendedChange): boolean =>
  isRetyping(change) || (isListOrObject(change.from) && isListOrObject(change.to));

/** The type that `expect.any` asks for, where that is one of JSON's plain ones. */
export function typeAsked(expected: Json | undefined): string | undefined {
  const sample = isObject(expected) && expected.$matcher === 'Any' ? expected.sample : undefined;
  const name = String(isObject(sample) && sample.$function);
  return /^(String|Number|Boolean)$/.test(name) ? name.toLowerCase() : undefined;
}

const TYPES: Record<string, string> = { number: 'Number', string: 'String', boolean: 'Boolean' };

/** The declaration that allows one value for another. `expect.any(Number)` in `args` asks for no value, only a type. */
export function declarationOf({ from, to }: { from: Json; to: Json }, args: Json[] = []): IntendedChange {
  const spelled = { from: JSON.stringify(from), to: JSON.stringify(to) };
  if (isOfWholeValues(spelled)) return spelled;
  const [was, is] = [TYPES[typeof from], TYPES[typeof to]];
  const asksForType = nodesOf(args).some(({ value }) => typeAsked(value) === typeof from);
  return was && is && was !== is && asksForType ? { from: was, to: is } : { from: String(from), to: String(to) };
}
