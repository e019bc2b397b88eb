import type { Direction, Stage, Subject } from '../execute/stage.js';
import type { SceneReport } from '../model/report.js';
import type { Run } from '../model/run.js';
import { siteKey } from './predicate.js';

/** A run with the reason why it was made. */
export interface Played extends Pick<SceneReport, 'purpose' | 'title' | 'check' | 'expected' | 'fault'> {
  run: Run;
  lockstep?: boolean;
}

export type Billing = Pick<Played, 'purpose' | 'title' | 'expected' | 'fault'>;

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
export class Trial {
  private control?: Promise<Run>;

  constructor(
    readonly stage: Stage,
    readonly subject: Subject,
    readonly healthy: Run,
    private readonly log: (played: Played) => void = () => {},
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
  async play(change: Direction, billing: Billing, live = false): Promise<Run> {
    const onTarget = () => this.logged({ ...change, onYield: () => {} }, billing);
    if (this.hasTarget && (live || !(await this.replays()))) return onTarget();
    const run = await this.logged({ ...change, replay: this.recording }, billing);
    return this.hasTarget && run.outcome === 'red' && (await this.strayed(run)) ? onTarget() : run;
  }

  /** True where a run asked the replay for something that it could not answer, and that a green run does not ask. */
  async strayed(run: Run): Promise<boolean> {
    if (run.mode === 'live' || run.misses.length === 0) return false;
    const { misses } = await this.controlRun();
    return run.misses.some(({ route }) => !misses.some((harmless) => harmless.route === route));
  }

  /** The change, with each mutated assertion named by its place alone where no other was made there. */
  private aimed(change: Direction): Direction {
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
    const billing: Billing = {
      purpose: 'control',
      title: 'A replay of the healthy run, with no fault',
      expected: 'green',
    };
    const replay = this.recording;
    this.control ??= this.logged({ replay, urgent: true }, billing).then((run) =>
      run.outcome === 'red' && run.crowded && run.failure?.timeoutMs
        ? this.logged({ replay, alone: true }, billing)
        : run,
    );
    return this.control;
  }

  private async logged(direction: Direction, billing: Billing): Promise<Run> {
    const run = await this.stage.run(this.subject, { region: this.healthy.region, ...this.aimed(direction) });
    this.log({ ...billing, check: this.subject.check.id, run });
    return run;
  }
}
