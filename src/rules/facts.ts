import type { Comparison } from '../experiments/compare.js';
import type { OriginalRuns } from '../experiments/live.js';
import type { Mutation } from '../experiments/mutants.js';
import type { Sibling } from '../experiments/siblings/index.js';
import type { Check, Requirement } from '../model/check.js';
import type { Env, Files } from '../model/common.js';
import type { SourceFinding } from '../model/finding.js';
import type { Incident } from '../model/incident.js';
import type { ExecutorName } from '../model/report.js';
import type { CloudRun, Run } from '../model/run.js';

export interface Binding {
  target: string;
  candidateRevision?: string;
  targetRevision?: string;
  metadata?: { provider: string; deploymentId: string; revision: string; url: string };
}

export interface Loaded {
  /** Absent where the patched project no longer has the check. */
  check?: Check;
  error?: string;
  sealed: Requirement[];
  sealedLocations: string[];
  /** False where a reporter makes a run of failed tests succeed. */
  failureFailsRun: boolean;
}

/** All that the rules judge by, as plain data. A field is absent until its stage has run. */
export type Facts = Readonly<{
  incident: Incident;
  home: string;
  binding: Binding;
  executor: ExecutorName;
  repetitions: number;
  changedFiles: string[];
  /** The patched project, and the variables that the maintainer gave it. */
  sources: Files;
  variables: Env;

  source?: SourceFinding[];
  /** Something that keeps the candidate from being evaluated, or from being evaluated to the end. */
  obstacle?: { code: string; message: string; next: string };
  loaded?: Loaded;
  siblings?: Sibling[];
  siblingsRun?: boolean;
  original?: OriginalRuns;
  /** Live runs of the patched check. Each is one run, or two in lockstep. */
  live?: Run[][];
  /** The target accepts connections, and answers nothing at all. */
  mute?: boolean;
  comparison?: Comparison;
  mutation?: Mutation;
  cloud?: CloudRun[];
}>;

/** True for a text that the maintainer gave the check, or that stands in its sources. */
export const isDeclaredIn = ({ variables, sources }: Pick<Facts, 'variables' | 'sources'>, value: string): boolean =>
  [...Object.values(variables), ...sources.values()].some((text) =>
    String(text).toLowerCase().includes(value.toLowerCase()),
  );

/** The result that the check reads comes later than it did, so reading again is not a retry. */
export const isPending = ({ incident, original }: Facts): boolean =>
  !!incident.manifest.failure.pending || original?.diagnosis.state === 'pending';
