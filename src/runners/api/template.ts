import { randomInt, randomUUID } from 'node:crypto';
import dayjs from 'dayjs';
import advancedFormat from 'dayjs/plugin/advancedFormat.js';
import utc from 'dayjs/plugin/utc.js';
import type { Env } from '../../model/common.js';
import { Undecidable } from '../../project/checkly/api-definition.js';

const PLACEHOLDER = /\{\{\{([^{}]*)\}\}\}|\{\{([^{}]*)\}\}/g;
/** The parts of a format that mean the same to Day.js as to Moment. */
const TOKEN = /^(\[.+\]|YY|YYYY|M{1,4}|d{1,4}|DD?|HH?|hh?|mm?|ss?|SSS|ZZ?|[AaTXx])$/;
const RELATIVE = /^(?:(last|next|in) )?(?:(\d+) )?(second|minute|hour|day|week|month|year)s?( ago)?$/;

dayjs.extend(utc);
dayjs.extend(advancedFormat);

/** Reads "2 days ago", "last week", "in 3 hours" and the like. */
function dateFrom(words: string): dayjs.Dayjs | undefined {
  const phrase = { yesterday: 'last day', tomorrow: 'next day', today: 'in 0 days', now: 'in 0 days' }[words] ?? words;
  const [, lead, digits = 1, unit, ago] = RELATIVE.exec(phrase) ?? [];
  if (Boolean(lead) === Boolean(ago)) return undefined;
  return dayjs.utc().add(Number(digits) * (ago || lead === 'last' ? -1 : 1), unit as dayjs.ManipulateType);
}

/** The `moment` helper, in UTC and in English. */
function moment(expression: string): string {
  const args = [...expression.matchAll(/"([^"]*)"|'([^']*)'/g)].map((match) => match[1] ?? match[2] ?? '');
  const date = args.length > 1 ? dateFrom(args[0] ?? '') : dayjs.utc();
  const format = args.at(-1) || 'YYYY-MM-DDTHH:mm:ssZ';
  const tokens = format.match(/\[[^\]]*\]|([A-Za-z])\1*/g) ?? [];
  if (date?.isValid() && tokens.every((token) => TOKEN.test(token))) return date.format(format);
  throw new Undecidable(`{{${expression}}} uses a date or format that only Checkly can fill in.`);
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
