// The JSON in an answer, which may be one document, or one value to a line or to an event.
import type { Json } from '../model/common.js';
import { isObject } from '../model/json.js';
import type { Header } from '../model/recording.js';
import { headerOf, parseJson } from './route.js';

const hasLines = (headers: Header[]) => /nd-?json|jsonl/.test(headerOf(headers, 'content-type') ?? '');

const hasEvents = (headers: Header[]) => /event-stream/.test(headerOf(headers, 'content-type') ?? '');
/** The data of an event that is an object or a list. */
const EVENT_DATA = /^(data: ?)([[{].*)/gm;
const dataIn = (text: string) => parseJson(Buffer.from(text));

function withEvents(body: Buffer, items: Json[]): string {
  const rest = items.map((item) => JSON.stringify(item));
  const text = body.toString().replace(EVENT_DATA, (line, head: string, data: string) => {
    if (dataIn(data) === undefined) return line;
    return rest.length > 0 ? head + rest.shift() : '';
  });
  return text + rest.map((data) => `data: ${data}\n\n`).join('');
}

/** Lines and events are read as the items of a list. */
export function jsonIn(headers: Header[], body: Buffer | null): Json | undefined {
  if (body && hasEvents(headers)) {
    const items = [...body.toString().matchAll(EVENT_DATA)].map(([, , data = '']) => dataIn(data));
    const events = items.filter((item) => item !== undefined);
    return events.length > 0 ? events : undefined;
  }
  if (!body || !hasLines(headers)) return parseJson(body);
  return parseJson(Buffer.from(`[${body.toString().trim().split(/\s*\n/).join()}]`));
}

function isTable(json: Json | undefined): boolean {
  if (!Array.isArray(json) || !json.some((item) => typeof item === 'string')) return false;
  const held = json.filter(isObject).flatMap((item) => Object.values(item));
  return held.length > 1 && held.every((at) => Number.isInteger(at) && Number(at) < json.length);
}

/**
 * SvelteKit, Nuxt and React Router send a page its data as one list of values, in which objects hold only the positions
 * of others. A position is another fact in each release, and equal values share one, so it is no place for a fault.
 */
export const holdsPositions = (json: Json | undefined): boolean =>
  isObject(json) && Array.isArray(json.nodes)
    ? json.nodes.some((node) => isObject(node) && isTable(node.data))
    : isTable(json);

/** The same answer with other JSON, written as its own was. */
export function withJson<A extends { headers: Header[]; body: Buffer }>(answer: A, json: Json | undefined): A {
  if (hasEvents(answer.headers) && Array.isArray(json))
    return { ...answer, body: Buffer.from(withEvents(answer.body, json)) };
  const lines = hasLines(answer.headers) && Array.isArray(json) ? json : undefined;
  const end = answer.body.toString().endsWith('\n') ? '\n' : '';
  const text = lines ? lines.map((line) => JSON.stringify(line)).join('\n') + end : JSON.stringify(json);
  return { ...answer, body: Buffer.from(text) };
}
