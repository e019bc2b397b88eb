import { siteKey } from '../model/predicate.js';
import type { SceneReport } from '../model/report.js';
import type { Run } from '../model/run.js';
import type { RunConditions, Subject, TargetRunner } from './target-runner.js';

/** A run with the reason why it was made. */
export interface LabelledRun extends Pick<SceneReport, 'purpose' | 'title' | 'check' | 'expected' | 'fault'> {
  run: Run;
  lockstep?: boolean;
}

export type RunLabel = Pick<LabelledRun, 'purpose' | 'title' | 'expected' | 'fault'>;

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
    private readonly log: (played: LabelledRun) => void = () => {},
    /** What to replay, where the healthy run was itself a replay of it. */
    private readonly recording = healthy.recording,
  ) {}

  /** False where the healthy run was itself a replay, so that there is no target to turn to. */
  get hasTarget(): boolean {
    return this.healthy.mode === 'live';
  }

  /** True where the check is green on a replay of its own recording, so that red there is a fault's doing. */
  async replays(): Promise<boolean> {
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

  /** The change, with each mutated assertion named by its place alone where no other was made there. */
  private aimed(change: RunConditions): RunConditions {
    const { mutant } = change;
    if (!mutant || this.subject.check.plan?.type === 'api') return change;
    const assertions = mutant.assertions.map((aim) => {
      const isShared = this.healthy.assertions.some(
        (each) => siteKey(each) === siteKey(aim) && each.selector !== aim.selector,
      );
      return isShared ? aim : { ...aim, selector: undefined };
    });
    return { ...change, mutant: { ...mutant, assertions } };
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
    const run = await this.runner.run(this.subject, { region: this.healthy.region, ...this.aimed(conditions) });
    this.log({ ...label, check: this.subject.check.id, run });
    return run;
  }
}
