// The JSON in an answer, which may be one document or one value to a line.
import type { Json } from '../model/common.js';
import type { Header } from '../model/recording.js';
import { headerOf, parseJson } from './route.js';

const hasLines = (headers: Header[]) => /nd-?json|jsonl/.test(headerOf(headers, 'content-type') ?? '');

/** Lines are read as the items of a list. */
export function jsonIn(headers: Header[], body: Buffer | null): Json | undefined {
  if (!body || !hasLines(headers)) return parseJson(body);
  return parseJson(Buffer.from(`[${body.toString().trim().split(/\s*\n/).join()}]`));
}

/** The same answer with other JSON, written as its own was. */
export function withJson<A extends { headers: Header[]; body: Buffer }>(answer: A, json: Json | undefined): A {
  const lines = hasLines(answer.headers) && Array.isArray(json) ? json : undefined;
  const end = answer.body.toString().endsWith('\n') ? '\n' : '';
  const text = lines ? lines.map((line) => JSON.stringify(line)).join('\n') + end : JSON.stringify(json);
  return { ...answer, body: Buffer.from(text) };
}
