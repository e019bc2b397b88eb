import type { Json } from '../model/common.js';
import type { Nudge } from '../model/fault.js';

/**
 * A near miss of a value, or the value itself where that nudge does not apply to it.
 * This also runs inside pages, as source text, so it must not refer to anything outside itself.
 */
export function nudge(value: Json, how: Nudge): Json | undefined {
  if (how === 'absent') return undefined;
  if (how === 'null') return null;
  if (how === 'retype') return typeof value === 'string' ? Number(value) || 1 : String(value);
  if (typeof value === 'boolean') return how === 'next' ? !value : value;
  if (value === null) return how === 'next' ? 'unexpected' : value;
  if (Array.isArray(value)) return how === 'next' ? [...value, 'unexpected'] : value;
  if (typeof value === 'number') {
    const decimals = String(value).split('.')[1]?.length ?? 0;
    const shifted = (by: number) => Number((value + by).toFixed(Math.min(decimals + 2, 20)));
    if (how === 'next' || how === 'previous') return shifted((how === 'next' ? 1 : -1) * 10 ** -decimals);
    if (how === 'fraction') return shifted(10 ** -(decimals + 1));
    if (how === 'far-above') return Math.abs(value) * 10 + 1000;
    if (how === 'far-below') return value > 0 ? 0 : value * 10 - 1000;
    return value;
  }
  if (typeof value !== 'string') return value;
  if (how === 'next' || how === 'previous') {
    const step = how === 'next' ? 1 : 9;
    if (/\d/.test(value)) return value.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + step) % 10));
    const letter = (old: string) => (old === old.toLowerCase() ? (old === 'x' ? 'y' : 'x') : old === 'X' ? 'Y' : 'X');
    return /\p{L}/u.test(value) ? value.replace(/\p{L}(?=\P{L}*$)/u, letter) : `${value}x`;
  }
  if (how === 'prefix')
    return (/^\d/.test(value) ? '1' : /^[a-z]/.test(value) ? 'un' : /^\p{L}/u.test(value) ? 'Not ' : '-') + value;
  if (how === 'suffix') return value + (/\d$/.test(value) ? '0' : /\s/.test(value) ? ' not' : 'x');
  if (how === 'case') return value === value.toUpperCase() ? value.toLowerCase() : value.toUpperCase();
  if (how === 'truncate') return value.slice(0, -1);
  if (how === 'scramble') return value === '???' ? '!!!' : '???';
  if (how === 'far-above') return value.replace(/\d+/, (digits) => `9${digits}`);
  if (how === 'far-below') return value.replace(/\d/g, '0');
  return value;
}
