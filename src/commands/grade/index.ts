// The engine as `review` uses it: one check at a time, with no siblings and no static rules.

import type { Subject } from '../../experiments/runs/conditions.js';
import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { Incident } from '../../model/incident.js';
import type { Run } from '../../model/run.js';
import { atTarget, heldRequirements } from '../../rules/requirements.js';
import { decide } from '../../rules/verdict.js';
import { assemble } from '../seal/incident.js';
import { examine } from './examine.js';
import { atOrigin, settle } from './facts.js';
import { failureCounts } from './load.js';
import { firstFacts, type Graded, type NewCheck } from './one-check.js';
import { type Reference, replaysOf, standardFor } from './reference.js';
import { evidenceViews } from './views.js';

export { gradeNewCheck } from './new-check.js';
export type { Graded } from './one-check.js';
export { type Reference, referenceOf, takeBaseline } from './reference.js';

export interface ChangedCheck extends NewCheck {
  reference: Reference;
  original: Subject;
  changedFiles: string[];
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
