// Tells an answer that is late from one that the app holds back until it has news.
import { on } from '../../faults/find/routes.js';
import type { SealedFailure } from '../../model/incident.js';
import { assertionThatFailed, type Run } from '../../model/run.js';
import { gestureOf } from '../../model/steps.js';
import { type Call, callsBefore, isHealthy } from '../../traffic/calls.js';
import { isStream } from '../../traffic/route.js';

const writesIn = (calls: Call[]) => calls.filter(({ write }) => write).length;

function isLongPoll(call: Call, calls: Call[], healthy: Call[], { steps, startedAt }: Run): boolean {
  if (isStream(call) || on(healthy, call.route).some(({ status }) => status === 0)) return true;
  const answers = on(calls.slice(0, calls.indexOf(call)), call.route).filter(isHealthy);
  const last = answers.at(-1);
  if (!last || call.direct || healthy.length === 0) return false;
  // The page has had all the answers that its healthy run needed.
  if (answers.length >= on(healthy, call.route).filter(isHealthy).length) return true;
  // It asked again by itself, and the healthy run had its answer from a write that this run never got to.
  const isPrompted = steps.some((step) => gestureOf(step) && step.at - startedAt > last.startMs + last.durationMs);
  return !isPrompted && writesIn(calls) < writesIn(healthy);
}

/** The response that was outstanding when a time limit ran out, or that used up a stated budget. */
export function slownessOf(run: Run, home: string, healthy: Call[]): SealedFailure['slow'] {
  const { failure } = run;
  const failed = assertionThatFailed(run);
  const budget = failed && /^toBeLessThan/.test(failed.matcher) ? Number(failed.args[0]) : undefined;
  const limitMs = budget ?? failure?.timeoutMs;
  if (!failure || !limitMs) return undefined;
  const now = failure.at - run.startedAt;
  const waited = (call: Call) => Math.min(call.durationMs, now - call.startMs);
  const calls = callsBefore(run, failure.at, home);
  const slow = calls
    .filter(
      (call) =>
        waited(call) >= Math.max(limitMs / 2, 25) &&
        (budget !== undefined || call.startMs + call.durationMs >= now - 50) &&
        !isLongPoll(call, calls, healthy, run),
    )
    .sort((a, b) => waited(b) - waited(a))[0];
  return slow && { route: slow.route, limitMs };
}
