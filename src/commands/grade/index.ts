// The engine as `review` uses it: one check at a time, with no siblings and no static rules.

import type { Subject } from '../../experiments/conditions.js';
import { HealthyCheck, type LabelledRun } from '../../experiments/healthy-check.js';
import { isGreen, repeat, untilGreen } from '../../experiments/live.js';
import { anyCatch } from '../../experiments/measure.js';
import type { TargetRunner } from '../../experiments/target-runner.js';
import type { IntendedChange, Progress } from '../../model/common.js';
import type { Incident, Waiver } from '../../model/incident.js';
import type { Report } from '../../model/report.js';
import type { Run } from '../../model/run.js';
import { saysNothing } from '../../rules/evidence-binding.js';
import type { Facts } from '../../rules/facts.js';
import { decideNewCheck } from '../../rules/new-check.js';
import { atTarget, heldRequirements } from '../../rules/requirements.js';
import { type Decision, decide } from '../../rules/verdict.js';
import { assemble } from '../seal/incident.js';
import { examine } from './examine.js';
import { atOrigin, DEFAULT_REPETITIONS, settle } from './facts.js';
import { failureCounts } from './load.js';
import { type Reference, replaysOf, standardFor } from './reference.js';
import { evidenceViews } from './views.js';

export { type Reference, referenceOf, takeBaseline } from './reference.js';

export interface Graded extends Decision, Pick<Report, 'assertions' | 'faults' | 'mutants' | 'scenes'> {
  /** The original's red run on this target, if it had one. */
  incident?: Run;
  runs: LabelledRun[];
}

export interface NewCheck {
  runner: TargetRunner;
  patched: Subject;
  repetitions?: number;
  waivers?: Waiver[];
  progress?: Progress;
}

export interface ChangedCheck extends NewCheck {
  reference: Reference;
  original: Subject;
  changedFiles: string[];
  intendedChanges?: IntendedChange[];
}

function firstFacts(
  incident: Incident,
  { runner, patched, repetitions = DEFAULT_REPETITIONS }: NewCheck,
  changedFiles: string[],
): Facts {
  const { home } = runner.network;
  const { files: sources, site } = patched.project;
  return {
    incident,
    home,
    binding: { target: home },
    executor: 'playwright',
    repetitions,
    changedFiles,
    sources,
    variables: site.env,
  };
}

/** Holds a changed check to its reference. Both versions must be aimed at the runner's target. */
export async function gradeCheck(given: ChangedCheck): Promise<Graded> {
  const { reference, runner, original, patched, intendedChanges = [], waivers = [], progress = () => {} } = given;
  const { home } = runner.network;
  const sealed = reference.incident.manifest;
  const manifest = {
    ...sealed,
    intendedChanges: [...sealed.intendedChanges, ...intendedChanges],
    waivers: [...sealed.waivers, ...waivers],
  };
  const held = heldRequirements(manifest, original.check, original.check);
  const loaded = {
    check: patched.check,
    sealed: atTarget(held, patched.check, manifest.origins.passing, home),
    sealedLocations: original.check.locations,
    failureFailsRun: await failureCounts(original, patched),
  };
  const first = {
    ...firstFacts(atOrigin({ ...reference.incident, manifest }, home), given, given.changedFiles),
    loaded,
  };
  const runs: LabelledRun[] = [];
  const log = (run: LabelledRun) => runs.push(run);
  const stop = new AbortController();
  const standard = standardFor(reference, runner, original, log, progress);
  const stages = examine(first, {
    runner,
    original,
    patched,
    standard,
    log,
    progress,
    signal: stop.signal,
    runSiblings: async () => [],
  });
  const facts = await settle(first, stages).finally(() => stop.abort());
  const decision = decide(facts);
  const incident = facts.original?.runs.find(({ outcome }) => outcome === 'red');
  return { ...decision, ...evidenceViews(facts, decision, runs), incident, runs: [...runs] };
}

/** A check with no original must be green every time, and able to fail. */
export async function gradeNewCheck(given: NewCheck): Promise<Graded> {
  const { runner, patched, waivers = [], progress = () => {} } = given;
  const { home } = runner.network;
  const { id, kind, name, file } = patched.check;
  const unsealed: Incident = {
    manifest: {
      ...{
        formatVersion: 1,
        source: 'recording',
        check: { id, kind, name, file },
        origins: { failing: home, passing: null },
        waivers,
      },
      ...{ failure: { message: '', overlap: false }, accountKey: '', measured: false },
      ...{ thirdParties: [], variables: [], requirements: [], intendedChanges: [], notes: [] },
    },
    baseline: { tests: [], assertions: [], steps: [], snapshots: [], accounts: null, faults: [] },
    ...{ sources: new Map(), failing: [], passing: null, attachments: new Map() },
  };
  const first = firstFacts(unsealed, given, []);
  const runs: LabelledRun[] = [];
  const setting = {
    runner,
    overlap: false,
    repetitions: first.repetitions,
    progress,
    log: (run: LabelledRun) => runs.push(run),
  };
  const early = await untilGreen(setting, patched, (live) => saysNothing({ ...first, live }));
  const [healthy] = early.find(isGreen) ?? [];
  const [caught, live] = healthy
    ? await Promise.all([
        anyCatch(new HealthyCheck(runner, patched, healthy, { log: setting.log }), { sources: patched.project.files }),
        repeat(setting, patched, early, new AbortController().signal),
      ])
    : [undefined, early];
  const facts = { ...first, live };
  const decision = decideNewCheck(facts, runs.findLast(({ fault }) => caught && fault === caught.id)?.run);
  return { ...decision, ...evidenceViews(facts, decision, runs), runs };
}

/** All that a bundle of the original's failure on this target holds, secrets still included. Undefined where it was green. */
export async function incidentOf(
  given: ChangedCheck,
  { incident: run }: Graded,
  env: Record<string, string> = {},
): Promise<Incident | undefined> {
  const { reference, runner, original: subject, intendedChanges, progress = () => {} } = given;
  const [first, ...others] = replaysOf(reference, runner.network.home);
  if (!run || !first) return undefined;
  const side = { runner, subject };
  const observed = {
    failing: { ...side, run, overlap: false, recording: run.recording },
    healthy: { ...side, runs: [first, ...others] as [Run, ...Run[]], recording: first.recording },
    notes: [],
  };
  return assemble(
    observed,
    subject.project.files,
    { check: subject.check.id, out: '', env, intendedChanges },
    undefined,
    progress,
  );
}
