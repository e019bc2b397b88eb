import { kindOf } from '../../faults/kinds.js';
import type { Fault } from '../../model/fault.js';
import { siteKey } from '../../model/predicate.js';
import type { Recording } from '../../model/recording.js';
import type { SceneReport } from '../../model/report.js';
import type { Mutant, Part, Run, Step } from '../../model/run.js';
import { inBackground } from '../../support/background.js';
import { same } from '../../support/collections.js';
import type { RunConditions, Subject } from './conditions.js';
import { countedIn, partFor, partOf, recordingOf, standsAlone } from './parts.js';
import type { TargetRunner } from './target-runner.js';

/** A run with the reason why it was made. */
export interface LabelledRun extends Pick<SceneReport, 'purpose' | 'title' | 'check' | 'expected' | 'fault'> {
  run: Run;
  lockstep?: boolean;
}

export type RunLabel = Pick<LabelledRun, 'purpose' | 'title' | 'expected' | 'fault'>;

/** Takes note of a run, for the report. */
export type RunLog = (run: LabelledRun) => void;

/** True for a time-out of a run that shared the machine, unless its page was seen to have come to rest. */
export const mayBeStarved = (run: Run): boolean =>
  run.outcome === 'red' && run.crowded && run.failure?.timeoutMs !== undefined && !run.failure.certain;

/** True for a time-out that the machine may have caused: other runs shared it, and the flow was still advancing. */
export function wasStarved(run: Run): boolean {
  const { failure, recording } = run;
  if (!mayBeStarved(run) || !failure?.timeoutMs) return false;
  const lateFrom = failure.at - run.startedAt - failure.timeoutMs * 0.3;
  const isNew = (url: string, i: number) => recording.findIndex((each) => each.url === url) === i;
  return recording.some(
    ({ url, startMs }, i) => startMs > lateFrom && startMs < failure.at - run.startedAt && isNew(url, i),
  );
}

/** One way to run a check again: whole or in part, on a replay or on the target. */
type Way = Pick<RunConditions, 'part' | 'replay'>;

const nameOf = ({ part, replay }: Way) => JSON.stringify([!!replay, part?.tests]);

export interface HealthyOptions {
  log?: RunLog;
  /** What to replay, where the healthy run was itself a replay of it. */
  recording?: Recording;
  /** False for a test whose changed code may hand something on to the tests after it. */
  mayOmit?(test: string): boolean;
  /** Ends the runs that are still waiting for their turn. */
  signal?: AbortSignal;
}

/** One check, with a healthy run of it, to which faults and mutants are then applied. */
export class HealthyCheck {
  /** The run with no fault, for each way that has been tried. */
  private readonly controls = new Map<string, Promise<Run>>();
  private readonly firstRuns = new Map<string, Promise<Run>>();
  private readonly failed = new Set<string>();
  /** How each changed run was made, with its control where it needed one. */
  private readonly origins = new WeakMap<Run, { way: Way; control?: Run }>();
  private readonly whole: Way;
  private hasPlayed = false;

  constructor(
    readonly runner: TargetRunner,
    readonly subject: Subject,
    readonly healthy: Run,
    private readonly options: HealthyOptions = {},
  ) {
    this.whole = { replay: options.recording ?? healthy.recording };
    this.controls.set(nameOf({}), Promise.resolve(healthy));
  }

  /** A check on a recording alone. Undefined where it is not green there. */
  static async onReplay(
    runner: TargetRunner,
    subject: Subject,
    { replay, made }: Required<Pick<RunConditions, 'replay'>> & Pick<RunConditions, 'made'>,
    log: RunLog,
  ): Promise<HealthyCheck | undefined> {
    const run = await runner.run(subject, { replay, made, region: subject.check.locations[0], urgent: true });
    log({
      purpose: 'control',
      title: 'The original on its healthy recording',
      expected: 'any',
      check: subject.check.id,
      run,
    });
    if (run.outcome !== 'green') return undefined;
    const check = new HealthyCheck(runner, subject, run, { log, recording: replay });
    check.controls.set(nameOf({ replay }), Promise.resolve(run));
    return check;
  }

  /** False where the healthy run was itself a replay, so that there is no target to turn to. */
  get hasTarget(): boolean {
    return this.healthy.mode === 'live';
  }

  /** True where the check is green on a replay of its own recording, so that red there is a fault's doing. */
  replays(): Promise<boolean> {
    return this.works(this.whole);
  }

  /** Makes the control that most faults will need, ahead of them. */
  async getReady(untouched: (test: string) => boolean): Promise<void> {
    const own = [...new Set(this.healthy.timeline?.tests.map(({ title }) => title))];
    const touched = own.filter((title) => !untouched(title));
    const part = partOf(this.healthy, touched.length === 1 ? touched : own);
    await this.works(part ? this.onReplay(part) : this.whole);
  }

  /** Plays one change. `onTarget` asks for all of the check's own tests, on the target. */
  async play(change: RunConditions, label: RunLabel, onTarget = false): Promise<Run> {
    const { fault } = change;
    const live = onTarget || (!!fault && !!kindOf(fault).needsTarget);
    const run = await this.cheapest(change, label, live);
    const wider = fault && !run.delivered && run.outcome === 'green' && kindOf(fault).widen?.(fault, this.healthy);
    return wider ? this.cheapest({ ...change, fault: wider }, label, live) : run;
  }

  /** The first run under a fault, which is made once for all who measure or challenge this check. */
  firstRun(fault: Fault, label: RunLabel): Promise<Run> {
    const key = JSON.stringify(fault);
    const play = () => this.play({ fault }, label);
    // What gets past the setup and the tests together has shown what the tests make of it.
    const inSetupToo = fault.afterSetup && this.firstRuns.get(JSON.stringify({ ...fault, afterSetup: undefined }));
    const run =
      this.firstRuns.get(key) ??
      (inSetupToo ? inSetupToo.then((both) => (both.outcome === 'green' ? both : play())) : play());
    this.firstRuns.set(key, run);
    return run;
  }

  /** Takes the first way that is green without the change: the replay before the target, and a part before the whole. */
  private async cheapest(change: RunConditions, label: RunLabel, live: boolean): Promise<Run> {
    const { healthy, hasTarget, runner } = this;
    // What is to confirm a witness leaves out the setup at most.
    const part = await partFor(
      change,
      healthy,
      runner.network.home,
      live ? undefined : (this.options.mayOmit ?? (() => true)),
    );
    const replays =
      live && hasTarget ? [] : [...(part ? [this.onReplay(part)] : []), ...(hasTarget ? [this.whole] : [])];
    const ways = [...replays, ...(hasTarget && part && !healthy.timeline?.tornDown ? [{ part }] : [])];
    let hasStrayed = false;
    for (const way of ways) {
      const run: Run | undefined = way.replay && hasStrayed ? undefined : await this.ifItWorks(change, way, label);
      if (!run) continue;
      hasStrayed = hasTarget && run.outcome === 'red' && this.strayed(run);
      // A fault may wait for a request that only another test makes.
      const isCutOff = !!way.part && !run.delivered && !!change.fault && 'route' in change.fault;
      if (!hasStrayed && !isCutOff) return run;
    }
    const way = hasTarget ? {} : this.whole;
    const [run, control] = await Promise.all([
      this.logged({ ...change, ...way, onYield: () => {} }, label),
      this.control(way),
    ]);
    this.origins.set(run, { way, control });
    return run;
  }

  /** The run under a change, or undefined where this way is not green without it. */
  private async ifItWorks(change: RunConditions, way: Way, label: RunLabel): Promise<Run | undefined> {
    if (this.isRuledOut(way)) return undefined;
    // A replay costs the target nothing, so it starts beside its control. The very first has the machine to itself.
    const stop = new AbortController();
    if (way.replay && this.hasPlayed) inBackground(this.works(way).then((works) => works || stop.abort()));
    this.hasPlayed = true;
    const signal = AbortSignal.any([stop.signal, this.options.signal ?? []].flat());
    const { home } = this.runner.network;
    const fault = change.fault && way.part ? countedIn(way.part, change.fault, this.healthy, home) : change.fault;
    const run = await this.run({ ...change, ...way, fault, signal, onYield: () => {} }).catch((error) =>
      stop.signal.aborted ? undefined : Promise.reject(error),
    );
    if (!run) return undefined;
    // A run that is green and asserts all that it should has shown by itself that this way works.
    const needsControl = way.replay
      ? !standsAlone(run, this.healthy) || run.misses.length > 0
      : run.outcome !== 'green';
    if (needsControl && !(await this.works(way))) return undefined;
    this.origins.set(run, { way, control: needsControl ? await this.control(way) : undefined });
    return this.noted(run, label);
  }

  /**
   * True where a run asked the replay for something that it could not answer, and that a green run does not ask. An
   * answer that knows nothing of the run's writes will do only while the check itself keeps to its healthy steps.
   */
  strayed(run: Run): boolean {
    const { misses } = this.controlFor(run);
    const isUsual = ({ call, stack }: Step) =>
      this.healthy.steps.some((each) => each.call === call && same(each.stack, stack));
    return (
      run.misses.some(({ route }) => !misses.some((harmless) => harmless.route === route)) ||
      (!!run.borrowedStale && !run.steps.every(isUsual))
    );
  }

  /** The same run without its fault, or the healthy run for one that needed no control. */
  controlFor(run: Run): Run {
    return this.origins.get(run)?.control ?? this.healthy;
  }

  /** The same run without its fault, made now if none has been needed yet. */
  withoutFault(run: Run): Promise<Run> {
    return this.control(this.origins.get(run)?.way ?? {});
  }

  /** Aims a mutant at some assertions of the healthy run. */
  mutant(kind: Mutant['kind'], aims: Mutant['assertions']): Mutant {
    const isShared = (aim: (typeof aims)[number]) =>
      this.healthy.assertions.some((each) => siteKey(each) === siteKey(aim) && each.selector !== aim.selector);
    const assertions = aims.map(({ matcher, selector, stack }) => ({ matcher, selector, stack }));
    return { kind, assertions: assertions.map((aim) => ({ ...aim, byPlace: !isShared(aim) })) };
  }

  private onReplay(part: Part): Way {
    return { part, replay: recordingOf(part, this.healthy, this.runner.network.home) };
  }

  private isRuledOut(way: Way): boolean {
    // Replays run side by side, and would all write to the real database.
    return this.failed.has(nameOf(way)) || (!!way.replay && this.hasTarget && !!this.runner.network.usesTcp);
  }

  private async works(way: Way): Promise<boolean> {
    if (this.isRuledOut(way)) return false;
    const works = standsAlone(await this.control(way), this.healthy);
    if (!works) this.failed.add(nameOf(way));
    return works;
  }

  private control(way: Way): Promise<Run> {
    const what = way.part ? `${way.part.tests.join(', ').slice(0, 100)} alone` : 'the healthy run';
    const label: RunLabel = {
      purpose: 'control',
      title: `${way.replay ? 'A replay' : 'A live run'} of ${what}, with no fault`,
      expected: way.part ? 'any' : 'green',
    };
    const play = (more: RunConditions) => this.logged({ ...way, endEarly: true, ...more }, label);
    const control =
      this.controls.get(nameOf(way)) ??
      play({ urgent: true }).then((run) => (mayBeStarved(run) ? play({ alone: true }) : run));
    this.controls.set(nameOf(way), control);
    return control;
  }

  private run(conditions: RunConditions): Promise<Run> {
    const { region, recording: healthy, made } = this.healthy;
    const { signal } = this.options;
    return this.runner.run(this.subject, { region, healthy, made, signal, borrows: this.hasTarget, ...conditions });
  }

  private noted(run: Run, label: RunLabel): Run {
    this.options.log?.({ ...label, check: this.subject.check.id, run });
    return run;
  }

  private async logged(conditions: RunConditions, label: RunLabel): Promise<Run> {
    return this.noted(await this.run(conditions), label);
  }
}
