/** Puts foreign text into Markdown, where it stays text. */
import { clip, oneLine } from './text.js';
import { counted } from './wording.js';

const TEXT_BYTES = 900;

/** A word that means nothing to Markdown, nor to a code host that looks for mentions, links, issues and emoji. */
const PLAIN_WORD = /^(?!.*(?:www\.|gh-\d))[\p{L}\p{M}\p{N},.;'"()/=+…›-]*[%?:]?[,.;)]*$/iu;

const fence = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

function span(text: string): string {
  // A message may have put a name in a code span already.
  if (/^`[^`]+`$/.test(text)) return text;
  const padding = text.includes('`') ? ' ' : '';
  return text && `${fence(text, 1)}${padding}${text}${padding}${fence(text, 1)}`;
}

/** Renders as much of the text as fits, so that the fixed parts of a report always stay under the limit. */
function fitted(text: string, render: (line: string) => string): string {
  const line = oneLine(text);
  for (let limit = TEXT_BYTES; ; limit = Math.floor(limit * 0.8)) {
    const rendered = render(clip(line, limit));
    if (Buffer.byteLength(rendered) <= TEXT_BYTES) return rendered;
  }
}

/** Backslashes do not stop a mention or a link. A code span does, so each run of doubtful words goes in one. */
function quoteDoubtful(line: string): string {
  const runs: { plain: boolean; words: string[] }[] = [];
  // A list or an object stays in one piece.
  let depth = 0;
  for (const word of line.split(' ')) {
    const last = runs.at(-1);
    const plain = word === '' && last ? last.plain : depth <= 0 && PLAIN_WORD.test(word);
    depth += word.split(/[[{]/).length - word.split(/[\]}]/).length;
    if (last?.plain === plain) last.words.push(word);
    else runs.push({ plain, words: [word] });
  }
  const quoted = (text: string) => (/[\w`][,.]$/.test(text) ? span(text.slice(0, -1)) + text.slice(-1) : span(text));
  return runs.map(({ plain, words }) => (plain ? words.join(' ') : quoted(words.join(' ')))).join(' ');
}

/** Foreign text as part of a line. It must follow a word of ours, since the start of a line has more syntax. */
export const prose = (text: string): string => fitted(text, quoteDoubtful);
export const code = (text: string): string => fitted(text, span);

export const blocks = (parts: (string | undefined | false)[]): string => parts.filter(Boolean).join('\n\n');

export function fenced(language: string, lines: string[]): string {
  const text = lines.join('\n');
  return `${fence(text, 3)}${language}\n${text}\n${fence(text, 3)}`;
}

/** As many whole items as fit in `room` bytes, and a count of the rest. */
export function within(room: number, items: string[], separator: string, noun: string): string {
  let left = room - 200;
  const shown = items.filter((item) => {
    left -= Buffer.byteLength(item + separator);
    return left >= 0;
  });
  const rest = items.length - shown.length;
  return blocks([shown.join(separator), rest > 0 ? `See \`report.html\` for ${counted(rest, `more ${noun}`)}.` : '']);
}
