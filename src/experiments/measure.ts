import { describeFault } from '../faults/describe.js';
import { on } from '../faults/find/routes.js';
import { KINDS } from '../faults/kinds.js';
import { inOneRequest } from '../faults/one-request.js';
import { faultId, type Probe, type View } from '../faults/probe.js';
import type { Files, Progress } from '../model/common.js';
import type { Seen } from '../model/comparison.js';
import { describeAssertion } from '../model/describe.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import type { Baseline } from '../model/incident.js';
import { siteKey } from '../model/predicate.js';
import { assertionThatFailed, type Run, stepThatFailed } from '../model/run.js';
import { describeStep } from '../model/steps.js';
import { inBackground } from '../support/background.js';
import { groupBy, same } from '../support/collections.js';
import { Unevaluable } from '../support/errors.js';
import { callsOf, isHealthy } from '../traffic/calls.js';
import { baselineOf, failedAssertion, steadyAssertions } from './baseline.js';
import { type HealthyCheck, mayBeStarved, type RunLabel, wasStarved } from './runs/healthy-check.js';
import { pastSetup } from './runs/parts.js';

/** What needs faults: some assertions, by their index in the baseline, and perhaps the routes as such. */
export interface Scope {
  assertions: number[];
  routes: boolean;
}

export interface MeasureOptions extends Pick<View, 'incident' | 'thorough'> {
  sources: Files;
  /** More healthy runs, which show the values that vary. */
  others?: Run[];
  /** The default is all. */
  scope?: Scope;
  /** What to aim by, in place of the run's own assertions. */
  assertions?: Seen[];
  progress?: Progress;
}

export interface Measurement {
  baseline: Omit<Baseline, 'accounts'>;
  /** The baseline's faults, with their elements as the run itself saw them. */
  faults: RequiredFault[];
  /** The faults that reached the check and left it green. */
  survivors: Probe[];
}

/** A loop that makes more assertions than this is aimed at near its ends. */
const LOOP_ENDS = 12;

function catcherText(run: Run): string {
  const assertion = assertionThatFailed(run);
  const step = stepThatFailed(run);
  if (!assertion) return step ? describeStep(step) : 'an error';
  return describeAssertion({
    ...assertion,
    args: assertion.subject === 'value' && !assertion.selector ? [] : assertion.args,
  });
}

const labelOf = (fault: Fault): RunLabel => ({
  purpose: 'fault',
  title: `With ${describeFault(fault)}`,
  expected: 'any',
  fault: faultId(fault),
});

/** Tries probes on a check, each once, and keeps what came of them in the order in which they were aimed. */
class Prober {
  readonly survivors: Probe[] = [];
  private readonly tried = new Set<string>();

  constructor(
    private readonly check: HealthyCheck,
    private readonly assertions: Seen[],
    private readonly progress?: Progress,
  ) {}

  /** What one round shows decides the next, so each has a count of its own under a name that says why. */
  async all(probes: Probe[], name: string, round = 1): Promise<RequiredFault[]> {
    const fresh = probes.filter(({ fault }) => !this.tried.has(faultId(fault)) && this.tried.add(faultId(fault)));
    const label = round === 1 ? name : `${name}, round ${round}: the faults that the last round calls for`;
    let done = 0;
    const tryOne = async (probe: Probe) => {
      const result = await this.one(probe);
      this.progress?.(label, { done: ++done, total: fresh.length });
      const { ifCaught = [], ifMissed = [], ifRetried = [] } = probe;
      const next = await this.pastSetup(
        typeof result === 'object' ? ifCaught : [...ifMissed, ...(result === 'survived' ? [] : ifRetried)],
      );
      this.start(next);
      return { probe, result, next };
    };
    const results = await Promise.all(fresh.map(tryOne));
    this.survivors.push(
      ...results.flatMap(({ probe, result }) => (result === 'survived' || result === 'retried' ? probe : [])),
    );
    const next = results.flatMap((each) => each.next);
    const required = results.flatMap(({ result }) => (typeof result === 'object' ? result : []));
    return next.length > 0 ? [...required, ...(await this.all(next, name, round + 1))] : required;
  }

  /** The runs of a later round need not wait for the slowest of this one. */
  start(probes: Probe[]): void {
    for (const { fault } of probes) inBackground(this.check.firstRun(fault, labelOf(fault)));
  }

  /** A setup that stops at a fault would keep it from the assertion that it is aimed at. */
  pastSetup(probes: Probe[]): Promise<Probe[]> {
    const { healthy, runner } = this.check;
    const timeOf = ({ aim = -1 }: Probe) => this.assertions[aim]?.at;
    return Promise.all(probes.map((probe) => pastSetup(probe, timeOf(probe), healthy, runner.network.home)));
  }

  private play(fault: Fault, alone = false): Promise<Run> {
    return this.check.play({ fault, alone }, labelOf(fault));
  }

  private async one({ fault, sighting, aim }: Probe): Promise<RequiredFault | 'survived' | 'retried' | 'void'> {
    const first = await this.check.firstRun(fault, labelOf(fault));
    // A busy machine must neither make a catch nor keep the check from ever meeting the fault.
    const isAsAimed = first.delivered && aim !== undefined && failedAssertion(first, this.assertions, aim) === aim;
    const isDoubtful = wasStarved(first) || (mayBeStarved(first) && !isAsAimed);
    const run = isDoubtful ? await this.play(fault, true) : first;
    if (!run.delivered || run.outcome === 'error' || this.check.strayed(run)) return 'void';
    const answers = 'route' in fault ? on(callsOf(run.recording, this.check.runner.network.home), fault.route) : [];
    if (run.outcome !== 'red') return answers.some(isHealthy) ? 'retried' : 'survived';
    const assertion = failedAssertion(run, this.assertions, aim);
    // A fault that is required by mistake would block every honest patch, so a surprise must happen twice.
    const surprising = assertion === undefined || assertion !== aim;
    if (surprising && (fault.kind !== 'transport' || !run.failure?.timeoutMs)) {
      const again = await this.play(fault);
      if (again.outcome !== 'red' || !same(again.failure?.location, run.failure?.location)) return 'void';
    }
    // A changed value that only breaks a later action is plumbing, not something that the check watches.
    if (fault.kind !== 'transport' && assertion === undefined && run.failure?.step !== undefined) return 'void';
    return {
      id: faultId(fault),
      fault,
      sighting,
      assertion,
      caughtAt: run.failure?.location,
      caughtBy: catcherText(run),
    };
  }
}

/**
 * One fault stands for its class. Where a loop asks the same of each item of a list, the first and the last item get
 * faults. This gives for each of the others the index of the first.
 */
function standIns(targets: View['targets'], aim: (targets: View['targets']) => Probe[]): Map<number, number> {
  const classOf = (target: View['targets'][number]) => {
    const places = aim([target]).flatMap(({ fault, aim: at }) =>
      at === undefined ? [] : JSON.stringify(fault, ['kind', 'route', 'field', 'path', 'name', 'element']),
    );
    return [...new Set(places.map((place) => place.replace(/\d+/g, '')))].sort().join();
  };
  const loops = [...groupBy(targets, ([assertion]) => siteKey(assertion)).values()].filter(({ length }) => length > 3);
  return new Map(
    loops.flatMap((loop) => {
      const isEnd = (i: number) => i < LOOP_ENDS || i >= loop.length - LOOP_ENDS;
      const classes = new Map(loop.map((target, i) => [target, isEnd(i) ? classOf(target) : undefined]));
      const usual = classes.get(loop[LOOP_ENDS - 1] ?? (loop[0] as View['targets'][number]));
      return [...groupBy(loop, (target) => classes.get(target) ?? usual ?? '').values()].flatMap(([first, ...rest]) =>
        first ? rest.slice(0, -1).map(([, index]): [number, number] => [index, first[1]]) : [],
      );
    }),
  );
}

function viewOf(check: HealthyCheck, options: MeasureOptions): { view: View; assertions: Seen[] } {
  const { others = [], scope, incident, thorough } = options;
  const { healthy: run, runner } = check;
  const { home } = runner.network;
  const seen = options.assertions ?? steadyAssertions([run, ...others], home, options.sources);
  const wanted = new Set(scope?.assertions ?? seen.keys());
  const all = seen.flatMap((each, i): View['targets'] => (wanted.has(i) ? [[each, i]] : []));
  const view = { run, home, others, incident, thorough, targets: all, routes: scope?.routes ?? true };
  const sameAs = standIns(all, (targets) =>
    KINDS.flatMap((kind) => kind.aim?.({ ...view, targets, routes: false, incident: undefined }) ?? []),
  );
  return {
    view: { ...view, targets: all.filter(([, i]) => !sameAs.has(i)) },
    assertions: seen.map((each, i) => (sameAs.has(i) ? { ...each, sameAs: sameAs.get(i) } : each)),
  };
}

/** The run in which one assertion was made to fail, whatever it saw. */
export function breaking(check: HealthyCheck, assertion: Seen, expected: 'red' | 'any'): Promise<Run> {
  const title = `With ${describeAssertion(assertion)} made to fail`;
  return check.play({ mutant: check.mutant('break', [assertion]) }, { purpose: 'mutant', title, expected });
}

/** Breaks the app in small ways, and finds out which of them turn this check red. */
export async function measure(check: HealthyCheck, options: MeasureOptions): Promise<Measurement> {
  // With no target to turn to, every run on a replay that is red anyway would read as a catch.
  if (!check.hasTarget && !(await check.replays()))
    throw new Unevaluable(
      "The original is not green on a replay of its own healthy run, so nothing shows which faults it catches. Give the base and the head the same address, with Playwright's webServer or --start.",
    );
  const { view, assertions } = viewOf(check, options);
  const prober = new Prober(check, assertions, options.progress);
  const probes = KINDS.flatMap((kind) => kind.aim?.(view) ?? []);
  const sweepsFor = (left: View['targets']) => {
    const unreached = left.map(([assertion]) => assertion);
    const isDue = view.routes || left.length > 0;
    return prober.pastSetup(isDue ? KINDS.flatMap((kind) => kind.sweep?.(view, unreached) ?? []) : []);
  };
  const unreachedBy = (faults: RequiredFault[]) =>
    view.targets.filter(([, i]) => !faults.some(({ assertion }) => assertion === i));
  const [first, inAnyCase] = await Promise.all([prober.pastSetup(probes), sweepsFor([])]);
  prober.start([...first, ...inAnyCase]);
  const aimed = await prober.all(first, 'Measuring which faults the check catches');
  // That a page which fails to load has no address shows nothing of what is asked of it.
  const left = unreachedBy(
    aimed.filter(
      ({ fault, assertion = -1 }) => fault.kind !== 'transport' || assertions[assertion]?.matcher !== 'toHaveURL',
    ),
  );
  // An assertion may be on what the setup read and handed on.
  const inSetupToo = probes.filter(({ aim }) => left.some(([, i]) => i === aim));
  const oneByOne = left.flatMap(([assertion, i]) =>
    inSetupToo.filter(({ aim }) => aim === i).flatMap((probe) => inOneRequest(probe, assertion, view)),
  );
  const swept = await prober.all(
    [...inSetupToo, ...oneByOne, ...(await sweepsFor(left)), ...inAnyCase],
    'Measuring faults in the values that no assertion points to',
  );
  const faults = [...aimed, ...swept];
  const broken = await Promise.all(
    unreachedBy(faults).map(
      async ([assertion, i]) => [i, (await breaking(check, assertion, 'any')).outcome !== 'green'] as const,
    ),
  );
  const breakable = new Map(broken);
  const marked = assertions.map((each, i) => (breakable.has(i) ? { ...each, breakable: breakable.get(i) } : each));
  return { baseline: baselineOf(view.run, marked, faults), faults, survivors: prober.survivors };
}

/** One fault that turns this check red, if there is any. */
export async function anyCatch(check: HealthyCheck, options: MeasureOptions): Promise<RequiredFault | undefined> {
  const { view, assertions } = viewOf(check, options);
  const prober = new Prober(check, assertions);
  const probes = KINDS.flatMap((kind) => kind.aim?.(view) ?? []);
  for (const probe of [...probes, ...KINDS.flatMap((kind) => kind.sweep?.(view, assertions) ?? [])]) {
    // A request that gets no answer fails whatever the test asserts.
    if (probe.fault.kind === 'transport' && probe.fault.effect.type === 'drop') continue;
    const [caught] = await prober.all([{ ...probe, ifCaught: [] }], 'Looking for a fault that the check catches');
    if (caught) return caught;
  }
  return undefined;
}
