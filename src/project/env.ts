import { InputError } from '../support/errors.js';
import { decodeText, readInput } from '../support/input.js';
import { LIMITS } from '../support/limits.js';

const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_][\w.-]*)\s*=(.*)$/s;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', '"': '"', '\\': '\\', $: '$' };

function closingQuote(text: string, quote: string): number {
  for (let at = 0; at < text.length; at++) {
    if (text[at] === quote) return at;
    if (text[at] === '\\' && quote === '"') at++;
  }
  return -1;
}

/**
 * Reads `KEY=VALUE` lines. Nothing is expanded. dotenv is not used, because it passes over a line that it cannot
 * read and cuts `pass#word` short, and either would show up much later as a red check.
 */
export function parseEnv(content: Buffer, what: string): Record<string, string> {
  const lines = decodeText(content).split(/\r\n|\r|\n/);
  const env = new Map<string, string>();
  let index = 0;
  const bad = (line: number, cause: string) => new InputError(`${what}, line ${line}: ${cause}.`);

  function quoted(name: string, start: string): string {
    const first = index;
    const quote = start.charAt(0);
    const parts: string[] = [];
    for (let rest: string | undefined = start.slice(1); rest !== undefined; rest = lines[index++]) {
      const end = closingQuote(rest, quote);
      parts.push(end < 0 ? rest : rest.slice(0, end));
      if (end < 0) continue;
      if (!/^(#|;?$)/.test(rest.slice(end + 1).trim())) throw bad(index, `text follows the closing quote of ${name}`);
      const value = parts.join('\n');
      return quote === '"' ? value.replace(/\\(.)/g, (all, letter: string) => ESCAPES[letter] ?? all) : value;
    }
    throw bad(first, `the quote that opens the value of ${name} is never closed`);
  }

  while (index < lines.length) {
    const line = lines[index++] ?? '';
    if (/^\s*(#|$)/.test(line)) continue;
    if (line.includes('\0')) throw bad(index, 'it is not UTF-8. Save it as UTF-8');
    const [, name, rest = ''] = ASSIGNMENT.exec(line) ?? [];
    if (!name) throw bad(index, 'expected KEY=VALUE, or a comment that starts with #');
    const start = rest.replace(/^[ \t]+/, '');
    const isQuoted = /^["'`]/.test(start);
    const value = isQuoted ? quoted(name, start) : (rest.split(/[ \t]#/)[0] ?? '').trim();
    if (value.includes('\ufffd') || value.includes('\0'))
      throw bad(index, `the value of ${name} is not UTF-8. Save it as UTF-8`);
    env.set(name, value);
  }
  return Object.fromEntries(env);
}

/** The variables of `--env-file`, and over them those of `--env`. No message holds a value. */
export function readEnv(pairs: string[], file?: string): Record<string, string> {
  const what = `The env file ${file}`;
  const fromFile = file === undefined ? {} : parseEnv(readInput(what, file, LIMITS.smallFileBytes), what);
  const fromFlags = pairs.map((pair, index) => {
    const [, name, value = ''] = /^([A-Za-z_][\w.-]*)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new InputError(`--env number ${index + 1} is not of the form KEY=VALUE.`);
    return [name, value];
  });
  return { ...fromFile, ...Object.fromEntries(fromFlags) };
}
