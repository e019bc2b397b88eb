import { on } from '../../faults/find/routes.js';
import type { Json, Location } from '../../model/common.js';
import { assertionThatFailed, type Run } from '../../model/run.js';
import {
  type Call,
  callsBefore,
  fieldShapesIn,
  isHealthy,
  isMock,
  isServerError,
  isTurnedDown,
} from '../../traffic/calls.js';
import { isStream } from '../../traffic/route.js';
import { accepted, inProgress, isNotReady } from '../../traffic/waiting.js';
import { failedAssertion } from '../baseline.js';
import { hasMoreToShow, isNewlyPaged } from './paging.js';
import { slownessOf } from './slowness.js';
import { type Case, type Wrong, wrongElement, wrongField, wrongRead, wrongText } from './wrong-values.js';

/** Why the original check is red on a target, or that it is not. */
export type Diagnosis =
  | { state: 'fixed' | 'unknown' }
  /** It read a result that was not ready yet. */
  | { state: 'pending' }
  /**
   * Nothing shows the app to be wrong, which proves nothing: the patch still has to account for the failure.
   * `stalled`: it never made the request that its assertion follows. `paged`: a list now comes in parts.
   */
  | { state: 'unexplained'; stalled?: boolean; paged?: boolean }
  /** The app is still wrong for its users. */
  | {
      state: 'persists';
      symptom: 'slow' | 'error' | 'value';
      text: string;
      location?: Location;
      change?: { from: Json; to: Json };
    };

/** True where the patch gives a mock other fields. What the page made of the old mock says nothing about the app. */
function isMockOutdated(calls: Call[], { patched }: Case): boolean {
  const fields = (all: Call[]) => fieldShapesIn(all.filter(isMock));
  const [before, after] = [fields(calls), fields(patched)];
  return before.size > 0 && [...after].some((field) => !before.has(field));
}

/** Looks for a fault that is still there for users. */
export function diagnose(run: Run, facts: Case): Diagnosis {
  const { failure } = run;
  if (run.outcome === 'green') return { state: 'fixed' };
  if (run.outcome !== 'red' || !failure) return { state: 'unknown' };
  const { baseline, sealed, home } = facts;
  const { location } = failure;
  const slow = slownessOf(run, home, sealed);
  if (slow)
    return { state: 'persists', symptom: 'slow', text: `${slow.route} takes longer than ${slow.limitMs} ms`, location };

  const calls = callsBefore(run, failure.at, home);
  const watched = (route: string) =>
    baseline.faults.length === 0 || baseline.faults.some(({ fault }) => 'route' in fault && fault.route === route);
  const broken = calls.find(
    (call) =>
      isServerError(call) &&
      watched(call.route) &&
      !sealed.some((each) => each.route === call.route && each.status === call.status),
  );
  if (broken)
    return {
      state: 'persists',
      symptom: 'error',
      text: `${broken.route} ${broken.status ? `answers ${broken.status}` : 'drops the connection'}`,
      location,
    };

  const index = failedAssertion(run, baseline.assertions);
  const failed = assertionThatFailed(run);
  // A request that the app now turns down, as it does a moved route or a missing field, explains what follows.
  const worked = (route: string) =>
    on(sealed, route).length > 0
      ? watched(route) && on(sealed, route).some(isHealthy)
      : on(facts.patched, route).some((call) => call.write && isHealthy(call));
  const turnedDown = calls.some((call) => isTurnedDown(call) && worked(call.route));
  // Where the flow stopped before the request that the assertion follows, the app has not yet been asked for the value.
  const after = baseline.assertions[index ?? -1]?.after;
  const stalled =
    after !== undefined &&
    !calls.some(({ route }) => route === after) &&
    calls.filter(({ write }) => write).every((call) => sealed.some(({ route }) => route === call.route));
  const wrong: Wrong | undefined =
    turnedDown || stalled || isMockOutdated(calls, facts)
      ? undefined
      : (wrongElement(run, index, facts) ??
        wrongField(run, index, facts) ??
        wrongRead(run, index, facts) ??
        wrongText(run, index, facts));

  const newlyAsync = (accepted(calls) && !accepted(sealed)) || (inProgress(calls) && !inProgress(sealed));
  const oneShot = failed !== undefined && failed.timeoutMs === undefined;
  const early = wrong
    ? wrong.change !== undefined && wrong.change.to !== null && isNotReady(wrong.change.to)
    : isNotReady(failed?.received) && inProgress(calls.slice(-1));
  if (newlyAsync ? early || !wrong?.change || isNotReady(wrong.change.to) : early && oneShot)
    return { state: 'pending' };
  // A page that was read once, while a response was still on its way, was only read too soon.
  const racing =
    oneShot &&
    calls.some(
      (call) => !call.direct && !isStream(call) && run.startedAt + call.startMs + call.durationMs >= failure.at - 30,
    );
  // So was one that had only the start of a text that it is now sent piece by piece.
  const { from, to } = wrong?.change ?? {};
  const isStart = typeof from === 'string' && typeof to === 'string' && from.startsWith(to);
  const isNewStream = (call: Call) => !call.direct && isStream(call) && !on(sealed, call.route).some(isStream);
  if (racing || (oneShot && isStart && calls.some(isNewStream))) return { state: 'pending' };
  // An item that is not in the first part of a list may be in a later one, whatever stands in its old place.
  const isFurtherOn = failed?.sighting?.elements.length === 0 && hasMoreToShow(run, calls);
  const paged = (!!wrong && isFurtherOn) || ((!wrong || !!wrong.fewer) && isNewlyPaged(run, calls, facts));
  if (!wrong || paged) return { state: 'unexplained', stalled, paged };
  return { state: 'persists', symptom: 'value', location, text: wrong.text, change: wrong.change };
}
