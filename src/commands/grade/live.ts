import { diagnose, slownessOf } from '../../experiments/diagnose.js';
import type { RunLabel } from '../../experiments/healthy-check.js';
import type { RunConditions, Subject } from '../../experiments/target-runner.js';
import type { Run } from '../../model/run.js';
import { isUnbound } from '../../rules/evidence-binding.js';
import { isGreen } from '../../rules/facts.js';
import { RED_EVERY_TIME } from '../../rules/incident-repair.js';
import { inBackground } from '../../support/background.js';
import { same } from '../../support/collections.js';
import { callsOf } from '../../traffic/calls.js';
import { isNoise } from '../../traffic/route.js';
import type { LoadedChecks, Session } from './session.js';

/** The n-th live run under the incident's conditions: round the locations, and in lockstep for an overlap. */
async function playLive(
  session: Session,
  { runner }: LoadedChecks,
  subject: Subject,
  n: number,
  label: RunLabel,
  conditions: RunConditions,
): Promise<Run[]> {
  const { locations, id } = subject.check;
  const region = (offset: number) => locations[(n + offset) % locations.length];
  const lockstep = session.facts.incident.manifest.failure.overlap;
  const runs = lockstep
    ? await runner.overlap(subject, [region(0), region(1)], conditions)
    : [await runner.run(subject, { ...conditions, region: region(0) })];
  session.played.push(...runs.map((run) => ({ ...label, check: id, run, lockstep })));
  return runs;
}

const repetition = (n: number): RunLabel => ({
  purpose: 'repetition',
  title: `Live run ${n + 1} of the patched check`,
  expected: 'green',
});
const ORIGINAL: RunLabel = { purpose: 'original', title: 'The original check on the target', expected: 'any' };

/** Starts a live run, and resolves with it as soon as the next may start. */
function startLive(start: (onYield: () => void) => Promise<Run[]>): Promise<{ runs: Promise<Run[]> }> {
  return new Promise((resolve, reject) => {
    const runs: Promise<Run[]> = start(() => resolve({ runs }));
    runs.then(() => resolve({ runs }), reject);
  });
}

/** Runs the patched check until it is green once, or has been red often enough to call it always red. */
async function untilGreen(session: Session, checks: LoadedChecks): Promise<void> {
  const { facts } = session;
  const live: Run[][] = [];
  facts.live = live;
  const started: Promise<Run[]>[] = [];
  const settled = () => live.some((runs) => runs.every(({ outcome }) => outcome !== 'red')) || isUnbound(facts);
  for (let n = 0; n < Math.min(facts.repetitions, RED_EVERY_TIME) && !settled(); n++) {
    const play = (onYield: () => void) =>
      playLive(session, checks, checks.patched, n, repetition(n), {
        observe: true,
        onYield: n > 0 ? onYield : undefined,
      });
    const { runs } = await startLive((onYield) =>
      play(onYield).then((done) => {
        live.push(done);
        return done;
      }),
    );
    started.push(runs);
  }
  facts.live = await Promise.all(started);
}

/** Runs the original and then the patched check on the target, and finds out why the original is red there. */
export async function runOnTarget(
  session: Session,
  checks: LoadedChecks,
  onGreen: (healthy: Run) => void,
): Promise<void> {
  const { facts, progress } = session;
  const { original, patched } = checks;
  const unchanged = original?.project === patched.project;
  progress('Running the original and the patched check on the target');
  const getReady = () => {
    if (facts.incident.baseline.snapshots.length > 0) patched.project.playwright.warmUp();
    inBackground(patched.project.playwright.addWorker(patched.check));
  };
  // The original goes first, before anything can warm the target up for it.
  const first =
    original && !unchanged
      ? playLive(session, checks, original, 0, ORIGINAL, { observe: true, onBegin: getReady, onYield: () => {} })
      : undefined;
  const green = untilGreen(session, checks).then(() => {
    const run = facts.live?.find(isGreen)?.[0];
    if (run && !isUnbound(facts)) onGreen(run);
    return run;
  });
  const [early, healthy] = await Promise.all([first, green]);
  const runs = unchanged ? (facts.live?.find(isGreen) ?? facts.live?.[0] ?? []) : (early ?? []);
  const { baseline, passing, manifest } = facts.incident;
  const judge = (each: Run[]) => {
    const run = each.find(({ outcome }) => outcome !== 'green') ?? each[0];
    const [sealed, now] = [callsOf(passing ?? [], facts.home), callsOf(healthy?.recording ?? [], facts.home)];
    const unrun = !run || (run.outcome === 'red' && run.recording.length === 0);
    // Where a credential was rotated, the original may lack its variable. The incident itself then shows the drift.
    const rotated = facts.incident.failing.some(({ status }) => status === 401 || status === 403);
    return unrun
      ? ({ state: rotated ? 'drift' : 'unknown' } as const)
      : diagnose(run, { baseline, sealed, patched: now, home: facts.home, changes: manifest.intendedChanges });
  };
  facts.original = { runs, diagnosis: judge(runs) };

  // One red run proves nothing, unless it is the incident's own failure over again.
  const failure = runs.find(({ outcome }) => outcome === 'red')?.failure;
  const persists = facts.original.diagnosis.state === 'persists';
  if (!original || !healthy || !failure || (persists && same(failure.location, manifest.failure.location))) return;
  const surprising =
    persists ||
    (failure.timeoutMs !== undefined &&
      !same(failure.location, manifest.failure.location) &&
      !manifest.failure.overlap);
  if (!surprising) return;
  const again = await playLive(session, checks, original, 0, ORIGINAL, { observe: true, alone: true });
  facts.original =
    persists && isGreen(again) ? { ...facts.original, intermittent: true } : { runs: again, diagnosis: judge(again) };
}

/** True where a run timed out through no fault of the target's answers, as a replay of them shows, cold and alone. */
async function wasOurDoing(session: Session, { runner, patched }: LoadedChecks, run: Run): Promise<boolean> {
  if (run.outcome !== 'red' || run.failure?.timeoutMs === undefined || slownessOf(run, runner.network.home, []))
    return false;
  const replay = await runner.run(patched, { replay: run.recording, region: run.region, alone: true, cold: true });
  const label = { purpose: 'control', title: 'A replay, alone, of a run that timed out', expected: 'any' } as const;
  session.played.push({ ...label, check: patched.check.id, run: replay });
  // A run that was still advancing when its time ran out left its recording unfinished.
  return (
    replay.outcome === 'green' ||
    replay.misses.length > 0 ||
    run.recording.some((each) => each.status === 0 && !isNoise(each))
  );
}

/** Makes the rest of the live repetitions, one after another. It stops early once `signal` says that they no longer matter. */
export async function repeat(session: Session, checks: LoadedChecks, signal: AbortSignal): Promise<Run[][]> {
  const { facts, progress } = session;
  const first = facts.live ?? [];
  let started = first.map((runs) => Promise.resolve(runs));
  let [flaky, alone] = [false, false];
  const weigh = async (runs: Run[]) => {
    const red = runs.find(({ outcome }) => outcome !== 'green');
    if (!red) return;
    flaky = alone || !(await wasOurDoing(session, checks, red));
    if (flaky) return;
    // Dropping only the red run would hide a real flake, so the whole series starts again, each run alone.
    alone = true;
    started = first
      .filter(isGreen)
      .slice(0, 1)
      .map((each) => Promise.resolve(each));
  };
  await weigh(first.flat());
  while (started.length < facts.repetitions && !signal.aborted) {
    const n = started.length;
    const play = (onYield: () => void) =>
      playLive(session, checks, checks.patched, n, repetition(n), { alone, onYield: flaky ? onYield : undefined });
    const { runs } = await startLive(play);
    started.push(runs);
    progress('Repeating the patched check on the target', { done: n + 1, total: facts.repetitions });
    if (!flaky) await weigh(await runs);
  }
  return Promise.all(started);
}
