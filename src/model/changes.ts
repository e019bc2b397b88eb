// A maintainer's word on a change is two texts. These spell a change of type in that form.
import type { IntendedChange, Json } from './common.js';

const NOT_A_TEXT = /^(-?\d+(\.\d+)?|true|false)$/;

/** True for `3=>"3"` and for `"3"=>3`. */
export const isRetyping = ({ from, to }: IntendedChange): boolean =>
  (NOT_A_TEXT.test(from) && to === JSON.stringify(from)) || (NOT_A_TEXT.test(to) && from === JSON.stringify(to));

const TYPES: Record<string, string> = { number: 'Number', string: 'String', boolean: 'Boolean' };

/** The declaration that allows one value for another. `expect.any(Number)` in `args` asks for no value, only a type. */
export function declarationOf({ from, to }: { from: Json; to: Json }, args: Json[] = []): IntendedChange {
  const [was, is] = [TYPES[typeof from], TYPES[typeof to]];
  if (!was || !is || was === is) return { from: String(from), to: String(to) };
  if (String(from) === String(to)) return { from: JSON.stringify(from), to: JSON.stringify(to) };
  const asksForType = new RegExp(`"Any","sample":[^,]*"${was}"`).test(JSON.stringify(args));
  return asksForType ? { from: was, to: is } : { from: String(from), to: String(to) };
}
