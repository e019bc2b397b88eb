import { siteKey } from '../model/predicate.js';
import type { Recording } from '../model/recording.js';
import type { SceneReport } from '../model/report.js';
import type { Mutant, Run } from '../model/run.js';
import type { RunConditions, Subject, TargetRunner } from './target-runner.js';

/** A run with the reason why it was made. */
export interface LabelledRun extends Pick<SceneReport, 'purpose' | 'title' | 'check' | 'expected' | 'fault'> {
  run: Run;
  lockstep?: boolean;
}

export type RunLabel = Pick<LabelledRun, 'purpose' | 'title' | 'expected' | 'fault'>;

/** Takes note of a run, for the report. */
export type RunLog = (run: LabelledRun) => void;

/** True for any time-out of a run that shared the machine. */
export const mayBeStarved = (run: Run): boolean =>
  run.outcome === 'red' && run.crowded && run.failure?.timeoutMs !== undefined;

/** True for a time-out that the machine may have caused: other runs shared it, and the flow was still advancing. */
export function wasStarved(run: Run): boolean {
  const { failure, recording } = run;
  if (!run.crowded || !failure?.timeoutMs) return false;
  const lateFrom = failure.at - run.startedAt - failure.timeoutMs * 0.3;
  const isNew = (url: string, i: number) => recording.findIndex((each) => each.url === url) === i;
  return recording.some(
    ({ url, startMs }, i) => startMs > lateFrom && startMs < failure.at - run.startedAt && isNew(url, i),
  );
}

/** One check, with a healthy run of it, to which faults and mutants are then applied. */
export class HealthyCheck {
  private control?: Promise<Run>;

  constructor(
    readonly runner: TargetRunner,
    readonly subject: Subject,
    readonly healthy: Run,
    private readonly log: RunLog = () => {},
    /** What to replay, where the healthy run was itself a replay of it. */
    private readonly recording = healthy.recording,
  ) {}

  /** A check on a recording alone. Undefined where it is not green there. */
  static async onReplay(
    runner: TargetRunner,
    subject: Subject,
    replay: Recording,
    log: RunLog,
  ): Promise<HealthyCheck | undefined> {
    const run = await runner.run(subject, { replay, region: subject.check.locations[0], urgent: true });
    log({
      purpose: 'control',
      title: 'The original on its healthy recording',
      expected: 'any',
      check: subject.check.id,
      run,
    });
    if (run.outcome !== 'green') return undefined;
    const check = new HealthyCheck(runner, subject, run, log, replay);
    check.control = Promise.resolve(run);
    return check;
  }

  /** False where the healthy run was itself a replay, so that there is no target to turn to. */
  get hasTarget(): boolean {
    return this.healthy.mode === 'live';
  }

  /** True where the check is green on a replay of its own recording, so that red there is a fault's doing. */
  async replays(): Promise<boolean> {
    // Replays run side by side, and would all write to the real database.
    if (this.hasTarget && this.runner.network.usesTcp) return false;
    return (await this.controlRun()).outcome === 'green';
  }

  /** Plays one change on the replay, and on the target where the replay cannot follow the check. */
  async play(change: RunConditions, label: RunLabel, live = false): Promise<Run> {
    const onTarget = () => this.logged({ ...change, onYield: () => {} }, label);
    if (this.hasTarget && (live || !(await this.replays()))) return onTarget();
    const run = await this.logged({ ...change, replay: this.recording }, label);
    return this.hasTarget && run.outcome === 'red' && (await this.strayed(run)) ? onTarget() : run;
  }

  /** True where a run asked the replay for something that it could not answer, and that a green run does not ask. */
  async strayed(run: Run): Promise<boolean> {
    if (run.mode === 'live' || run.misses.length === 0) return false;
    const { misses } = await this.controlRun();
    return run.misses.some(({ route }) => !misses.some((harmless) => harmless.route === route));
  }

  /** The id of the run that shows this faulted one to be green without its fault. */
  async controlFor(run: Run): Promise<string> {
    return run.mode === 'live' ? this.healthy.id : (await this.controlRun()).id;
  }

  /** Aims a mutant at some assertions of the healthy run. */
  mutant(kind: Mutant['kind'], aims: Mutant['assertions']): Mutant {
    const isShared = (aim: (typeof aims)[number]) =>
      this.healthy.assertions.some((each) => siteKey(each) === siteKey(aim) && each.selector !== aim.selector);
    const assertions = aims.map(({ matcher, selector, stack }) => ({ matcher, selector, stack }));
    return { kind, assertions: assertions.map((aim) => ({ ...aim, byPlace: !isShared(aim) })) };
  }

  private controlRun(): Promise<Run> {
    const label: RunLabel = {
      purpose: 'control',
      title: 'A replay of the healthy run, with no fault',
      expected: 'green',
    };
    const replay = this.recording;
    this.control ??= this.logged({ replay, urgent: true }, label).then((run) =>
      run.outcome === 'red' && run.crowded && run.failure?.timeoutMs
        ? this.logged({ replay, alone: true }, label)
        : run,
    );
    return this.control;
  }

  private async logged(conditions: RunConditions, label: RunLabel): Promise<Run> {
    const run = await this.runner.run(this.subject, {
      region: this.healthy.region,
      mocks: this.healthy.recording,
      ...conditions,
    });
    this.log({ ...label, check: this.subject.check.id, run });
    return run;
  }
}
