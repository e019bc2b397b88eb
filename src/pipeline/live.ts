import type { Direction, Subject } from '../execute/stage.js';
import { same } from '../faults/json.js';
import type { Run } from '../model/run.js';
import { diagnose, slownessOf } from '../oracle/diagnose.js';
import { callsOf } from '../oracle/traffic.js';
import type { Billing } from '../oracle/trial.js';
import { isUnbound } from '../rules/evidence-binding.js';
import { isGreen } from '../rules/facts.js';
import { RED_EVERY_TIME } from '../rules/incident-repair.js';
import { isNoise } from '../scene/route.js';
import { inBackground } from '../support/background.js';
import type { Bench, Session } from './session.js';

/** The n-th live run under the incident's conditions: round the locations, and in lockstep for an overlap. */
async function playLive(
  session: Session,
  { stage }: Bench,
  subject: Subject,
  n: number,
  billing: Billing,
  direction: Direction,
): Promise<Run[]> {
  const { locations, id } = subject.check;
  const region = (offset: number) => locations[(n + offset) % locations.length];
  const lockstep = session.facts.incident.manifest.failure.overlap;
  const runs = lockstep
    ? await stage.overlap(subject, [region(0), region(1)], direction)
    : [await stage.run(subject, { ...direction, region: region(0) })];
  session.played.push(...runs.map((run) => ({ ...billing, check: id, run, lockstep })));
  return runs;
}

const repetition = (n: number): Billing => ({
  purpose: 'repetition',
  title: `Live run ${n + 1} of the patched check`,
  expected: 'green',
});
const ORIGINAL: Billing = { purpose: 'original', title: 'The original check on the target', expected: 'any' };

/** Starts a live run, and resolves with it as soon as the next may start. */
function startLive(start: (onYield: () => void) => Promise<Run[]>): Promise<{ runs: Promise<Run[]> }> {
  return new Promise((resolve, reject) => {
    const runs: Promise<Run[]> = start(() => resolve({ runs }));
    runs.then(() => resolve({ runs }), reject);
  });
}

/** Runs the patched check until it is green once, or has been red often enough to call it always red. */
async function untilGreen(session: Session, bench: Bench): Promise<void> {
  const { facts } = session;
  const live: Run[][] = [];
  facts.live = live;
  const started: Promise<Run[]>[] = [];
  const settled = () => live.some((runs) => runs.every(({ outcome }) => outcome !== 'red')) || isUnbound(facts);
  for (let n = 0; n < Math.min(facts.repetitions, RED_EVERY_TIME) && !settled(); n++) {
    const play = (onYield: () => void) =>
      playLive(session, bench, bench.patched, n, repetition(n), {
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
export async function runOnTarget(session: Session, bench: Bench, onGreen: (healthy: Run) => void): Promise<void> {
  const { facts, progress } = session;
  const { original, patched } = bench;
  const unchanged = original?.project === patched.project;
  progress('Running the original and the patched check on the target');
  const getReady = () => {
    if (facts.incident.baseline.snapshots.length > 0) patched.project.playwright.warmUp();
    inBackground(patched.project.playwright.addWorker(patched.check));
  };
  // The original goes first, before anything can warm the target up for it.
  const first =
    original && !unchanged
      ? playLive(session, bench, original, 0, ORIGINAL, { observe: true, onBegin: getReady, onYield: () => {} })
      : undefined;
  const green = untilGreen(session, bench).then(() => {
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
  const again = await playLive(session, bench, original, 0, ORIGINAL, { observe: true, alone: true });
  facts.original =
    persists && isGreen(again) ? { ...facts.original, intermittent: true } : { runs: again, diagnosis: judge(again) };
}

/** True where a run timed out through no fault of the target's answers, as a replay of them shows, cold and alone. */
async function wasOurDoing(session: Session, { stage, patched }: Bench, run: Run): Promise<boolean> {
  if (run.outcome !== 'red' || run.failure?.timeoutMs === undefined || slownessOf(run, stage.network.home, []))
    return false;
  const replay = await stage.run(patched, { replay: run.recording, region: run.region, alone: true, cold: true });
  const billing = { purpose: 'control', title: 'A replay, alone, of a run that timed out', expected: 'any' } as const;
  session.played.push({ ...billing, check: patched.check.id, run: replay });
  // A run that was still advancing when its time ran out left its recording unfinished.
  return (
    replay.outcome === 'green' ||
    replay.misses.length > 0 ||
    run.recording.some((each) => each.status === 0 && !isNoise(each))
  );
}

/** Makes the rest of the live repetitions, one after another. It stops early once `signal` says that they no longer matter. */
export async function repeat(session: Session, bench: Bench, signal: AbortSignal): Promise<Run[][]> {
  const { facts, progress } = session;
  const first = facts.live ?? [];
  let started = first.map((runs) => Promise.resolve(runs));
  let [flaky, alone] = [false, false];
  const weigh = async (runs: Run[]) => {
    const red = runs.find(({ outcome }) => outcome !== 'green');
    if (!red) return;
    flaky = alone || !(await wasOurDoing(session, bench, red));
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
      playLive(session, bench, bench.patched, n, repetition(n), { alone, onYield: flaky ? onYield : undefined });
    const { runs } = await startLive(play);
    started.push(runs);
    progress('Repeating the patched check on the target', { done: n + 1, total: facts.repetitions });
    if (!flaky) await weigh(await runs);
  }
  return Promise.all(started);
}
