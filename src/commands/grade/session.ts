import type { LabelledRun } from '../../experiments/healthy-check.js';
import type { RunContext } from '../../experiments/run-context.js';
import type { Subject, TargetRunner } from '../../experiments/target-runner.js';
import type { Progress } from '../../model/common.js';
import type { VerifyOptions } from '../../model/options.js';
import type { Facts } from '../../rules/facts.js';
import type { Project } from '../../runners/project.js';
import type { Candidate } from '../verify/inputs.js';

/** What every stage of one verification works on. */
export interface Session {
  options: VerifyOptions;
  candidate: Candidate;
  facts: Facts;
  /** Every run so far, for the report. */
  played: LabelledRun[];
  progress: Progress;
}

/** The running side of a verification, once the checks are loaded. */
export interface LoadedChecks {
  context: RunContext;
  runner: TargetRunner;
  /** The sealed check. Absent where it no longer loads with today's variables. */
  original?: Subject;
  patched: Subject;
  /** The project without the patch, in which the siblings are as they were. */
  base: Project;
  /** The ids of the siblings whose behaviour the patch can change. */
  affected: Set<string>;
}
