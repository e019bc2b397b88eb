import type { Project } from '../checks/project.js';
import type { Lab } from '../execute/lab.js';
import type { Stage, Subject } from '../execute/stage.js';
import type { Progress } from '../model/common.js';
import type { VerifyOptions } from '../model/options.js';
import type { Played } from '../oracle/trial.js';
import type { Facts } from '../rules/facts.js';
import type { Candidate } from './inputs.js';

/** What every stage of one verification works on. */
export interface Session {
  options: VerifyOptions;
  candidate: Candidate;
  facts: Facts;
  /** Every run so far, for the report. */
  played: Played[];
  progress: Progress;
}

/** The running side of a verification, once the checks are loaded. */
export interface Bench {
  lab: Lab;
  stage: Stage;
  /** The sealed check. Absent where it no longer loads with today's variables. */
  original?: Subject;
  patched: Subject;
  /** The project without the patch, in which the siblings are as they were. */
  base: Project;
  /** The ids of the siblings whose behaviour the patch can change. */
  affected: Set<string>;
}
