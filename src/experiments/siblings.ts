import type { Progress } from '../model/common.js';
import type { Span } from '../model/comparison.js';
import type { Run } from '../model/run.js';
import { callsOf } from '../traffic/calls.js';
import { avoidedFault } from './avoided-faults.js';
import { Challenge } from './challenge.js';
import { codeChange } from './code-change.js';
import { type Comparison, compare, type Sides, type Standard } from './compare.js';
import type { RunConditions, Subject } from './conditions.js';
import { type Diagnosis, diagnose } from './diagnose.js';
import { HealthyCheck, mayBeStarved, type RunLabel, type RunLog, wasStarved } from './healthy-check.js';
import { tryInputs } from './input-trials.js';
import { laterFailure } from './later-failure.js';
import { type LeastRepair, leastRepair } from './least-repair.js';
import type { OriginalRuns } from './live.js';
import { stuckAt } from './live.js';
import { inSameWords, inWordsOf } from './made-words.js';
import type { MatchedSibling } from './match-checks.js';
import { ownCode, type Version } from './own-code.js';
import { ownDoings } from './own-doing.js';
import { type Inferred, inferredStandard, pastFailures, standardOf } from './standards.js';
import type { TargetRunner } from './target-runner.js';
import { omittable, untouchedTests } from './untouched.js';

/** What came of holding one version of a check to an earlier one. */
export interface Compared extends Pick<OriginalRuns, 'later' | 'avoided'> {
  comparison: Comparison;
  /** Where the earlier one is red: why, and whether all that it would ask is known. */
  diagnosis: Diagnosis;
  finished?: boolean;
}

export interface Sibling extends MatchedSibling, Partial<Compared> {
  /** Live runs of the original, and of the patched version. Absent until they are made. */
  original?: Run[];
  patched?: Run[];
  /** Where a part of the patch repairs a red original, `comparison` is about that part, and this about the rest. */
  beyond?: Compared & Pick<LeastRepair, 'run' | 'edits' | 'undone'>;
  /** Where both versions are red, the original's assertions that the patch removes or rewrites. */
  lost?: Span[];
}

export interface Setting extends Pick<Sides, 'changes' | 'moves'> {
  runner: TargetRunner;
  /** The project without the patch, and with it. */
  projects: [Subject['project'], Subject['project']];
  /** Red runs of the incident's own check. A sibling that is stuck at the same place needs no second look. */
  known: Run[];
  log: RunLog;
  signal: AbortSignal;
  progress: Progress;
}

const CONFIRMATIONS = 2;

type Both<T> = [before: T, after: T];

async function liveRun(
  subject: Subject,
  label: Pick<RunLabel, 'title' | 'expected'>,
  setting: Setting,
  how: RunConditions,
) {
  const { id, locations } = subject.check;
  const watched = { region: locations[0], observe: true, coverage: true, onYield: () => {} };
  const run = await setting.runner.run(subject, { ...watched, ...how });
  setting.log({ purpose: 'sibling', title: `${id} ${label.title}`, check: id, expected: label.expected, run });
  return run;
}

const runOriginal = (subject: Subject, setting: Setting, alone = false) =>
  liveRun(subject, { title: 'without the patch', expected: 'any' }, setting, { alone, endEarly: true });

/** Holds a green version of a check to an earlier one, from a live run of each. */
async function held([before, after]: Both<Subject>, runs: Both<Run>, setting: Setting): Promise<Compared | undefined> {
  const { runner, changes, moves, signal } = setting;
  const log: RunLog = (entry) => setting.log({ ...entry, purpose: 'sibling' });
  let [original, first] = runs;
  const code = codeChange(await ownCode(before), await ownCode(after), first);
  const untouched = await untouchedTests(before, after);
  const wasGreen = original.outcome === 'green';
  const isSameCode = !!original.executed && JSON.stringify(original.executed) === JSON.stringify(first.executed);
  const again =
    wasGreen && !isSameCode ? [await runOriginal(before, setting)].filter(({ outcome }) => outcome === 'green') : [];
  // A second run shows which words a check makes up. Where the original has none, the other version stands in for it.
  let others: Run[] = [];
  if (again.length > 0) {
    [original, ...others] = inSameWords([original, ...again], before.project);
    first = inWordsOf(original.made, first, after.project);
  } else if (!wasGreen || isSameCode) {
    [first, original = original] = inSameWords([first, original], after.project);
  }
  const patched = new HealthyCheck(runner, after, first, { log, signal, mayOmit: omittable(code, untouched) });
  const onTarget = wasGreen ? new HealthyCheck(runner, before, original, { log, signal }) : undefined;
  const standard: Standard & Partial<Inferred> = onTarget
    ? standardOf(onTarget, others)
    : await inferredStandard(before, patched, { code, changes }, log);
  const { home } = runner.network;
  const calls = callsOf(first.recording, home);
  const diagnosis = diagnose(original, { baseline: standard.baseline, sealed: calls, patched: calls, home, changes });
  const pending = diagnosis.state === 'pending';
  const { comparison } = await compare({
    standard,
    original: { files: before.project.files, runs: [original] },
    patched,
    code,
    untouched,
    changes,
    moves,
    pending,
    isSibling: true,
  });
  if (signal.aborted) return undefined;
  const challenge = new Challenge(patched, comparison, { onTarget, onRecording: async () => undefined }, 'sibling');
  const traffic = { ...comparison.traffic, ...(standard.asked && { sealed: callsOf(standard.asked, home) }) };
  const asAsked = { ...comparison, traffic };
  const [broken, attempts, trials, later] = await Promise.all([
    challenge.breakUnreached(comparison.scope.assertions),
    challenge.run(comparison.faults),
    tryInputs({ ...asAsked, before: before.project.files, patched, original }, challenge.original),
    wasGreen ? undefined : laterFailure(before, original, patched, comparison, log),
  ]);
  // The faults are on the patched check's routes, so they do not say which of its own the original watches.
  const unmeasured = { ...asAsked, baseline: { ...comparison.baseline, faults: [] } };
  const { met: avoided, oldWayWorks } = wasGreen ? {} : await avoidedFault(before, patched, unmeasured, log);
  const doings = await ownDoings(comparison, patched);
  return {
    diagnosis,
    later,
    avoided,
    finished: standard.finished,
    comparison: { ...comparison, broken, attempts, ...trials, ownDoings: doings, oldWayWorks, complete: true },
  };
}

async function runSibling(sibling: MatchedSibling, setting: Setting): Promise<Sibling> {
  const { runner, projects, signal } = setting;
  if (!sibling.after || !sibling.affected || signal.aborted) return sibling;
  const [before, after] = [
    { project: projects[0], check: sibling.before },
    { project: projects[1], check: sibling.after },
  ];
  const runPatched = (how: RunConditions = {}) =>
    liveRun(after, { title: 'with the patch', expected: 'green' }, setting, { endEarly: false, ...how });
  let [original, first] = await Promise.all([runOriginal(before, setting), runPatched({ endEarly: true })]);
  // A time-out on a busy machine is neither "already red" nor "broken" until it has been seen alone.
  const isKnown = [first, ...setting.known].some((run) => run.outcome === 'red' && stuckAt(run) === stuckAt(original));
  if (mayBeStarved(original) && !isKnown) original = await runOriginal(before, setting, true);
  if (mayBeStarved(first) && (original.outcome !== 'red' || wasStarved(first)))
    first = await runPatched({ alone: true });
  // Only where the patch may have broken it does a sibling wait out its limits, as a monitor would.
  if (first.failure?.certain && original.outcome === 'green') first = await runPatched();
  if (first.outcome !== 'green' && original.outcome === 'green') {
    const again = Array.from({ length: CONFIRMATIONS }, () => runPatched());
    const more = await Promise.all([...again, runOriginal(before, setting)]);
    return { ...sibling, original: [original, ...more.slice(-1)], patched: [first, ...more.slice(0, -1)] };
  }
  const ran = { ...sibling, original: [original], patched: [first] };
  const versions: Both<Version> = [await ownCode(before), await ownCode(after)];
  const code = codeChange(...versions, first);
  if (first.outcome === 'red') return { ...ran, lost: code.lost };
  if (first.outcome !== 'green' || !/^(green|red)$/.test(original.outcome) || signal.aborted) return ran;

  const label = { title: 'with a part of the patch', expected: 'any' } as const;
  const least =
    original.outcome === 'red' &&
    (await leastRepair({
      ...{ versions, patched: after, code, signal },
      red: original,
      pastFailures: () => pastFailures(runner, before, first),
      live: (subject) => liveRun(subject, label, setting, { endEarly: true }),
    }));
  if (!least) return { ...ran, ...(await held([before, after], [original, first], setting)) };
  const { subject, run, edits, undone } = least;
  const [repair, rest] = await Promise.all([
    held([before, subject], [original, run], setting),
    held([subject, after], [run, first], setting),
  ]);
  subject.project.playwright.rest();
  return repair && rest ? { ...ran, ...repair, beyond: { ...rest, run, edits, undone } } : ran;
}

/** Runs each check that the patch can affect, without and with it, and compares what they catch. */
export async function runSiblings(siblings: MatchedSibling[], setting: Setting): Promise<Sibling[]> {
  const affected = siblings.filter((each) => each.affected).length;
  if (affected > 0) setting.progress(`Running the other checks that the patch can affect (${affected})`);
  const queue = [...siblings.entries()];
  const results: Sibling[] = [];
  const work = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) results[next[0]] = await runSibling(next[1], setting);
  };
  await Promise.all([work(), work()]);
  return results;
}
