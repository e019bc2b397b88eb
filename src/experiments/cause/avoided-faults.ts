// A patch may follow what has moved and also ask in another way, which avoids a fault that the original stops short of.
// A replay answers as the patched check was answered, so only the target can show what the original's way meets.
import { findRoutes, on } from '../../faults/find/routes.js';
import type { SealedStep } from '../../model/incident.js';
import { isOn, sighted } from '../../model/page.js';
import type { Exchange } from '../../model/recording.js';
import type { Part, Step } from '../../model/run.js';
import { gestureOf, typedIn } from '../../model/steps.js';
import type { Detour } from '../../proxy/scene.js';
import { same } from '../../support/collections.js';
import { type Call, isPage } from '../../traffic/calls.js';
import { routeOf } from '../../traffic/route.js';
import { chosenIn } from '../../traffic/sent.js';
import type { Comparison } from '../compare.js';
import type { RunConditions, Subject } from '../runs/conditions.js';
import type { HealthyCheck, RunLog } from '../runs/healthy-check.js';
import { editedWords } from '../sources/words.js';
import { followedSteps, newAim } from './later-failure.js';
import { faultMet, type MetFault } from './met-fault.js';
import { withIdsOf } from './old-routes.js';

const SETS_A_FLAG = /\.(addCookies|setExtraHTTPHeaders|addInitScript)$/;

/** The pages that have moved, and the check's own routes that take the same names there. Others may be ignored. */
function followedRoutes({ traffic, home }: Comparison): Detour | undefined {
  const namesIn = (calls: Call[]) => [...new Set(chosenIn(calls).map(({ name }) => name))].sort();
  const successors = new Map<string, Call>();
  for (const [route, place] of findRoutes(traffic)) {
    const [was, is] = [on(traffic.sealed, route), place.state === 'found' ? on(traffic.patched, place.route) : []];
    const [old, now] = [was[0], is[0]];
    if (!now || now.route === route || now.method !== old?.method) continue;
    if (now.direct ? same(namesIn(was), namesIn(is)) : isPage(now) && !now.write) successors.set(route, now);
  }
  const to = (request: Exchange) => ({
    url: home + withIdsOf(request, successors.get(routeOf(request, home)) ?? request) + new URL(request.url).search,
  });
  return successors.size > 0 ? { route: [...successors.keys()], to, stands: true } : undefined;
}

/** True where a text that the original types whole now goes into several controls. No one selector leads to those. */
function isSpread({ baseline, run }: Comparison): boolean {
  const now = typedIn(run.steps);
  return typedIn(baseline.steps).some(
    (text) => !now.includes(text) && now.filter((piece) => text.includes(piece)).length > 1,
  );
}

/** True where all that the patch takes out or puts in are parts of the paths of moved routes, asked in the same order. */
function onlyFollowsRoutes({ traffic, code, run }: Comparison): boolean {
  const places = findRoutes(traffic);
  const successorOf = ({ route }: Call) => {
    const place = places.get(route);
    return place?.state === 'found' ? place.route : route;
  };
  const moved = traffic.sealed.filter((call) => successorOf(call) !== call.route);
  const segments = new Set(moved.flatMap((call) => `${call.route} ${successorOf(call)}`.split(/[ /]/)));
  const asked = traffic.patched.map(({ route }) => route);
  return (
    run.snapshots.length === 0 &&
    same(traffic.sealed.map(successorOf), asked) &&
    editedWords(code).every((word) => word.split('/').every((part) => segments.has(part)))
  );
}

/** The patch's selectors and routes for the original, which keeps its own steps and values. */
function leading(comparison: Comparison): RunConditions | undefined {
  const moved = comparison.pairing.pairs.filter(({ match }) => match === 'moved');
  const reaimed = [...followedSteps(comparison.steps), ...moved].flatMap(newAim);
  const detour = followedRoutes(comparison);
  return isSpread(comparison) || (reaimed.length === 0 && !detour) ? undefined : { reaimed, detour };
}

/** Takes from the patched check its new flags, and its new steps on controls that the sealed pages had too. */
function withoutExtras({ steps, run, baseline }: Comparison): RunConditions | undefined {
  // A new step may stand in for one that is gone.
  const hasLostStep = steps.pairs.some(({ sealed, now }) => !now && gestureOf(sealed));
  const isOnOldControl = (step: Step) =>
    /pointer|choice|typing/.test(gestureOf(step) ?? '') &&
    sighted(run.snapshots, step.sighting).some((control) => isOn(baseline.snapshots, control));
  const without = steps.added
    .filter((step) => SETS_A_FLAG.test(step.call) || (!hasLostStep && isOnOldControl(step)))
    .map(({ call, stack }) => ({ call, stack }));
  const opened = (all: SealedStep[]) => all.flatMap(({ call, detail }) => (call === 'Frame.goto' && detail) || []);
  const to = opened(steps.added).find((address) => address.includes('?'));
  const isNewQuery = to && !opened(baseline.steps).some((address) => address.includes('?'));
  const retyped = isNewQuery ? { selector: '', from: to.replace(/\?[^#]*/, ''), to } : undefined;
  return without.length > 0 || retyped ? { without, retyped } : undefined;
}

/**
 * Runs the original on the target, led past what has moved. Where it still gets no further, as at a new step that the
 * app requires, the patched check runs without what it may not need.
 */
export async function avoidedFault(
  original: Subject,
  { healthy, runner, subject }: HealthyCheck,
  comparison: Comparison,
  log: RunLog,
  part?: Part,
): Promise<{ met?: MetFault; oldWayWorks?: boolean }> {
  if (comparison.code.outline || onlyFollowsRoutes(comparison)) return {};
  const trials = [
    ['the original, led past what has moved,', original, leading(comparison)],
    ['the patched check, without its new flags and its new steps on old controls,', subject, withoutExtras(comparison)],
  ] as const;
  for (const [how, check, conditions] of trials) {
    if (!conditions) continue;
    const play = async (alone = false) => {
      const { region, made } = healthy;
      const run = await runner.run(check, { ...conditions, alone, part, region, made, observe: true, endEarly: true });
      const purpose = check === original ? 'original' : 'control';
      log({ purpose, title: `On the target, ${how.slice(0, -1)}`, check: check.check.id, expected: 'any', run });
      return run;
    };
    const run = await play();
    const met = await faultMet(how, run, () => play(true), comparison);
    if (met || run.outcome === 'green') return { met, oldWayWorks: !met && check === original };
  }
  return {};
}
