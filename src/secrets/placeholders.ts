/** What is written in place of a secret. Placeholders hold only letters, digits and underscores, which no encoding changes. */

export const MARK = '__VF_';
/** Stands for the mark itself where a source file holds it. */
export const ESCAPED_MARK = `${MARK}MARK_`;

export const variablePlaceholder = (name: string, tag: string): string => `${MARK}${tag}_${name}__`;
export const numberedPlaceholder = (number: number): string => `${MARK}SECRET_${number}__`;

/** True for a secret that is hidden for good. */
export const holdsStandIn = (text: string): boolean => text.includes(`${MARK}SECRET_`);

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Pages decode a JWT to see whether it has expired, so its stand-in is one too. A number's is a number. */
export function standIn(value: string, number: number): string {
  const name = numberedPlaceholder(number);
  if (/^\d+$/.test(value)) return `7000${String(number).padStart(8, '0')}`;
  if (!/^eyJ[\w-]+\.[\w-]+\.[\w-]*$/.test(value)) return name;
  return `${base64url({ alg: 'none' })}.${base64url({ sub: name, exp: 4102444800 })}.${name}`;
}

/** `casing` is U for upper case, L for lower case, or one of them for each letter. */
function recased(bytes: Buffer, casing = ''): Buffer {
  let index = 0;
  const change = (letter: string) =>
    casing[index++ % casing.length] === 'U' ? letter.toUpperCase() : letter.toLowerCase();
  return casing ? Buffer.from(bytes.toString('latin1').replace(/[a-z]/gi, change), 'latin1') : bytes;
}

/** Goes before a placeholder to say which of the secret's bytes stood there: `__VF_PART_0_24__VF_ENV_KEY__`. */
export function partPrefix(piece: Buffer, secret: Buffer, offset: number): string {
  const original = secret.subarray(offset, offset + piece.length);
  const casing =
    ['', 'U', 'L'].find((each) => recased(original, each).equals(piece)) ??
    (piece.toString('latin1').match(/[a-z]/gi) ?? []).map((letter) => (letter < 'a' ? 'U' : 'L')).join('');
  return `${MARK}PART_${offset}_${offset + piece.length}${casing}`;
}

/** Puts `value` after `before`, or the part of it that a prefix at the end of `before` asks for. */
export function withValue(before: Buffer, value: Buffer): Buffer[] {
  const at = before.lastIndexOf(`${MARK}PART_`);
  const part = at < 0 ? null : /^(\d+)_(\d+)([UL]*)$/.exec(before.toString('latin1', at + `${MARK}PART_`.length));
  if (!part) return [before, value];
  return [before.subarray(0, at), recased(value.subarray(Number(part[1]), Number(part[2])), part[3])];
}
