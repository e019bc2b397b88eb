import { ABANDONED, type Exchange } from '../model/recording.js';

/** A page that keeps a poll open asks again as soon as it has its answer. */
const AT_ONCE_MS = 250;

/**
 * A long poll was asked before the write that it tells of. Its route is asked again at once, and had a request open
 * when the run ended. This gives those of one route, each with how many writes came before its answer.
 */
export function longPolls(onRoute: Exchange[], writes: Exchange[]): [Exchange, number][] {
  if (!onRoute.some(({ error }) => error === ABANDONED)) return [];
  return onRoute.flatMap((exchange, i): [Exchange, number][] => {
    const endMs = exchange.startMs + exchange.durationMs;
    const isAskedAgain = Math.abs((onRoute[i + 1]?.startMs ?? Number.NaN) - endMs) < AT_ONCE_MS;
    const before = isAskedAgain && !writes.includes(exchange) ? writes.filter(({ startMs }) => startMs < endMs) : [];
    return before.some(({ startMs }) => startMs > exchange.startMs) ? [[exchange, before.length]] : [];
  });
}
