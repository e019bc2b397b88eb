import type { Header, Recording } from '../model/recording.js';

const TIMING = new Set(['date', 'age', 'server-timing', 'x-response-time', 'x-runtime', 'x-timer']);

/** In seconds, to the nearest minute, since the Date header and the expiry are read off the clock apart. */
function lifetime(expires: string, now: number): number {
  const seconds = (Date.parse(expires) - now) / 1000;
  return seconds > 0 ? Math.max(60, Math.round(seconds / 60) * 60) : 0;
}

/** A cookie that expires on a date would be refused by every replay after that date. */
function withMaxAge(cookie: string, now: number): string {
  return cookie.replace(/;\s?expires=([^;]*)/i, (_, date: string) => {
    if (/;\s?max-age=/i.test(cookie) || Number.isNaN(Date.parse(date))) return '';
    // With no clock to compare with, only the dates that servers use for deleting a cookie are known to be past.
    if (Number.isNaN(now)) return new Date(date).getUTCFullYear() <= 2001 ? '; Max-Age=0' : '';
    return `; Max-Age=${lifetime(date, now)}`;
  });
}

function timelessHeaders(headers: Header[]): Header[] {
  const now = Date.parse(headers.find(([name]) => name === 'date')?.[1] ?? '');
  return headers
    .filter(([name]) => !TIMING.has(name) && name !== 'expires')
    .map((header) => (header[0] === 'set-cookie' ? [header[0], withMaxAge(header[1], now)] : header));
}

/** The recording without what the clock put into it. Only the order of its requests remains. */
export function timeless(recording: Recording): Recording {
  return recording.map((exchange, index) => ({
    ...exchange,
    requestHeaders: exchange.requestHeaders.filter(([name]) => name !== 'date'),
    responseHeaders: timelessHeaders(exchange.responseHeaders),
    startMs: index,
    durationMs: 0,
  }));
}
