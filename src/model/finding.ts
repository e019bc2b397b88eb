import { createHash } from 'node:crypto';
import type { Json, Location } from './common.js';

export const RULE_IDS = [
  'assertion-identity',
  'sealed-requirements',
  'incident-repair',
  'evidence-binding',
  'oracle-strength',
  'mutation-gate',
  'sibling-regression',
] as const;

export type RuleId = (typeof RULE_IDS)[number];
export type Verdict = 'PASS' | 'FAILED' | 'UNCERTAIN';

/** What shows a finding: a fault, a run, or a sealed value beside its new one. */
export interface Witness {
  fault?: { id: string; description: string; definition: Json };
  /** The id of a scene in the report. */
  scene?: string;
  sealed?: Json;
  now?: Json;
}

export interface Finding {
  /** Stable across runs. */
  id: string;
  rule: RuleId;
  /** The kind of finding within its rule, such as `assertion-removed`. */
  code: string;
  verdict: 'FAILED' | 'UNCERTAIN' | 'NOTE';
  message: string;
  /** For an open obligation, what a maintainer has to answer. `allow` is the command that answers it. */
  question?: string;
  /** The way out, as an instruction. */
  next: string;
  /** The first is the place to show. */
  locations: Location[];
  witness?: Witness;
  /** The command that shows this finding again. */
  rerun?: string;
  /** The `--intended-change` with which a maintainer could allow it. */
  change?: { from: string; to: string };
  /** The `--moved` with which a maintainer could settle a tie. */
  move?: { from: string; to: string };
  /** The command with which a maintainer would allow it. */
  allow?: string;
  /** The maintainer's reason, where a waiver turned this finding into a note. */
  waived?: string;
}

/** A finding of the static rules. `entries` are the spec and check files that it concerns, and none means all. */
export type SourceFinding = Finding & { entries: string[] };

/** `subject` says what the finding is about in words that do not vary between runs: no line, port or time. */
export function finding(subject: string, fields: Omit<Finding, 'id'>): Finding {
  const digest = createHash('sha256').update(`${fields.rule}\0${fields.code}\0${subject}`).digest('hex');
  return { id: `${fields.code}-${digest.slice(0, 8)}`, ...fields };
}
