import type { Header, Recording } from '../model/recording.js';
import { withOrigin } from '../support/url.js';
import { headerOf } from '../traffic/route.js';
import type { Answer } from './upstream.js';

const swapIn = (headers: Header[], from: string, to: string): Header[] =>
  headers.map(([name, value]) => [name, value.replaceAll(from, () => to)]);

export const moveUrl = (url: URL, origin: string): string => origin + url.pathname + url.search;

/** A request that names another origin for the target, as the target expects it. */
export const toTarget = (headers: Header[], alias: string, target: string): Header[] => swapIn(headers, alias, target);

/** An answer from one origin, as a client that knows it by another name expects it. */
export function renameOrigin(answer: Answer, from: string, to: string): Answer {
  const text =
    /text|json|javascript/.test(headerOf(answer.headers, 'content-type') ?? '') && answer.body.includes(from);
  const cookie = (value: string) =>
    value.replace(to.startsWith('https:') ? /;\s*domain=[^;]*/gi : /;\s*(domain=[^;]*|secure\b|samesite=none)/gi, '');
  return {
    ...answer,
    headers: swapIn(answer.headers, from, to).map(([name, value]) => [
      name,
      name === 'set-cookie' ? cookie(value) : value,
    ]),
    body: text ? Buffer.from(answer.body.toString().replaceAll(from, () => to)) : answer.body,
  };
}

/** A recording as if it had been made against another origin. */
export function rehome(recording: Recording, from: string, to: string): Recording {
  if (from === to) return recording;
  return recording.map((exchange) => {
    const url = new URL(exchange.url);
    const { status, responseHeaders: headers, responseBody } = exchange;
    // Another origin names the app's own where it lets the app's pages read its answer, or sends the user back.
    if (url.origin !== from) return { ...exchange, responseHeaders: withOrigin(headers, from, to) };
    const answer = renameOrigin({ status, headers, body: responseBody ?? Buffer.alloc(0) }, from, to);
    return {
      ...exchange,
      url: moveUrl(url, to),
      responseHeaders: answer.headers,
      responseBody: responseBody && answer.body,
    };
  });
}
