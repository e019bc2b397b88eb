/** Titles, messages and responses come from the patch or the target. These functions keep them text. */

// biome-ignore lint/suspicious/noControlCharactersInRegex: Playwright colours its messages with these sequences.
const COLOUR = /\u001b\[[\d;]*m/g;

/** What moves a cursor, reorders or hides text, or may not stand in XML. Joiners stay: scripts and emoji need them. */
const UNSEEN = /(?![\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\ufffe\uffff]/gu;

/** GitHub, Azure Pipelines and TeamCity obey `##[`, `##vso[` and `##teamcity[` anywhere in a line. */
const LOG_COMMAND = /##(?=\w{0,16}\[)/g;

/** GitHub obeys `::` after any white space at the start of a line. */
const LEADING_COMMAND = /^([^\S\n]*)::/gm;

const unicodeEscape = (text: string): string =>
  text
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');

/** Text of any number of lines that no terminal or CI runner acts on. Unseen characters are spelled out. */
export function inert(text: string): string {
  return text
    .replace(COLOUR, '')
    .replaceAll('\r\n', '\n')
    .replaceAll('\t', ' ')
    .replace(UNSEEN, unicodeEscape)
    .replace(LOG_COMMAND, '## ')
    .replace(LEADING_COMMAND, '$1: :');
}

/** The same, on one line. */
export function oneLine(text: string): string {
  return inert(text)
    .split('\n')
    .map((part) => part.trim())
    .filter(Boolean)
    .join(' ');
}

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** For the text and the attributes of HTML and XML alike. */
export function escapeMarkup(text: string): string {
  return inert(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON that parses back to exactly `value`, and is as safe to print as `inert` text. */
export function renderJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(UNSEEN, unicodeEscape).replace(LOG_COMMAND, '#\\u0023')}\n`;
}
