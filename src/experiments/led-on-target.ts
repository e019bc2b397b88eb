// A patch may follow what has moved and also ask in another way, which avoids a fault that the original stops short of.
// A replay answers as the patched check was answered, so only the target can show what the original's way meets.
import { findRoutes, on } from '../faults/find/routes.js';
import type { SealedStep } from '../model/incident.js';
import type { Exchange } from '../model/recording.js';
import type { Run } from '../model/run.js';
import { gestureOf } from '../model/steps.js';
import type { Detour } from '../proxy/scene.js';
import { same } from '../support/collections.js';
import { type Call, callsOf, isPage } from '../traffic/calls.js';
import { routeOf } from '../traffic/route.js';
import { chosenIn } from '../traffic/sent.js';
import type { Comparison } from './compare.js';
import type { Subject } from './conditions.js';
import { diagnose } from './diagnose.js';
import type { HealthyCheck, RunLog } from './healthy-check.js';
import { followedSteps, newAim } from './later-failure.js';
import type { OriginalRuns } from './live.js';
import { withIdsOf } from './old-routes.js';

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
  const typedIn = (steps: SealedStep[]) => steps.flatMap((step) => (gestureOf(step) === 'typing' && step.detail) || []);
  const now = typedIn(run.steps);
  return typedIn(baseline.steps).some(
    (text) => !now.includes(text) && now.filter((piece) => text.includes(piece)).length > 1,
  );
}

/** Runs the original on the target with the patch's selectors and routes, and with its own steps and values. */
export async function ledOnTarget(
  original: Subject,
  { healthy, runner }: HealthyCheck,
  comparison: Comparison,
  log: RunLog,
): Promise<OriginalRuns['led']> {
  const { baseline, traffic, steps, pairing, home, changes, code } = comparison;
  const moved = pairing.pairs.filter(({ match }) => match === 'moved');
  const [reaimed, detour] = [[...followedSteps(steps), ...moved].flatMap(newAim), followedRoutes(comparison)];
  if (code.outline || isSpread(comparison) || (reaimed.length === 0 && !detour)) return undefined;

  const look = async (alone: boolean): Promise<OriginalRuns['led']> => {
    const { region, made } = healthy;
    const red: Run = await runner.run(original, {
      alone,
      region,
      made,
      reaimed,
      detour,
      observe: true,
      endEarly: true,
    });
    const title = 'The original on the target, led past what has moved';
    log({ purpose: 'original', title, check: original.check.id, expected: 'any', run: red });
    const diagnosis = diagnose(red, { baseline, sealed: traffic.sealed, patched: traffic.patched, home, changes });
    const isFault = diagnosis.state === 'persists' && diagnosis.symptom !== 'slow';
    return isFault ? { red, diagnosis, calls: callsOf(red.recording, home) } : undefined;
  };
  return (await look(false)) && look(true);
}
