// A release may move something and break something else. The original stops at the first, so it never sees the second.
import { findRoutes } from '../faults/find/routes.js';
import { asksTheSame, isWithin, type StepPair } from '../model/comparison.js';
import type { Recording } from '../model/recording.js';
import type { Run } from '../model/run.js';
import { partsOf } from '../model/selector.js';
import { gestureOf } from '../model/steps.js';
import type { RunRequest } from '../runners/executor.js';
import { shapeOf } from '../support/likeness.js';
import { callsBefore } from '../traffic/calls.js';
import { isId, routeOf } from '../traffic/route.js';
import { failedAssertion } from './baseline.js';
import type { Comparison } from './compare.js';
import type { Subject } from './conditions.js';
import { diagnose } from './diagnose.js';
import type { HealthyCheck, RunLog } from './healthy-check.js';
import type { OriginalRuns } from './live.js';
import { partOf, recordingOf } from './parts.js';

/** The assertion at which the original would fail next, as a run that ends there. */
type LaterFailure = NonNullable<OriginalRuns['later']>;

/** The links in which two selectors differ. Those around them may hold what each run makes up. */
function newAim({ sealed, now }: StepPair): NonNullable<RunRequest['reaimed']> {
  const [was, is] = [partsOf(sealed.selector), partsOf(now?.selector)];
  for (const end of [0, -1]) {
    while (Math.min(was.length, is.length) > 1 && shapeOf(was.at(end) ?? '') === shapeOf(is.at(end) ?? '')) {
      for (const parts of [was, is]) parts.splice(end, 1);
    }
  }
  return sealed.selector && now?.selector
    ? [{ selector: sealed.selector, from: was.join(' >> '), to: is.join(' >> ') }]
    : [];
}

/** The recording, with each request that the check makes to a moved route back on its old one. */
function onOldRoutes(recording: Recording, { traffic, home }: Comparison): Recording {
  const places = [...findRoutes(traffic)];
  return recording.map((exchange) => {
    const route = routeOf(exchange, home);
    const [old] =
      places.find(([was, place]) => was !== route && place.state === 'found' && place.route === route) ?? [];
    const sealed = traffic.sealed.find((call) => call.direct && call.route === old);
    if (!sealed) return exchange;
    const [url, oldUrl] = [new URL(exchange.url), new URL(sealed.url)];
    const ids = url.pathname.split('/').filter(isId);
    const path = oldUrl.pathname.split('/').map((segment) => (isId(segment) ? (ids.shift() ?? segment) : segment));
    return { ...exchange, method: sealed.method, url: oldUrl.origin + path.join('/') + url.search };
  });
}

/** A patch that only follows locators expects all that the original did, and does nothing else to make it hold. */
const onlyFollows = ({ code, pairing, steps }: Comparison) =>
  !!code.outline &&
  pairing.pairs.every(asksTheSame) &&
  !pairing.pairs.some(({ now }) => now?.subject === 'value' && code.edited.some((span) => isWithin(span, now.stack))) &&
  !steps.added.some(gestureOf);

/** The first wrong value that a tolerant run met while it kept pace with the patched check. */
function wrongValueIn(run: Run, comparison: Comparison): LaterFailure | undefined {
  const { baseline, pairing, traffic, home, changes, run: patched } = comparison;
  const stuckAt = run.steps.find(({ failed }) => failed)?.at ?? Number.POSITIVE_INFINITY;
  for (const [assertion, { passed, at, stack, timeoutMs }] of run.assertions.entries()) {
    if (passed) continue;
    const red: Run = { ...run, outcome: 'red', failure: { message: '', assertion, at, location: stack[0], timeoutMs } };
    const index = failedAssertion(red, baseline.assertions) ?? -1;
    const until = pairing.pairs.slice(index).find(({ now }) => now)?.now?.at ?? Number.POSITIVE_INFINITY;
    const calls = callsBefore(run, at, home);
    const keptPace =
      at < stuckAt &&
      calls.length >= callsBefore(patched, until, home).length &&
      !calls.some(({ route }) => run.misses.some((miss) => miss.route === route)) &&
      !patched.assertions.some((each) => !each.passed && each.at <= until);
    if (!keptPace) break;
    // Its old selector may find anything now. The faults on its element judge the new one.
    if (index < 0 || pairing.pairs[index]?.match === 'moved') continue;
    const diagnosis = diagnose(red, { baseline, sealed: traffic.sealed, patched: traffic.patched, home, changes });
    if (diagnosis.state === 'persists' && diagnosis.symptom === 'value') return { red, diagnosis };
  }
  return undefined;
}

/**
 * Leads a red original along the routes and to the elements that the patch has followed, on a replay of the patched
 * check's healthy run, and past its own failures.
 */
export async function laterFailure(
  original: Subject,
  red: Run,
  { healthy, runner }: HealthyCheck,
  comparison: Comparison,
  log: RunLog,
): Promise<LaterFailure | undefined> {
  if (onlyFollows(comparison) || runner.network.usesTcp) return undefined;
  const failed = red.tests.filter(({ status, expectedStatus }) => status !== expectedStatus).map(({ title }) => title);
  const isOwn = (title: string) => healthy.timeline?.tests.some((test) => test.title === title);
  const part = failed.every(isOwn) ? partOf(healthy, failed) : undefined;
  const run = await runner.run(original, {
    ...{ part, region: healthy.region, made: healthy.made, tolerant: true, observe: true, endEarly: true },
    replay: onOldRoutes(part ? recordingOf(part, healthy, comparison.home) : healthy.recording, comparison),
    reaimed: comparison.steps.pairs.filter(({ match }) => match === 'moved' || match === 'alike').flatMap(newAim),
  });
  log({
    purpose: 'original',
    title: 'The original, led past what has moved',
    check: original.check.id,
    expected: 'any',
    run,
  });
  return wrongValueIn(run, comparison);
}
