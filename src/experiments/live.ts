// The runs on the target itself: the original, and the repetitions of the patched check.
import type { Progress } from '../model/common.js';
import { assertionThatFailed, type Part, type Run, stepThatFailed } from '../model/run.js';
import { isNoise } from '../traffic/route.js';
import type { Diagnosis } from './cause/diagnose.js';
import type { MetFault } from './cause/met-fault.js';
import { slownessOf } from './cause/slowness.js';
import type { RunConditions, Subject } from './runs/conditions.js';
import type { RunLabel, RunLog } from './runs/healthy-check.js';
import type { TargetRunner } from './runs/target-runner.js';

/** So many red runs in a row, with no green one, count as "every time". */
export const RED_EVERY_TIME = 8;

export const isGreen = (runs: Run[]): boolean => runs.every(({ outcome }) => outcome === 'green');

export const failedTests = ({ tests }: Run): string[] =>
  tests.filter(({ status, expectedStatus }) => status !== expectedStatus).map(({ title }) => title);

/** The selector of the step or assertion that failed a run. */
export const stuckAt = (run: Run): string | undefined =>
  stepThatFailed(run)?.selector ?? assertionThatFailed(run)?.selector;

export interface LiveSetting {
  runner: TargetRunner;
  /** Run two at a time, in lockstep, as the incident needs. */
  overlap: boolean;
  repetitions: number;
  made?: RunConditions['made'];
  log: RunLog;
  progress: Progress;
}

/** The original check on the target. */
export interface OriginalRuns {
  runs: Run[];
  diagnosis: Diagnosis;
  /** It showed the app to be wrong once, and was green the next time. */
  intermittent?: boolean;
  /** The wrong value that it meets once it is led past its first failure. */
  later?: { red: Run; diagnosis: Diagnosis };
  /** A fault behind its first failure, which the patched check avoids by asking in another way. */
  avoided?: MetFault;
}

const ORIGINAL: RunLabel = { purpose: 'original', title: 'The original check on the target', expected: 'any' };
const repetition = (n: number): RunLabel => ({
  purpose: 'repetition',
  title: `Live run ${n + 1} of the patched check`,
  expected: 'green',
});

/** The n-th live run under the incident's conditions: round the locations, and in lockstep for an overlap. */
async function play(
  { runner, overlap, made, log }: LiveSetting,
  subject: Subject,
  n: number,
  label: RunLabel,
  conditions: RunConditions,
): Promise<Run[]> {
  const { locations, id } = subject.check;
  const region = (offset: number) => locations[(n + offset) % locations.length];
  const runs = overlap
    ? await runner.overlap(subject, [region(0), region(1)], { ...conditions, made })
    : [await runner.run(subject, { ...conditions, made, region: region(0) })];
  for (const run of runs) log({ ...label, check: id, run, lockstep: overlap });
  return runs;
}

/** Starts a live run, and resolves with it as soon as the next may start. */
function start(begin: (onYield: () => void) => Promise<Run[]>): Promise<{ runs: Promise<Run[]> }> {
  return new Promise((resolve, reject) => {
    const runs: Promise<Run[]> = begin(() => resolve({ runs }));
    runs.then(() => resolve({ runs }), reject);
  });
}

export const runOriginal = (setting: LiveSetting, original: Subject, conditions: RunConditions): Promise<Run[]> =>
  play(setting, original, 0, ORIGINAL, { observe: true, endEarly: !setting.overlap, ...conditions });

/** Runs the patched check until it is green once, has been red often enough to call it always red, or says nothing. */
export async function untilGreen(
  setting: LiveSetting,
  patched: Subject,
  saysNothing: (runs: Run[][]) => boolean,
): Promise<Run[][]> {
  const ended: Run[][] = [];
  const started: Promise<Run[]>[] = [];
  const isSettled = () => ended.some((runs) => runs.every(({ outcome }) => outcome !== 'red')) || saysNothing(ended);
  for (let n = 0; n < Math.min(setting.repetitions, RED_EVERY_TIME) && !isSettled(); n++) {
    const { runs } = await start(async (onYield) => {
      // The first run waits out every limit, as a monitor would.
      const later = n > 0 ? { onYield, endEarly: !setting.overlap } : {};
      const done = await play(setting, patched, n, repetition(n), { observe: true, coverage: true, ...later });
      ended.push(done);
      return done;
    });
    started.push(runs);
  }
  return Promise.all(started);
}

/** One red run proves nothing, unless its failure is a known one. Any other gets a second look. */
export async function settleOriginal(
  setting: LiveSetting,
  original: Subject,
  first: OriginalRuns,
  isKnown: (red: Run) => boolean,
  judge: (runs: Run[]) => Diagnosis,
): Promise<OriginalRuns> {
  const red = first.runs.find(({ outcome }) => outcome === 'red');
  const persists = first.diagnosis.state === 'persists';
  if (!red || isKnown(red) || (setting.overlap && !persists)) return first;
  const runs = await runOriginal(setting, original, { alone: persists || red.failure?.timeoutMs !== undefined });
  return persists && isGreen(runs) ? { ...first, intermittent: true } : { runs, diagnosis: judge(runs) };
}

/** True where a run timed out through no fault of the target's answers, as a replay of them shows, cold and alone. */
async function wasOurDoing({ runner, log }: LiveSetting, patched: Subject, run: Run, part?: Part): Promise<boolean> {
  if (run.outcome !== 'red' || run.failure?.timeoutMs === undefined || slownessOf(run, runner.network.home, []))
    return false;
  const replay = await runner.run(patched, {
    replay: run.recording,
    region: run.region,
    part,
    alone: true,
    cold: true,
  });
  log({
    purpose: 'control',
    title: 'A replay, alone, of a run that timed out',
    expected: 'any',
    check: patched.check.id,
    run: replay,
  });
  // A run that was still advancing when its time ran out left its recording unfinished.
  return (
    replay.outcome === 'green' ||
    replay.misses.length > 0 ||
    run.recording.some((each) => each.status === 0 && !isNoise(each))
  );
}

/** True where a part that was red stays red. What the setup gave it is then used up, or it needs the other tests. */
async function needsTheRest(setting: LiveSetting, patched: Subject, part: Part): Promise<boolean> {
  const label: RunLabel = { purpose: 'control', title: 'The same part of the check once more', expected: 'any' };
  return !isGreen(await play(setting, patched, 0, label, { part, endEarly: true }));
}

/**
 * Makes the rest of the live repetitions, one after another. It stops early once `signal` says that they no longer
 * matter. Where a part is given, only the first repetition runs more than that, and the last if `endsWhole` says so.
 */
export async function repeat(
  setting: LiveSetting,
  patched: Subject,
  first: Run[][],
  signal: AbortSignal,
  { part: given, endsWhole }: { part?: Part; endsWhole?: boolean } = {},
): Promise<Run[][]> {
  const { repetitions, progress } = setting;
  let started = first.map((runs) => Promise.resolve(runs));
  let [flaky, alone, part] = [false, false, given];
  // Dropping only a red run would hide a real flake, so the whole series starts again.
  const startAgain = (why: string) => {
    started = first
      .filter(isGreen)
      .slice(0, 1)
      .map((each) => Promise.resolve(each));
    progress(why);
  };
  const weigh = async (runs: Run[]) => {
    const red = runs.find(({ outcome }) => outcome !== 'green');
    if (!red) return;
    if (red.part && part && (await needsTheRest(setting, patched, part))) {
      part = undefined;
      return startAgain('The check needs its setup or its other tests each time, so the repetitions start again');
    }
    flaky = alone || !(await wasOurDoing(setting, patched, red, red.part && part));
    if (flaky) return;
    alone = true;
    startAgain('A run timed out on this busy machine, so the repetitions start again, each alone');
  };
  await weigh(first.flat());
  while (started.length < repetitions && !signal.aborted) {
    const n = started.length;
    const conditions = { alone, part: flaky || (endsWhole && n === repetitions - 1) ? undefined : part };
    const { runs } = await start((onYield) =>
      play(setting, patched, n, repetition(n), { ...conditions, onYield: flaky ? onYield : undefined }),
    );
    started.push(runs);
    progress('Repeating the patched check on the target', { done: n + 1, total: repetitions });
    if (!flaky) await weigh(await runs);
  }
  return Promise.all(started);
}
