// A command that is interrupted keeps its replayed runs, and the next one goes on from there. Live runs are never kept.
import { faultId } from '../../faults/probe.js';
import { sha256 } from '../../model/bundle-layout.js';
import type { Files, Progress } from '../../model/common.js';
import type { Recording } from '../../model/recording.js';
import type { Run } from '../../model/run.js';
import { cacheFolder } from '../../support/cache.js';
import { shapeOf } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import { Vault } from '../../support/vault.js';
import { VERSION } from '../../support/version.js';
import { isNoise, routeOf } from '../../traffic/route.js';
import type { RunConditions, Subject } from './conditions.js';

const WEEK_MS = 7 * 24 * 3600 * 1000;

export const keptRunsFolder = (): string => cacheFolder('runs');

const filesDigest = memo((files: Files) =>
  sha256(
    [...files]
      .map(([name, content]) => `${name} ${sha256(content)}`)
      .sort()
      .join(),
  ),
);

/** The same for two recordings of one app that differ only in the numbers and ids that each run makes. */
const recordingDigest = memo((recording: Recording) => {
  const answers = recording.map((each) => {
    const body = each.responseBody ?? '';
    return `${routeOf(each, null)} ${each.status} ${sha256(isNoise(each) ? body : shapeOf(String(body)))}`;
  });
  return sha256([...new Set(answers)].sort().join());
});

/** All that a replayed run depends on. The variables are in it, so that an entry is no more open than they are. */
function keyOf({ project, check }: Subject, conditions: RunConditions, replay: Recording): string {
  const { fault, mutant, part, region, lateMs, paced, endEarly, alone } = conditions;
  const inputs = [VERSION, filesDigest(project.files), project.site.env, check.id, check.plan, recordingDigest(replay)];
  const change = [fault && faultId(fault), mutant, part?.tests, region, lateMs, paced, endEarly, alone];
  return JSON.stringify([inputs, change]).replaceAll(project.site.dir, '');
}

/** A run that ends in any other way may have been cut short by the interruption itself. */
const isResult = ({ outcome, failure }: Run) => outcome === 'green' || (outcome === 'red' && !!failure?.location);

const withoutContent = (run: Run): Run => ({
  ...run,
  recording: run.recording.map((each) => ({ ...each, requestBody: Buffer.alloc(0), responseBody: null })),
});

export class KeptRuns {
  private readonly vault = new Vault<Run>(keptRunsFolder());
  /** A run that is made twice is there to be seen twice, so each has an entry of its own. */
  private readonly uses = new Map<string, number>();
  private isOpen = true;
  private hasResumed = false;

  constructor(private readonly progress?: Progress) {}

  /** The run as an interrupted command made it, or else as `make` does. */
  async through(subject: Subject, conditions: RunConditions, make: () => Promise<Run>): Promise<Run> {
    const { replay, observe, tolerant, cold } = conditions;
    if (!replay || observe || tolerant || cold) return make();
    const key = keyOf(subject, conditions, replay);
    const use = (this.uses.get(key) ?? 0) + 1;
    this.uses.set(key, use);
    const kept = this.vault.get(key + use);
    if (kept && !this.hasResumed) this.progress?.('Going on from the runs that an interrupted command has kept');
    this.hasResumed ||= !!kept;
    const run = kept ?? (await make());
    if (!kept && this.isOpen && isResult(run)) this.vault.set(key + use, withoutContent(run));
    return run;
  }

  /** A command that has come to its end keeps nothing. */
  close(isFinished: boolean): void {
    this.isOpen = false;
    const keys = [...this.uses].flatMap(([key, uses]) => Array.from({ length: uses }, (_each, i) => key + (i + 1)));
    this.vault.remove(isFinished ? keys : [], WEEK_MS);
  }
}
