import { inJson } from '../support/swap.cjs';

const formEncoded = (value: string) => new URLSearchParams({ v: value }).toString().slice(2);
const urlEncoded = (value: string) => encodeURIComponent(Buffer.from(value).toString());
const unicodeEscape = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const htmlEscaped = (value: string, apostrophe: string) =>
  value.replace(/[&<>"]/g, (letter) => ENTITIES[letter] ?? letter).replaceAll("'", apostrophe);

/** The letters that a value always gives inside a longer base64 text, when `offset` bytes of a group come before it. */
function base64Core(value: string, offset: number, encoding: 'base64' | 'base64url'): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(value)]);
  return bytes.toString(encoding).slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}

/** The ways in which a value is written, by the tag that its placeholder then carries. The plain one is first. */
export const FORMS: Record<string, (value: string) => string> = {
  ENV: (value) => value,
  JSON: inJson,
  JSONPHP: (value) =>
    inJson(value)
      .replaceAll('/', '\\/')
      .replace(/[^ -~]/g, unicodeEscape),
  JSONASCII: (value) => inJson(value).replace(/[^ -~]/g, unicodeEscape),
  JSONHTML: (value) => inJson(value).replace(/[&<>]/g, unicodeEscape),
  JSONTWICE: (value) => inJson(inJson(value)),
  URL: urlEncoded,
  URLLOWER: (value) => urlEncoded(value).replace(/%../g, (code) => code.toLowerCase()),
  URLPATH: (value) => encodeURI(Buffer.from(value).toString()),
  URLTWICE: (value) => urlEncoded(urlEncoded(value)),
  FORM: formEncoded,
  HTML: (value) => htmlEscaped(value, '&#39;'),
  HTMLHEX: (value) => htmlEscaped(value, '&#x27;'),
  HTMLPHP: (value) => htmlEscaped(value, '&#039;'),
  HTMLTEXT: (value) => value.replace(/[&<>]/g, (letter) => ENTITIES[letter] ?? letter),
  BASE64: (value) => Buffer.from(value).toString('base64'),
  BASE64A: (value) => base64Core(value, 0, 'base64'),
  BASE64B: (value) => base64Core(value, 1, 'base64'),
  BASE64C: (value) => base64Core(value, 2, 'base64'),
  BASE64URLA: (value) => base64Core(value, 0, 'base64url'),
  BASE64URLB: (value) => base64Core(value, 1, 'base64url'),
  BASE64URLC: (value) => base64Core(value, 2, 'base64url'),
  UPPER: (value) => value.toUpperCase(),
  LOWER: (value) => value.toLowerCase(),
};

/** Changes that spread over a value, or shift it, so that no long piece stays and yet most of it can be read. */
export const ALTERED: Record<string, (value: string) => string> = {
  ZEROS: (value) => value.replace(/\d/g, '0'),
  NINE: (value) => value.replace(/\d/, '9$&'),
};

/** Such a secret is replaced only as a whole word, and the final scan cannot tell it from chance. */
export const isWord = (value: string): boolean =>
  value.length < 8 || /^(\d{1,13}|[A-Za-z][a-z]{1,11}|[A-Z]{1,12})$/.test(value);

/** Each distinct spelling of a value, with the first tag that gives it. A short one could be in base64 by chance. */
export function formsOf(value: string): Map<string, string> {
  const forms = new Map<string, string>();
  for (const [tag, spell] of Object.entries(FORMS)) {
    const text = spell(value);
    // A word in another case is another word.
    if (['UPPER', 'LOWER'].includes(tag) && (isWord(value) || isWord(text))) continue;
    if (!forms.has(text) && (text.length >= 8 || !tag.startsWith('BASE64'))) forms.set(text, tag);
  }
  return forms;
}
