import type { Progress } from '../model/common.js';
import { oneLine } from '../report/text.js';

const QUIET_MS = 5000;

/** Whole lines on standard error, which read the same in a terminal and in a CI log. Counts are thinned out. */
export function stderrProgress(): Progress {
  const started = Date.now();
  let last = 0;
  return (message, count) => {
    const now = Date.now();
    if (count && count.done < count.total && now - last < QUIET_MS) return;
    last = now;
    const share = count ? ` ${count.done}/${count.total}` : '';
    process.stderr.write(`[${((now - started) / 1000).toFixed(1).padStart(5)}s] ${oneLine(message)}${share}\n`);
  };
}
