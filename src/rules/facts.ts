import type { Attempt, MutantResult } from '../experiments/challenge.js';
import type { Diagnosis } from '../experiments/diagnose.js';
import type { Pairing } from '../experiments/pairing.js';
import type { Placed } from '../experiments/placement.js';
import type { Traffic } from '../faults/place-routes.js';
import type { Check, Requirement } from '../model/check.js';
import type { Finding, SourceFinding } from '../model/finding.js';
import type { Baseline, Incident } from '../model/incident.js';
import type { ExecutorName } from '../model/report.js';
import type { CloudRun, Run } from '../model/run.js';

/** A patched check beside what its original asserted and caught. */
export interface Comparison {
  check: Check;
  baseline: Omit<Baseline, 'accounts'>;
  /** A healthy run of the patched check. */
  run: Run;
  traffic: Traffic;
  pairing: Pairing;
  placed: Placed[];
  attempts: Attempt[];
  /** Assertions that were made to fail, and left the check green. */
  toothless: { index: number; run: Run }[];
  /** Every placed fault has been tried. */
  complete: boolean;
}

/** Another check of the project, before and after the patch. */
export interface Sibling {
  before: Check;
  after?: Check;
  /** Why it no longer loads. */
  loadError?: string;
  /** Live runs of the original, and of the patched version. Absent where the patch cannot change what it does. */
  original?: Run[];
  patched?: Run[];
  comparison?: Comparison;
}

export interface Binding {
  target: string;
  candidateRevision?: string;
  targetRevision?: string;
  metadata?: { provider: string; deploymentId: string; revision: string; url: string };
}

/** All that the rules judge by. Each stage of the pipeline adds to it, and a field is absent until its stage has run. */
export interface Facts {
  incident: Incident;
  home: string;
  binding: Binding;
  executor: ExecutorName;
  repetitions: number;
  changedFiles: string[];
  /** The values that the maintainer gave the check, or that stand in its sources. */
  isDeclared(value: string): boolean;

  source?: SourceFinding[];
  /** Something that keeps the candidate from being evaluated at all. */
  obstacle?: { code: string; message: string; next: string };
  loaded?: {
    /** Absent where the patched project no longer has the check. */
    check?: Check;
    error?: string;
    sealed: Requirement[];
    sealedLocations: string[];
    /** False where a reporter makes a run of failed tests succeed. */
    failureFailsRun: boolean;
  };
  siblings?: Sibling[];
  siblingsRun?: boolean;
  original?: { runs: Run[]; diagnosis: Diagnosis; intermittent?: boolean };
  /** Live runs of the patched check. Each is one run, or two in lockstep. */
  live?: Run[][];
  comparison?: Comparison;
  mutants?: MutantResult[];
  cloud?: CloudRun[];
}

/** `evidence` is what a pass rests on. Without it, a rule that found nothing has not passed. */
export interface Judgement {
  findings: Finding[];
  evidence?: string;
}

export const isGreen = (runs: Run[]): boolean => runs.every(({ outcome }) => outcome === 'green');
