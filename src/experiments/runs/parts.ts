// A fault can only matter to the tests that meet it, so the others and the setup need not run under it.
import { on } from '../../faults/find/routes.js';
import { altered } from '../../faults/inject.js';
import { kindOf } from '../../faults/kinds.js';
import type { Probe } from '../../faults/probe.js';
import type { Fault } from '../../model/fault.js';
import type { PageSnapshot } from '../../model/page.js';
import { siteKey } from '../../model/predicate.js';
import type { Exchange, Recording } from '../../model/recording.js';
import type { Part, Run } from '../../model/run.js';
import { shapeOf } from '../../support/likeness.js';
import { callsOf } from '../../traffic/calls.js';
import { routeOf, routesIn } from '../../traffic/route.js';
import type { RunConditions } from './conditions.js';

/** Stands for the global setup and the setup projects, among the titles of a check's own tests. */
export const SETUP = '';

/** A part needs a control run of its own, which is not worth saving less time than this. */
const WORTH_MS = 400;

/** The test of a run that was under way at some moment. */
export const testAt = ({ timeline }: Run, at: number): string =>
  timeline?.tests.findLast((test) => test.at <= at)?.title ?? SETUP;

export const testOf = (run: Run, { startMs }: Exchange) => testAt(run, run.startedAt + startMs);

function showsElement(page: PageSnapshot | undefined, fault: Fault): boolean {
  const aim = 'element' in fault ? fault.element : undefined;
  return !!page?.elements.some(
    ({ path, text }) => !aim || (path === aim.path && (!!aim.mark || shapeOf(text) === shapeOf(aim.text))),
  );
}

/** The tests of a healthy run that the change would have reached. */
async function testsThatMeet({ fault, mutant }: RunConditions, run: Run, home: string): Promise<Set<string>> {
  const mutated = new Set(mutant?.assertions.map(siteKey));
  const tests = new Set(run.assertions.filter((each) => mutated.has(siteKey(each))).map(({ at }) => testAt(run, at)));
  if (!fault) return tests;
  for (const { sighting, at } of kindOf(fault).pageScript ? [...run.steps, ...run.assertions] : [])
    if (showsElement(run.snapshots[sighting?.snapshot ?? -1], fault)) tests.add(testAt(run, at));
  if ('route' in fault && fault.nth !== undefined) {
    const call = on(callsOf(run.recording, home), fault.route)[fault.nth];
    return call ? tests.add(testOf(run, call)) : tests;
  }
  for (const exchange of kindOf(fault).change ? run.recording : []) {
    const route = routesIn(run.recording)(exchange, home);
    if (tests.has(testOf(run, exchange)) || ('route' in fault && fault.route !== route)) continue;
    if (fault.kind === 'transport' || (await altered(fault, route, exchange))) tests.add(testOf(run, exchange));
  }
  if (fault.afterSetup) tests.delete(SETUP);
  return tests;
}

/** The probe that gets past the setup, where that would meet a fault which is aimed at an assertion made at this time. */
export async function pastSetup(probe: Probe, at: number | undefined, run: Run, home: string): Promise<Probe> {
  const test = at === undefined ? SETUP : testAt(run, at);
  if (test === SETUP || !run.recording.some((each) => testOf(run, each) === SETUP)) return probe;
  const tests = await testsThatMeet({ fault: probe.fault }, run, home);
  return tests.has(SETUP) && tests.has(test) ? { ...probe, fault: { ...probe.fault, afterSetup: true } } : probe;
}

/** These of a run's tests as a part, where that saves any time. */
export function partOf(run: Run, tests: string[]): Part | undefined {
  const { timeline, recording, startedAt } = run;
  const first = timeline?.tests.find(({ title }) => tests.includes(title));
  if (!timeline || !first) return undefined;
  const savedMs = first.at - startedAt - (recording[0]?.startMs ?? 0);
  const isFew = tests.length * 2 < timeline.tests.length;
  const skipsSetup = recording.some((each) => testOf(run, each) === SETUP);
  return skipsSetup || isFew || savedMs >= WORTH_MS ? { tests, prepared: timeline.prepared } : undefined;
}

/**
 * The least that has to run under a change: one test, or all of the check's own, or with undefined the whole check.
 * A test that comes before is left out only where `mayOmit` vouches that it hands nothing new to those after it.
 * Without it, only the setup is.
 */
export async function partFor(
  change: RunConditions,
  run: Run,
  home: string,
  mayOmit: ((test: string) => boolean) | undefined,
): Promise<Part | undefined> {
  if (!run.timeline || change.detour) return undefined;
  const own = [...new Set(run.timeline.tests.map(({ title }) => title))];
  const [first, ...more] = await testsThatMeet(change, run, home);
  if (first === undefined || [first, ...more].includes(SETUP)) return undefined;
  const isAlone = !!mayOmit && more.length === 0 && own.slice(0, own.indexOf(first)).every(mayOmit);
  return partOf(run, isAlone ? [first] : own);
}

/** A fault that counts requests, for a run that leaves out some tests and their requests. */
export function countedIn({ tests }: Part, fault: Fault, run: Run, home: string): Fault {
  if (!('route' in fault) || fault.nth === undefined) return fault;
  const earlier = on(callsOf(run.recording, home), fault.route).slice(0, fault.nth);
  return { ...fault, nth: earlier.filter((call) => tests.includes(testOf(run, call))).length };
}

/** What a part replays: the exchanges of its tests, and then those of routes that only a hook of another test asks. */
export function recordingOf({ tests }: Part, run: Run, home: string): Recording {
  const own = run.recording.filter((each) => tests.includes(testOf(run, each)));
  const routes = new Set(own.map((each) => routeOf(each, home)));
  const others = run.recording.filter((each) => !routes.has(routeOf(each, home)));
  return [...own, ...others.map((each) => ({ ...each, startMs: Number.POSITIVE_INFINITY }))];
}

/** True where a part, run alone, is green and asserts all that it does in the whole run. */
export function standsAlone(alone: Run, whole: Run): boolean {
  const made = new Set(alone.assertions.map(siteKey));
  const required = whole.assertions.filter(({ at, passed }) => passed && alone.part?.includes(testAt(whole, at)));
  return alone.outcome === 'green' && required.every((each) => made.has(siteKey(each)));
}
