import type { CheckKind } from './check.js';
import type { Location } from './common.js';
import type { Fault } from './fault.js';
import type { Finding, RuleId, Verdict } from './finding.js';
import type { Obligation } from './obligation.js';
import type { MutantKind, Outcome } from './run.js';

export type RequirementsMode = 'shadow' | 'migration' | 'enforce';
export type ExecutorName = 'playwright' | 'checkly' | 'hybrid';
export type Isolation = 'bubblewrap' | 'process';

export interface RuleResult {
  id: RuleId;
  outcome: 'passed' | 'failed' | 'uncertain' | 'skipped';
  /** The evidence for a pass, or the reason for a skip, in one sentence. */
  evidence: string;
}

export interface SceneReport {
  id: string;
  purpose: 'original' | 'repetition' | 'control' | 'fault' | 'mutant' | 'sibling' | 'cloud';
  title: string;
  check: string;
  mode: 'live' | 'replay' | 'lockstep' | 'cloud';
  region?: string;
  /** The id of the fault that was injected. */
  fault?: string;
  expected: 'green' | 'red' | 'any';
  observed: Outcome;
  failure?: { message: string; location?: Location };
  requests: { method: string; url: string; status: number }[];
  wallMs: number;
  /** A base64 JPEG of the page, for a witness. */
  screenshot?: string;
}

/** One row of the grid of faults. The original caught every one. */
export interface FaultReport {
  id: string;
  kind: Fault['kind'];
  description: string;
  original: { location?: Location; caughtBy: string };
  patched: 'caught' | 'missed' | 'unplaced' | 'inconclusive' | 'not-run';
  scene?: string;
}

export interface AssertionView {
  text: string;
  location?: Location;
}

/** A sealed assertion beside its counterpart in the patched check. */
export interface AssertionReport {
  before?: AssertionView;
  after?: AssertionView;
  status: 'same' | 'changed' | 'removed' | 'added' | 'not-run';
}

/** One file of the change. */
export interface PatchedFile {
  file: string;
  change: 'added' | 'removed' | 'changed';
  /** As in a unified diff: each line starts with `+`, `-` or a space. */
  hunks: { oldStart: number; newStart: number; lines: string[] }[];
  /** Why its lines are not shown. */
  omitted?: 'binary' | 'too-large';
}

/** `report.json`. Every format is rendered from this alone. */
export interface Report {
  schemaVersion: 1;
  verdict: Verdict;
  mode: RequirementsMode;
  exitCode: number;
  /** The reason for the verdict in one sentence, its place, and what to do next. */
  summary: { reason: string; location?: Location; next: string };
  bundle: { digest: string; parent?: string };
  check: { id: string; kind: CheckKind; name: string };
  incident: { message: string; location?: Location; analysis?: string };
  candidate: {
    source: 'patch' | 'git';
    revision?: string;
    changedFiles: string[];
    /** The project's folder from the root of its repository, where known. Locations are relative to it. */
    projectPath?: string;
  };
  target: { url: string; revision?: string; deploymentId?: string };
  executor: ExecutorName;
  isolation: Isolation;
  rules: RuleResult[];
  /** FAILED first, then UNCERTAIN, then notes. */
  findings: Finding[];
  obligations: Obligation[];
  patch?: PatchedFile[];
  assertions: AssertionReport[];
  faults: FaultReport[];
  mutants: { kind: MutantKind; rejected: boolean; by: string }[];
  scenes: SceneReport[];
  cost: { runs: number; wallMs: number; targetRequests: number; cloudRuns: number };
  version: string;
}
