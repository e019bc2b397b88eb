import type { CheckKind, Requirement } from './check.js';
import type { Env, Files, IntendedChange, Location } from './common.js';
import type { RequiredFault } from './fault.js';
import type { PageSnapshot } from './page.js';
import type { Recording } from './recording.js';
import type { Assertion, Run, Step, TestResult } from './run.js';

/** An assertion of a healthy run, without what varies from run to run. */
export interface SealedAssertion extends Omit<Assertion, 'at' | 'passed'> {
  /** The route that the check had last used when the assertion ran. */
  after?: string;
  /** For an assertion on a page, the last thing that the check had clicked, pressed or opened. */
  afterAction?: string;
  /** How long the check pauses between the assertion before and this one, where it takes no action in between. */
  pausedMs?: number;
  /** Its expected value or its selector differs from run to run. */
  volatile?: boolean;
  /** Only its selector does, as for a cell in the row that a run makes. */
  constant?: boolean;
  /** Its expected value is one that the check itself typed or sent. */
  echo?: boolean;
  /** No fault reaches it, but the check goes red when it is made to fail. */
  breakable?: boolean;
  /** It is made on one item of a list. This is the index of the assertion whose faults stand for all the items. */
  sameAs?: number;
}

export const expectsMadeValue = ({ volatile, constant }: SealedAssertion): boolean => !!volatile && !constant;

export interface SealedStep extends Omit<Step, 'began' | 'at'> {
  /** How often a loop takes this action, where that is more than once. */
  times?: number;
}

/** What a check does when healthy, and what it catches. */
export interface Baseline {
  tests: TestResult[];
  assertions: SealedAssertion[];
  steps: SealedStep[];
  snapshots: PageSnapshot[];
  made?: Run['made'];
  /** Keyed hashes of the accounts that it signs in as. Null where it makes a new one for each run. */
  accounts: string[] | null;
  faults: RequiredFault[];
}

export interface SealedFailure {
  message: string;
  location?: Location;
  /** Index of the baseline assertion that failed, if one did. */
  assertion?: number;

  /** Present where a time limit ran out while this route's response was outstanding. */
  slow?: { route: string; limitMs: number };
  /** True where the check read a result that was not ready yet. */
  pending?: boolean;
  /** True where the check fails only beside a second copy of itself. */
  overlap: boolean;
}

export interface Waiver {
  finding: string;
  reason: string;
}

/** A bundle's `manifest.json`. It holds no clock time, so the same evidence gives the same bytes. */
export interface Manifest {
  formatVersion: 1;
  source: 'recording' | 'trace' | 'checkly';
  check: {
    id: string;
    kind: CheckKind;
    name: string;
    file: string;
    grep?: string;
    /** Playwright's config, where it has an unusual name or place. */
    config?: string;
    /** The Playwright project in which it failed. */
    project?: string;
  };
  /** The origins on which the check failed and passed. Both are mapped to the target. */
  origins: { failing: string; passing: string | null };
  /** Other origins in the recordings. The proxy forwards to these too. */
  thirdParties: string[];
  /** The names of the variables that the check was given. */
  variables: string[];
  failure: SealedFailure;
  requirements: Requirement[];
  /** The key of the account hashes. */
  accountKey: string;
  /** False where no healthy run could be had, so that the baseline is the failing run and requires no faults. */
  measured: boolean;
  intendedChanges: IntendedChange[];
  /** A maintainer's word on where a route, a field or an element went. */
  moves?: IntendedChange[];
  waivers: Waiver[];
  /** The digest of the bundle that this one amends. */
  parent?: string;
  /** What a reader should know about the evidence, such as the verdicts that it cannot support. */
  notes: string[];
  /** A service's root-cause analysis. It is shown and never decides. */
  analysis?: string;
}

/** All that a bundle holds. */
export interface Incident {
  manifest: Manifest;
  baseline: Baseline;
  sources: Files;
  failing: Recording;
  passing: Recording | null;
  /** Logs, screenshots and the like, by file name. */
  attachments: Files;
}

/** What a trace, a HAR file or a service gives to seal an incident from. */
export interface Evidence {
  source: 'trace' | 'checkly';
  /** The check's spec path or logical ID in the project. */
  check: string;
  failing: Recording;
  passing: Recording | null;
  /** The failure as the evidence words it. */
  message?: string;
  overlap?: boolean;
  /** These replace the project's requirements that have the same key. */
  requirements?: Requirement[];
  /** Sources made from the service's copy of the check, where the user gave no project. */
  sources?: Files;
  /** Variables that the service holds for the check. `--env` overrides them. */
  env?: Env;
  /** More values that must not be written anywhere. */
  secrets?: string[];
  attachments?: Files;
  notes?: string[];
  analysis?: string;
}
