/** The words of a name or text, whatever its casing: `totalCents` and `total-cents` have the same. */
export const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu),
  );

/** How much two sets share, from 0 to 1. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared += 1;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

export const alike = (a: string, b: string): number => (a === b ? Number(a !== '') : overlap(wordsOf(a), wordsOf(b)));

const NUMBERED = /[\w-]*\d[\w-]*/g;

/** The numbers and ids in a text. */
export const numbersIn = (text: string): string[] => text.match(NUMBERED) ?? [];

/** A text with every number and id blanked, which is what two runs of a page share. */
export const shapeOf = (text: string, blank = '9'): string => text.replace(NUMBERED, blank);

/** The last word of a text, which in an address most likely names the page. */
export const lastWord = (text: string): string | undefined => /[a-z]{3,}(?=[^a-z]*$)/i.exec(text)?.[0];

const NUMBER = /\d{1,3}(?:[ ,.'\u00a0\u202f]\d{3})+(?:[.,]\d{1,2})?(?!\d)|\d+(?:[.,]\d+)?/g;

/** The ways to read a number as it is displayed: `1.234,50` and `1,234.50` are both 1234.5. */
function readings(token: string): number[] {
  const [, whole = token, fraction = '0'] = /^(.*)[.,](\d+)$/.exec(token) ?? [];
  const digits = (text: string) => text.replace(/\D/g, '');
  return [Number(`${digits(whole)}.${fraction}`), ...(fraction.length === 3 ? [Number(digits(token))] : [])];
}

const near = (a: number, b: number) => Math.abs(a - b) < 1e-6;

/** The part of a text that shows a value, also where it is formatted: 4250 in "$42.50", "paid" in "PAID". */
export function shownIn(text: string, value: string | number): string | undefined {
  if (typeof value === 'string' && !/^-?\d+(\.\d+)?$/.test(value)) {
    const at = text.toLowerCase().indexOf(value.toLowerCase().replaceAll('_', ' '));
    const start = text.includes(value) ? text.indexOf(value) : at;
    const whole = !/[\p{L}\d]{2}/u.test(text.slice(Math.max(start - 1, 0), start + 1)) || start === 0;
    return start >= 0 && whole && (value.length >= 3 || text === value) && value !== ''
      ? text.slice(start, start + value.length)
      : undefined;
  }
  const number = Math.abs(Number(value));
  return text
    .match(NUMBER)
    ?.find((token) =>
      readings(token).some(
        (read) =>
          near(read, number) ||
          (/[.,]\d\d$/.test(token) && near(read * 100, number)) ||
          (text.includes(`${token}%`) && near(read, number * 100)),
      ),
    );
}
