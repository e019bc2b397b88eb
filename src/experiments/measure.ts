import { aimAtElements, aimAtReads, aimAtSymptom } from '../faults/aim-elements.js';
import { aimAtRoutes } from '../faults/aim-routes.js';
import { aimAtValue } from '../faults/aim-values.js';
import { assertionsOf, baselineOf, counterpartIn, markVolatile, type Seen } from '../faults/baseline.js';
import { describeFault } from '../faults/describe.js';
import { delayPast, type View } from '../faults/ladder.js';
import { faultId, type Probe } from '../faults/probe.js';
import { sweep, sweepPlumbing } from '../faults/sweep.js';
import type { Files, Progress } from '../model/common.js';
import { describeAssertion, selectorText } from '../model/describe.js';
import type { RequiredFault } from '../model/fault.js';
import type { Baseline, SealedFailure } from '../model/incident.js';
import { isLeaf, valueAt } from '../model/json.js';
import { predicateKey, siteKey } from '../model/predicate.js';
import type { Run } from '../model/run.js';
import { same } from '../support/collections.js';
import { callsOf, isHealthy } from '../traffic/calls.js';
import { type HealthyCheck, wasStarved } from './healthy-check.js';

export interface MeasureOptions {
  sources: Files;
  /** More healthy runs, which show the values that vary. */
  others?: Run[];
  /** The incident, whose own symptom is owed too. */
  incident?: { run: Run; slow?: SealedFailure['slow'] };
  /** Try only the nearest miss of each value that the check's own code reads. */
  light?: boolean;
  /** Aim only at these assertions, and at the routes only if so told. */
  focus?: { on(assertion: Seen): boolean; routes: boolean };
  /** Try every value of the responses, and not only those that an assertion points to. */
  thorough?: boolean;
  progress?: Progress;
}

export interface Measurement {
  baseline: Omit<Baseline, 'accounts'>;
  /** The faults that reached the check and left it green. */
  survivors: Probe[];
}

/** The index of the assertion that failed a run, among those of a healthy run of the same code. */
export function failedAssertion(run: Run, assertions: Omit<Seen, 'at'>[], likely?: number): number | undefined {
  const failed = run.assertions[run.failure?.assertion ?? -1];
  if (!failed) return undefined;
  const sameAsk = (each: Omit<Seen, 'at'>) =>
    predicateKey(each) === predicateKey(failed) && each.selector === failed.selector;
  const score = (each: Omit<Seen, 'at'>, i: number) =>
    Number(siteKey(each) === siteKey(failed)) * 2 +
    Number(sameAsk(each)) * 1.5 +
    Number(i === likely) / 4 +
    Number(each.test === failed.test) / 8;
  const scores = assertions.map(score);
  const best = Math.max(...scores);
  return best >= 1.5 ? scores.indexOf(best) : undefined;
}

function catcherText(run: Run): string {
  const assertion = run.assertions[run.failure?.assertion ?? -1];
  const step = run.steps[run.failure?.step ?? -1];
  if (assertion)
    return describeAssertion({
      ...assertion,
      args: assertion.subject === 'value' && !assertion.selector ? [] : assertion.args,
    });
  return step ? `${step.call.replace(/^\w+\./, '')}(${selectorText(step.selector ?? '')})` : 'an error';
}

/** The incident's own status, wrong values and slowness, as faults. */
function symptomProbes(view: View, probes: Probe[], { run, slow }: NonNullable<MeasureOptions['incident']>): Probe[] {
  const failing = callsOf(run.recording, view.home);
  const healthy = new Set(
    callsOf(view.run.recording, view.home)
      .filter(isHealthy)
      .map(({ route }) => route),
  );
  const errors = failing.filter(({ route, status }) => status >= 500 && healthy.has(route)).slice(0, 2);
  return [
    ...(slow
      ? [{ fault: { kind: 'transport', route: slow.route, effect: delayPast(slow.limitMs), once: true } } as const]
      : []),
    ...errors.map(
      ({ route, status }): Probe => ({
        fault: { kind: 'transport', route, effect: { type: 'status', status, keepBody: false } },
      }),
    ),
    ...probes.flatMap(({ fault, aim }): Probe[] => {
      if (fault.kind !== 'value' || fault.field.in !== 'json' || fault.volatile || fault.nudge !== 'next') return [];
      const to = valueAt(failing.findLast(({ route }) => route === fault.route)?.json, fault.field.path);
      const reached = failing.some(
        (call) =>
          call.route === fault.route &&
          fault.field.in === 'json' &&
          same(valueAt(call.json, fault.field.path), fault.value),
      );
      return to === undefined || !isLeaf(to) || reached
        ? []
        : [
            { fault: { ...fault, to }, aim },
            { fault: { ...fault, to, once: true }, aim },
          ];
    }),
  ];
}

const thrown = (error?: 'ReferenceError' | 'TypeError'): Probe => ({
  fault: { kind: 'element', effect: { type: 'script-error', error } },
});

function firstProbes(view: View, assertions: Seen[], { incident, light, focus }: MeasureOptions): Probe[] {
  const onValue = (each: Seen) => each.subject === 'value' || each.subject === 'response';
  if (light) {
    const nearest = (each: Seen, i: number) =>
      aimAtValue(view, each, i)
        .filter(({ fault }) => fault.kind !== 'value' || fault.nudge !== 'absent')
        .slice(0, 2);
    return assertions
      .flatMap((each, i) => (each.subject === 'value' ? nearest(each, i) : []))
      .map(({ fault, aim }) => ({ fault, aim }));
  }
  const aimed = assertions.flatMap((each, i) =>
    focus && !focus.on(each)
      ? []
      : onValue(each)
        ? [...aimAtValue(view, each, i), ...aimAtReads(view, each, i)]
        : aimAtElements(view, each, i),
  );
  const symptoms = incident
    ? [
        ...symptomProbes(view, aimed, incident),
        ...assertions.flatMap((each, i) => aimAtSymptom(view, each, i, incident.run)),
      ]
    : [];
  const scriptError: Probe[] =
    view.run.snapshots.length > 0 ? [{ ...thrown(), ifCaught: [thrown('ReferenceError'), thrown('TypeError')] }] : [];
  return [...symptoms, ...aimed, ...(focus?.routes === false ? [] : aimAtRoutes(view)), ...scriptError];
}

/** Tries probes on a check, each once, and keeps what came of them in the order in which they were aimed. */
class Prober {
  readonly survivors: Probe[] = [];
  private readonly tried = new Set<string>();
  private done = 0;

  constructor(
    private readonly trial: HealthyCheck,
    private readonly assertions: Seen[],
    private readonly progress?: Progress,
  ) {}

  async all(probes: Probe[]): Promise<RequiredFault[]> {
    const fresh = probes.filter(({ fault }) => !this.tried.has(faultId(fault)) && this.tried.add(faultId(fault)));
    const results = await Promise.all(fresh.map((probe) => this.one(probe)));
    this.survivors.push(...fresh.filter((_probe, i) => results[i] === 'survived'));
    const next = fresh.flatMap((probe, i) => (typeof results[i] === 'object' ? probe.ifCaught : probe.ifMissed) ?? []);
    const owed = results.filter((result) => typeof result === 'object');
    return next.length > 0 ? [...owed, ...(await this.all(next))] : owed;
  }

  private async one({ fault, sighting, aim }: Probe): Promise<RequiredFault | 'survived' | 'void'> {
    const id = faultId(fault);
    const label = { purpose: 'fault', title: `With ${describeFault(fault)}`, expected: 'any', fault: id } as const;
    const run = await this.trial.play({ fault }, label);
    this.done += 1;
    this.progress?.('Measuring which faults the check catches', { done: this.done, total: this.tried.size + 1 });
    if (!run.delivered || run.outcome === 'error' || (await this.trial.strayed(run))) return 'void';
    if (run.outcome !== 'red') return 'survived';
    const assertion = failedAssertion(run, this.assertions, aim);
    // A fault that is owed by mistake would block every honest patch, so a surprise must happen twice.
    const surprising = assertion === undefined || assertion !== aim;
    if (wasStarved(run) || (surprising && (fault.kind !== 'transport' || !run.failure?.timeoutMs))) {
      const again = await this.trial.play({ fault, alone: wasStarved(run) }, label);
      if (again.outcome !== 'red' || !same(again.failure?.location, run.failure?.location)) return 'void';
    }
    // A changed value that only breaks a later action is plumbing, not something that the check watches.
    if (fault.kind !== 'transport' && assertion === undefined && run.failure?.step !== undefined) return 'void';
    return { id, fault, sighting, assertion, caughtAt: run.failure?.location, caughtBy: catcherText(run) };
  }
}

/** Breaks the app in small ways, and finds out which of them turn this check red. */
export async function measure(trial: HealthyCheck, options: MeasureOptions): Promise<Measurement> {
  const { healthy: run } = trial;
  const view: View = { run, home: trial.runner.network.home, others: options.others ?? [] };
  // An assertion that a healthy run may not reach is one that no patch can be held to.
  const always = assertionsOf(run, view.home).filter((each) =>
    view.others.every((other) => counterpartIn(other, each).length > 0),
  );
  const assertions = markVolatile(always, view.others, options.sources);
  const prober = new Prober(trial, assertions, options.progress);
  const faults = await prober.all(firstProbes(view, assertions, options));
  const bare = () =>
    assertions.filter((each, i) => options.focus?.on(each) !== false && !faults.some((owed) => owed.assertion === i));
  if (!options.light && (!options.focus || bare().length > 0)) {
    const unexplained = bare().some(({ subject }) => subject === 'value') || assertions.length === 0;
    const derived = assertions.some(({ received }) => typeof received === 'boolean') || run.snapshots.length === 0;
    faults.push(...(await prober.all(sweep(view, options.thorough || unexplained || derived))));
    const worked = bare().filter(({ subject }) => subject === 'value');
    faults.push(...(await prober.all(worked.flatMap((assertion) => sweepPlumbing(view, assertion)))));
  }
  if (trial.subject.check.plan?.type === 'playwright' && !options.light) {
    await Promise.all(
      bare().map(async (assertion) => {
        const label = {
          purpose: 'mutant',
          title: `With ${describeAssertion(assertion)} made to fail`,
          expected: 'any',
        } as const;
        const broken = await trial.play({ mutant: { kind: 'break', assertions: [assertion] } }, label);
        if (broken.outcome === 'red') assertion.breakable = true;
      }),
    );
  }
  return { baseline: baselineOf(run, assertions, faults), survivors: prober.survivors };
}
