// What `review` gives the engine for one check, and what it gets back.

import type { Subject } from '../../experiments/runs/conditions.js';
import type { LabelledRun } from '../../experiments/runs/healthy-check.js';
import type { TargetRunner } from '../../experiments/runs/target-runner.js';
import type { IntendedChange, Progress } from '../../model/common.js';
import type { Incident, Waiver } from '../../model/incident.js';
import type { Report } from '../../model/report.js';
import type { Run } from '../../model/run.js';
import type { Facts } from '../../rules/facts.js';
import type { Decision } from '../../rules/verdict.js';
import { DEFAULT_REPETITIONS } from './facts.js';

export interface Graded extends Decision, Pick<Report, 'assertions' | 'faults' | 'mutants' | 'scenes'> {
  /** The original's red run on this target, if it had one. */
  incident?: Run;
  runs: LabelledRun[];
}

export interface NewCheck {
  runner: TargetRunner;
  patched: Subject;
  /** An original that has no healthy run. It is run beside the patched check, as a sibling is. */
  original?: Subject;
  repetitions?: number;
  intendedChanges?: IntendedChange[];
  waivers?: Waiver[];
  progress?: Progress;
}

export function firstFacts(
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
