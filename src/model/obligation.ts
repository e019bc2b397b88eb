import type { Location } from './common.js';
import type { RuleId } from './finding.js';

export const OBLIGATION_KINDS = [
  'cause',
  'incident',
  'assertion',
  'step',
  'input',
  'code',
  'dormant-code',
  'sibling',
  'setting',
  'evidence',
] as const;

export type ObligationKind = (typeof OBLIGATION_KINDS)[number];

/** What shows that an obligation is met, or is not. Runs are named by their id in the report's `scenes`. */
export type Proof =
  /** A run under a fault, and the same run without it. */
  | { by: 'fault'; fault: string; run: string; control: string }
  /** Both versions have this digest. */
  | { by: 'digest'; digest: string }
  | { by: 'experiment'; name: string; runs: string[] }
  /** A sealed value beside one that is equal or stricter. */
  | { by: 'comparison'; sealed: string; now: string }
  | { by: 'waiver'; finding: string; reason: string };

/** One thing that must be accounted for before a patch can pass. */
export interface Obligation {
  /** Stable across runs. */
  id: string;
  kind: ObligationKind;
  rule: RuleId;
  /** The id of the check that it concerns. */
  check: string;
  /** What it is about, in one line. */
  subject: string;
  status: 'proved' | 'refuted' | 'open';
  /** Never empty where the status is `proved`. */
  proof: Proof[];
  /** The ids of the findings that refute it, or that say why it is open. */
  findings: string[];
  /** Its lines in the patched project, and in the original one. */
  locations: Location[];
  formerLocations: Location[];
}
