import type { Exchange, Recording } from '../model/recording.js';
import { LIMITS, megabytes } from '../support/limits.js';
import { headerOf } from './route.js';

const MEDIA = /^(image\/(?!svg)|audio\/|video\/|font\/|application\/(x-)?font)/i;
const NAMED = 3;

/** An exchange that is kept without a body, because that was larger than this limit. */
export type Limited = Exchange & { exceeded?: number };

export const bodyLimit = (contentType = ''): number =>
  MEDIA.test(contentType) ? LIMITS.mediaBodyBytes : LIMITS.bodyBytes;

/** A recording as a bundle may hold it. */
export const withinBodyLimits = (recording: Recording): Limited[] =>
  recording.map((exchange) => {
    const limit = bodyLimit(headerOf(exchange.responseHeaders, 'content-type'));
    return {
      ...exchange,
      ...(Number(exchange.responseBody?.length) > limit && { responseBody: null, exceeded: limit }),
      ...(exchange.requestBody.length > LIMITS.bodyBytes && {
        requestBody: Buffer.alloc(0),
        exceeded: LIMITS.bodyBytes,
      }),
    };
  });

/** One sentence for each limit that cost a body. */
export function bodyLimitNotes(exchanges: Limited[]): string[] {
  const limits = [
    [LIMITS.bodyBytes, megabytes(LIMITS.bodyBytes)],
    [LIMITS.mediaBodyBytes, `${LIMITS.mediaBodyBytes / 1024} KB for pictures, fonts, sound and video`],
  ] as const;
  return limits.flatMap(([limit, name]) => {
    const over = exchanges.filter(({ exceeded }) => exceeded === limit);
    const routes = [...new Set(over.map(({ method, url }) => `${method} ${new URL(url).pathname}`))].sort();
    const rest = routes.length > NAMED ? ` and ${routes.length - NAMED} more` : '';
    const list = routes.slice(0, NAMED).join(', ') + rest;
    return routes.length > 0 ? `Sealed without a body that is larger than the limit of ${name}: ${list}.` : [];
  });
}
