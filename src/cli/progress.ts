import type { Progress } from '../model/common.js';
import { oneLine } from '../report/text.js';

const QUIET_MS = 5000;

/** An estimate needs this many finished items. */
const ENOUGH = 2;

const roughly = (seconds: number) =>
  seconds < 90 ? `${Math.ceil(seconds / 5) * 5} s` : `${Math.round(seconds / 60)} min`;

/**
 * Whole lines on standard error, which read the same in a terminal and in a CI log. Counts are thinned out, and each
 * says how long the rest will take at its pace so far.
 */
export function stderrProgress(
  write = (line: string): unknown => process.stderr.write(line),
  clock = Date.now,
): Progress {
  const started = clock();
  const firstSeen = new Map<string, { at: number; done: number }>();
  let last = 0;
  const estimate = (message: string, { done, total }: { done: number; total: number }) => {
    const known = firstSeen.get(message);
    const first = known && known.done <= done ? known : { at: clock(), done };
    firstSeen.set(message, first);
    const seconds = ((clock() - first.at) / 1000 / (done - first.done)) * (total - done);
    return done - first.done >= ENOUGH && done < total ? `, about ${roughly(seconds)} left` : '';
  };
  return (message, count) => {
    const share = count ? ` ${count.done}/${count.total}${estimate(message, count)}` : '';
    const now = clock();
    if (count && count.done < count.total && now - last < QUIET_MS) return;
    last = now;
    write(`[${((now - started) / 1000).toFixed(1).padStart(5)}s] ${oneLine(message)}${share}\n`);
  };
}
