import { randomInt, randomUUID } from 'node:crypto';
import type { Env } from '../../model/common.js';
import { Undecidable } from '../../project/checkly/api-definition.js';

const PLACEHOLDER = /\{\{\{([^{}]*)\}\}\}|\{\{([^{}]*)\}\}/g;
const UNIT_MS: Record<string, number> = { second: 1e3, minute: 6e4, hour: 36e5, day: 864e5, week: 6048e5 };

/** Reads "2 days ago", "last week", "in 3 hours" and the like. */
function dateFrom(words: string): Date | undefined {
  const date = new Date();
  const phrase = { yesterday: 'last day', tomorrow: 'next day', today: 'in 0 days', now: 'in 0 days' }[words] ?? words;
  const [, lead, digits, unit = '', ago] = /^(?:(last|next|in) )?(?:(\d+) )?([a-z]+?)s?( ago)?$/.exec(phrase) ?? [];
  const count = Number(digits ?? 1) * (ago || lead === 'last' ? -1 : 1);
  const months = { month: 1, year: 12 }[unit];
  if (Boolean(lead) === Boolean(ago)) return undefined;
  if (months === undefined) return UNIT_MS[unit] ? new Date(date.getTime() + count * UNIT_MS[unit]) : undefined;
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count * months);
  // The 31st of a shorter month is its last day.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date;
}

/** The `moment` helper, for its numeric formats, in UTC. */
function moment(expression: string): string {
  const args = [...expression.matchAll(/"([^"]*)"|'([^']*)'/g)].map((match) => match[1] ?? match[2] ?? '');
  const date = args.length > 1 ? dateFrom(args[0] ?? '') : new Date();
  const unsupported = new Undecidable(`{{${expression}}} uses a date or format that only Checkly can fill in.`);
  if (!date) throw unsupported;
  const [YYYY, MM, DD, HH, mm, ss, SSS] = date.toISOString().split(/\D/);
  const x = date.getTime();
  const tokens: Record<string, unknown> = { YYYY, MM, DD, HH, mm, ss, SSS, x, X: Math.floor(x / 1000) };
  Object.assign(tokens, { YY: YYYY?.slice(2), M: Number(MM), D: Number(DD), H: Number(HH), T: 'T', Z: '+00:00' });
  return (args.at(-1) ?? 'YYYY-MM-DDTHH:mm:ssZ').replace(/\[([^\]]*)\]|([A-Za-z])\2*/g, (token, literal?: string) => {
    if (literal === undefined && !Object.hasOwn(tokens, token)) throw unsupported;
    return literal ?? String(tokens[token]);
  });
}

/** Double braces encode, but leave a URL whole: Checkly's own examples use them for an origin. */
const encode = (value: string): string =>
  /^https?:\/\//.test(value) ? value : encodeURI(Buffer.from(value).toString());

function fill(text: string, variables: Env, otherwise: (name: string, placeholder: string) => string): string {
  return text.replace(PLACEHOLDER, (placeholder, raw?: string, encoded?: string) => {
    const name = (raw ?? encoded ?? '').trim();
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined) return otherwise(name, placeholder);
    return raw === undefined ? encode(value) : value;
  });
}

/** Fills in the variables that are set, and leaves the rest for after the setup scripts. */
export const preview = (text: string, variables: Env): string => fill(text, variables, (_, placeholder) => placeholder);

export function render(text: string, variables: Env): string {
  return fill(text, variables, (name, placeholder) => {
    if (name === '$UUID') return randomUUID();
    if (name === '$RANDOM_NUMBER') return String(randomInt(10_001));
    if (/^moment(\s|$)/.test(name)) return moment(name);
    throw new Undecidable(
      /^[\w-]+$/.test(name)
        ? `The check uses ${placeholder}, which is not set. Give it with --env ${name}=VALUE or --env-file.`
        : `The check uses ${placeholder}, which is neither a variable nor a documented helper.`,
    );
  });
}
